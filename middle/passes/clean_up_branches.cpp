#include "middle/passes/clean_up_branches.h"

#include <algorithm>

#include "middle/analysis/use_counts.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

bool is_same(const Edge& one, const Edge& other) {
  return one.target == other.target && one.arguments == other.arguments;
}

class Cleaner {
 public:
  Cleaner(Function& function, Analyses& analyses) : function_(function), analyses_(analyses), rewriter_(function) {}

  bool shorten_edges();
  bool join_blocks();

 private:
  bool can_skip(BlockId block);
  void skip(Edge& edge) const;
  bool leads_nowhere(const Edge& edge) const;
  bool simplify_branch(BlockId block);
  bool simplify_switch(BlockId block);
  void turn_into_branch(BlockId block, SwitchCase only);

  Function& function_;
  Analyses& analyses_;
  Rewriter rewriter_;
  UseCounts uses_;
  IdVector<BlockId, uint32_t> edge_numbers_;  ///< A guess at the current switch's edge to each block.
};

bool Cleaner::can_skip(BlockId block) {
  const Block& candidate = function_[block];
  if (!function_[candidate.first].is(Opcode::Jump) || candidate.label || block == function_.entry()) return false;
  const ControlFlow& flow = analyses_.flow();
  const Edge& onward = candidate.edges[0];
  // Only a join is worth it, as any other block is merged. The way into a loop stays: what is assigned there holds
  // throughout the loop, which no record at the header could say.
  const auto siblings = flow.predecessors(onward.target);
  if (siblings.size() < 2 || onward.target == block) return false;
  if (flow.is_retreating(siblings.back().block, onward.target) && !flow.is_retreating(block, onward.target))
    return false;
  if (candidate.parameters.empty()) return true;
  constexpr size_t most_arguments = 64;
  if (onward.arguments.size() > most_arguments) return false;
  return std::all_of(candidate.parameters.begin(), candidate.parameters.end(), [&](ValueId parameter) {
    return uses_[parameter] ==
           static_cast<size_t>(std::count(onward.arguments.begin(), onward.arguments.end(), parameter));
  });
}

void Cleaner::skip(Edge& edge) const {
  const ValueList& parameters = function_[edge.target].parameters;
  Edge onward = function_[edge.target].edges[0];
  for (ValueId& argument : onward.arguments) {
    if (function_.block_of(argument) != edge.target) continue;
    argument = edge.arguments[std::find(parameters.begin(), parameters.end(), argument) - parameters.begin()];
  }
  edge = std::move(onward);
}

bool Cleaner::leads_nowhere(const Edge& edge) const {
  return function_[function_[edge.target].first].is(Opcode::Unreachable);
}

bool Cleaner::simplify_branch(BlockId block) {
  const auto& edges = function_[block].edges;
  if (!is_same(edges[0], edges[1]) && !leads_nowhere(edges[0]) && !leads_nowhere(edges[1])) return false;
  keep_only_edge(function_, block, leads_nowhere(edges[0]));
  return true;
}

void Cleaner::turn_into_branch(BlockId block, SwitchCase only) {
  const ValueId terminator = function_.terminator(block);
  ValueId operand = function_[terminator].operands[0];
  rewriter_.insert_before(terminator);
  if (only.low != only.high) operand = rewriter_.binary(Opcode::Subtract, operand, only.low);
  const Type type = function_.type_of(operand);
  const auto span = static_cast<int64_t>(static_cast<uint64_t>(only.high) - static_cast<uint64_t>(only.low));
  const ValueId condition = span == 0
                                ? rewriter_.compare(Predicate::Equal, operand, function_.constant(type, only.low))
                                : rewriter_.compare(Predicate::BelowEqual, operand, function_.constant(type, span));
  rewriter_.remove(terminator);
  rewriter_.append_to(block);
  rewriter_.branch(condition, function_[block].edges[only.edge], function_[block].edges[0]);
}

