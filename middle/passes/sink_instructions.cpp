// Goes backwards through the dominator tree, so that an instruction's users have found their places before it looks for
// its own. A block dominates all uses if their least and greatest preorder numbers lie in its subtree.
#include "middle/passes/sink_instructions.h"

#include <algorithm>

#include "middle/analysis/effects.h"
#include "middle/analysis/use_counts.h"
#include "middle/ir/rewriter.h"

namespace prism::ir {
namespace {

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

/// The last block on the way to all uses that a branch leads to, within the same loop.
BlockId Sinker::find_branch(ValueId value, bool may_go_far) const {
  constexpr unsigned most_steps = 24;
  const BlockId home = function_.block_of(value);
  const Uses& uses = uses_[value];
  if (uses.least == UINT32_MAX) return {};
  BlockId block = dominators_.tree_order()[uses.least];
  for (unsigned step = 0; step < most_steps && block != home; ++step, block = dominators_.parent(block)) {
    if (uses.greatest >= dominators_.subtree_end(block) || flow_.predecessors(block).size() != 1) continue;
    if (loops_.loop_of(block) == loops_.loop_of(home) && (may_go_far || dominators_.parent(block) == home))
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
  // Beyond the old value's last use, waiting gains nothing.
  const ValueId old_user = uses_[step.operands[0]].first_user;
  if (!old_user) return false;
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
  Sinker sinker(function, analyses);
  const auto order = analyses.dominators().tree_order();
  bool changed = false;
  for (size_t index = order.size(); index-- > 0;) changed |= sinker.sink_from(order[index]);
  return changed;
}

}  // namespace prism::ir
