// Goes backwards through the dominator tree, so that an instruction's users have found their places before it looks for
// its own. A block dominates all uses if their least and greatest preorder numbers lie in its subtree.
#include "middle/passes/sink_instructions.h"

#include <algorithm>

#include "middle/analysis/effects.h"
#include "middle/analysis/use_counts.h"
#include "middle/ir/rewriter.h"

namespace prism::ir {
namespace {

/// Nothing is sunk out of a latch, as the old value of a counter would have to stay beside the new one. A switch is
/// taken for one unseen.
bool is_latch(const Function& function, const ControlFlow& flow, BlockId block) {
  const auto& edges = function[block].edges;
  return edges.size() > 2 || std::any_of(edges.begin(), edges.end(),
                                         [&](const Edge& edge) { return flow.is_retreating(block, edge.target); });
}

/// Makes room on the exits that pass on something that the loop has just computed.
bool split_exits(Function& function, Analyses& analyses) {
  const ControlFlow& flow = analyses.flow();
  if (!flow.has_cycles()) return false;
  const Loops& loops = analyses.loops();
  SmallVector<Predecessor, 8> exits;
  for (BlockId block : flow.reverse_postorder()) {
    if (!function[function.terminator(block)].is(Opcode::Branch) || is_latch(function, flow, block)) continue;
    const auto is_computed_here = [&](ValueId value) {
      return function.block_of(value) == block && has_trait(function[value].opcode, trait::Pure);
    };
    for (uint32_t index = 0; index < 2; ++index) {
      const Edge& edge = function[block].edges[index];
      if (loops.depth(edge.target) < loops.depth(block) &&
          std::any_of(edge.arguments.begin(), edge.arguments.end(), is_computed_here)) {
        exits.push_back({block, index});
      }
    }
  }
  for (const Predecessor& exit : exits) Rewriter(function).split_edge(exit.block, exit.edge);
  if (!exits.empty()) analyses.invalidate();
  return !exits.empty();
}

class Sinker {
 public:
  Sinker(Function& function, Analyses& analyses)
      : function_(function),
        flow_(analyses.flow()),
        dominators_(analyses.dominators()),
        loops_(analyses.loops()),
        rewriter_(function),
        uses_(function.value_count()) {}

  bool sink_from(BlockId block);

 private:
  struct Uses {
    uint32_t least = UINT32_MAX, greatest = 0;
    ValueId first_user;  ///< The last that was met.
  };

  BlockId find_branch(ValueId value, bool may_go_far) const;
  bool delay_step(ValueId value);

  Function& function_;
  const ControlFlow& flow_;
  const Dominators& dominators_;
  const Loops& loops_;
  Rewriter rewriter_;
  IdVector<ValueId, Uses> uses_;
};

/// The last block on the way to all uses that a branch leads to, within the same loop or directly outside it.
BlockId Sinker::find_branch(ValueId value, bool may_go_far) const {
  constexpr unsigned most_steps = 24;
  const BlockId home = function_.block_of(value);
  const Uses& uses = uses_[value];
  if (uses.least == UINT32_MAX) return {};
  BlockId block = dominators_.tree_order()[uses.least];
  for (unsigned step = 0; step < most_steps && block != home; ++step, block = dominators_.parent(block)) {
    if (uses.greatest >= dominators_.subtree_end(block) || flow_.predecessors(block).size() != 1) continue;
    const bool is_next = dominators_.parent(block) == home;
    if (loops_.loop_of(block) == loops_.loop_of(home) ? may_go_far || is_next
                                                      : is_next && !is_latch(function_, flow_, home))
      return block;
  }
  return {};
}

bool Sinker::delay_step(ValueId value) {
  const Instruction& step = function_[value];
  if ((!step.is(Opcode::Add) && !step.is(Opcode::PointerAdd)) || !function_.is_constant(step.operands[1])) return false;
  if (!function_[step.operands[0]].is(Opcode::Parameter)) return false;
  const BlockId block = function_.block_of(value);
  ValueId user = uses_[value].first_user;
  if (!user || function_.block_of(user) != block) user = function_.terminator(block);
  if (user == function_.next(value) || function_[user].is(Opcode::AssemblyJump)) return false;
  if (!uses_[step.operands[0]].first_user) return false;  // Nothing later needs the old value.
  rewriter_.insert_before(user);
  rewriter_.move_here(value);
  return true;
}

bool Sinker::sink_from(BlockId block) {
  bool changed = false, is_written_later = false;
  for (ValueId value : function_.reversed(block)) {
    const Instruction& instruction = function_[value];
    is_written_later |= has_trait(instruction.opcode, trait::Writes);
    const bool is_pure = has_trait(instruction.opcode, trait::Pure);
    bool is_delayed = false;
    if (is_pure || (is_load(instruction.opcode) && !is_volatile(instruction) && !is_written_later)) {
      // With several operands, it keeps more alive on the way than it saves.
      const auto operands = function_.operands(value);
      const auto inputs =
          std::count_if(operands.begin(), operands.end(), [&](ValueId each) { return !function_.is_floating(each); });
      if (const BlockId target = find_branch(value, is_pure && inputs <= 1)) {
        rewriter_.insert_at_start(target);
        rewriter_.move_here(value);
        changed = true;
      } else {
        changed |= is_delayed = delay_step(value);
      }
    }
    const BlockId home = function_.block_of(value);
    const uint32_t preorder = dominators_.preorder(home);
    for_each_use(function_, value, [&](ValueId used) {
      Uses& uses = uses_[used];
      // What was moved is no longer the first user in this block.
      const bool is_first = home == block && !is_delayed;
      uses = {std::min(uses.least, preorder), std::max(uses.greatest, preorder), is_first ? value : uses.first_user};
    });
  }
  return changed;
}

}  // namespace

bool sink_instructions(Function& function, Analyses& analyses) {
  bool changed = split_exits(function, analyses);
  Sinker sinker(function, analyses);
  const auto order = analyses.dominators().tree_order();
  for (size_t index = order.size(); index-- > 0;) changed |= sinker.sink_from(order[index]);
  return changed;
}

}  // namespace prism::ir