/// Leaves one edge for each place to go, no case that takes the default, and no two cases that could be one.
bool Cleaner::simplify_switch(BlockId block) {
  auto& edges = function_[block].edges;
  const Instruction terminator = function_[function_.terminator(block)];
  std::vector<SwitchCase>& cases = function_.switches[terminator.cases()];
  decltype(Block::edges) kept{edges[0]};
  edge_numbers_.resize(function_.block_count(), 0);
  size_t count = 0;
  for (SwitchCase each : cases) {
    const Edge& edge = edges[each.edge];
    if (is_same(edge, kept[0])) continue;
    uint32_t& number = edge_numbers_[edge.target];
    if (number >= kept.size() || !is_same(edge, kept[number])) {
      number = kept.size();
      kept.push_back(edge);
    }
    each.edge = number;
    if (count > 0 && cases[count - 1].edge == number && cases[count - 1].high + 1 == each.low) {
      cases[count - 1].high = each.high;
    } else {
      cases[count++] = each;
    }
  }
  const bool changed = !std::equal(kept.begin(), kept.end(), edges.begin(), edges.end(), is_same);
  cases.resize(count);
  edges = std::move(kept);
  if (count > 1 || function_.type_of(terminator.operands[0]) == Type::I128) return changed;
  count == 0 ? keep_only_edge(function_, block, 0) : turn_into_branch(block, cases[0]);
  return true;
}

// In postorder, an empty block's own jump already leads to the end of its chain.
bool Cleaner::shorten_edges() {
  const auto order = analyses_.flow().reverse_postorder();
  const auto only_passes_on = [&](BlockId block) {
    return !function_[block].parameters.empty() && function_[function_[block].first].is(Opcode::Jump);
  };
  if (std::any_of(order.begin() + 1, order.end(), only_passes_on)) uses_ = count_uses(function_);
  IdVector<BlockId, bool> is_skipped(function_.block_count());
  bool changed = false;
  for (size_t index = order.size(); index-- > 0;) {
    const BlockId block = order[index];
    const bool is_candidate = can_skip(block);
    for (Edge& edge : function_[block].edges) {
      if (!is_skipped[edge.target]) continue;
      skip(edge);
      changed = true;
    }
    const Opcode opcode = function_[function_.terminator(block)].opcode;
    if (opcode == Opcode::Branch) changed |= simplify_branch(block);
    if (opcode == Opcode::Switch) changed |= simplify_switch(block);
    // A block on a back edge's end is met too late for that edge, and so stays.
    if (!is_candidate || analyses_.flow().is_retreating(analyses_.flow().predecessors(block).back().block, block))
      continue;
    is_skipped[block] = true;
    forget_assignments(function_, block, function_[block].edges[0].target);
  }
  if (changed) analyses_.invalidate();
  return changed;
}

bool Cleaner::join_blocks() {
  const ControlFlow& flow = analyses_.flow();
  bool changed = false, has_replaced = false;
  for (BlockId block : flow.reverse_postorder()) {
    while (!function_[block].is_removed && function_[function_.terminator(block)].is(Opcode::Jump)) {
      const Edge& edge = function_[block].edges[0];
      if (flow.predecessors(edge.target).size() != 1) break;
      has_replaced |= !edge.arguments.empty();
      rewriter_.merge_successor(block);
      changed = true;
    }
  }
  if (has_replaced) rewriter_.resolve_all();
  if (changed) analyses_.invalidate();
  return changed;
}

}  // namespace

bool clean_up_branches(Function& function, Analyses& analyses) {
  Cleaner cleaner(function, analyses);
  bool changed = remove_unreachable_blocks(function, analyses);
  changed |= cleaner.join_blocks();
  if (!cleaner.shorten_edges()) return changed;
  remove_unreachable_blocks(function, analyses);
  cleaner.join_blocks();
  return true;
}

}  // namespace prism::ir
