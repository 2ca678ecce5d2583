#include "middle/passes/merge_range_tests.h"

#include "middle/analysis/conditions.h"
#include "middle/analysis/use_counts.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

struct RangeTest {
  ValueId value;
  Range range;
};

/// The values for which a branch takes the edge.
std::optional<RangeTest> test_on_edge(Function& function, BlockId block, uint32_t edge) {
  if (!function[function.terminator(block)].is(Opcode::Branch)) return std::nullopt;
  const std::optional<Condition> condition = condition_on_edge(function, block, edge);
  const auto bound = condition ? function.as_constant(condition->right) : std::nullopt;
  if (!bound || !is_integer(function.type_of(condition->left))) return std::nullopt;
  const auto range = Range::where(condition->predicate, *bound, function.bits_of(function.type_of(condition->left)));
  if (!range) return std::nullopt;
  const Instruction& sum = function[condition->left];
  if (!sum.is(Opcode::Add) || !function.is_constant(sum.operands[1])) return RangeTest{condition->left, *range};
  const uint64_t addend = function[sum.operands[1]].constant();
  return RangeTest{sum.operands[0], Range::between(range->low - addend, range->high() - addend, range->bits)};
}

/// Whether the block has a branch and at most its comparison, which nothing else uses.
bool only_tests(const Function& function, BlockId block, const UseCounts& uses) {
  const Block& tester = function[block];
  if (!tester.parameters.empty() || !function[tester.last].is(Opcode::Branch)) return false;
  return tester.first == tester.last ||
         (function.next(tester.first) == tester.last && function[tester.first].is(Opcode::Compare) &&
          function[tester.last].operands[0] == tester.first && uses[tester.first] == 1);
}

bool merge_with_successor(Function& function, const ControlFlow& flow, const UseCounts& uses, BlockId block,
                          uint32_t edge) {
  const BlockId second = function[block].edges[edge].target;
  if (flow.predecessors(second).size() != 1 || !only_tests(function, second, uses)) return false;
  const Edge failing = function[block].edges[1 - edge];
  const uint32_t onward = function[second].edges[0].target == failing.target;
  const Edge& also_failing = function[second].edges[1 - onward];
  if (also_failing.target != failing.target || also_failing.arguments != failing.arguments) return false;
  const auto one = test_on_edge(function, block, edge), other = test_on_edge(function, second, onward);
  const auto both = one && other && one->value == other->value ? one->range.intersection(other->range) : std::nullopt;
  if (!both || both->is_full()) return false;

  // The smaller side of the range has the smaller constants.
  const bool is_inverted = both->complement().span < both->span;
  const Range tested = is_inverted ? both->complement() : *both;
  const ValueId branch = function.terminator(block);
  Builder builder(function);
  builder.insert_before(branch);
  const ValueId offset = builder.binary(Opcode::Add, one->value, static_cast<int64_t>(-tested.low));
  const ValueId span = function.constant(function.type_of(offset), static_cast<int64_t>(tested.span));
  const ValueId test =
      builder.compare(is_inverted == (edge == 0) ? Predicate::Above : Predicate::BelowEqual, offset, span);
  function[branch].operands[0] = test;
  function[block].edges[edge] = function[second].edges[onward];
  for (const Edge& each : function[block].edges) forget_assignments(function, second, each.target);
  Rewriter(function).remove_block(second);
  return true;
}

}  // namespace

bool merge_range_tests(Function& function, Analyses& analyses) {
  const ControlFlow& flow = analyses.flow();
  const UseCounts uses = count_uses(function);
  bool changed = false;
  for (BlockId block : flow.reverse_postorder()) {
    if (function[block].is_removed || !function[function.terminator(block)].is(Opcode::Branch)) continue;
    while (merge_with_successor(function, flow, uses, block, 0) || merge_with_successor(function, flow, uses, block, 1))
      changed = true;
  }
  if (changed) analyses.invalidate();
  return changed;
}

}  // namespace prism::ir
