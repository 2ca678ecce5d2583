//     branch %c, a, join(%x)
//     a: %y = add %x, 2; jump join(%y)      =>      %y = add %x, 2; jump join(select %c, %y, %x)
#include "middle/passes/make_selects.h"

#include "middle/analysis/code_size.h"
#include "middle/analysis/effects.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

constexpr uint32_t most_work = 4;              ///< Instructions and selects that then always run.
constexpr uint32_t most_selects_for_size = 1;  ///< Each is about as long as the branch that it replaces.

/// One way from the branch: perhaps through a block of its own, and then along `edge`.
struct Arm {
  BlockId block;
  Edge edge;
  uint32_t size = 0;
};

Arm follow(const Function& function, const ControlFlow& flow, const Edge& edge) {
  const Block& block = function[edge.target];
  if (flow.predecessors(edge.target).size() != 1 || !block.parameters.empty() || !function[block.last].is(Opcode::Jump))
    return {{}, edge};
  uint32_t size = 0;
  for (ValueId value = block.first; value != block.last; value = function.next(value)) {
    if (!is_speculable(function, value) || has_trait(function[value].opcode, trait::MayTrap) || size > most_work)
      return {{}, edge};
    size += function[value].is(Opcode::PointerAdd) ? 1 : code_size(function, value);
  }
  return {edge.target, block.edges[0], size};
}

bool can_select(const Function& function, ValueId one, ValueId other, const TargetCosts& costs) {
  const Type type = function.type_of(one);
  if (is_float(type)) return costs.has_float_select && type <= Type::F64;
  if (function.size_of(type) > function.target().pointer_size) return false;
  if (costs.has_select) return true;
  // The comparison itself gives these.
  const std::optional<uint64_t> first = function.as_constant(one), second = function.as_constant(other);
  return type != Type::Ptr && first && second && (*first - *second == 1 || *second - *first == 1);
}

bool convert(Function& function, const ControlFlow& flow, BlockId block, const PipelineOptions& options) {
  const ValueId terminator = function.terminator(block);
  const Instruction branch = function[terminator];
  if (!branch.is(Opcode::Branch) || branch.likelihood() != Likelihood::Unknown) return false;
  const std::array arms{follow(function, flow, function[block].edges[0]),
                        follow(function, flow, function[block].edges[1])};
  if (arms[0].edge.target != arms[1].edge.target) return false;
  ValueList arguments = arms[0].edge.arguments;
  const ValueList& others = arms[1].edge.arguments;
  uint32_t selects = 0;
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (arguments[index] == others[index]) continue;
    if (!can_select(function, arguments[index], others[index], options.costs)) return false;
    ++selects;
  }
  if (arms[0].size + arms[1].size + selects > most_work) return false;
  if (options.optimizes_size() && selects > most_selects_for_size) return false;

  Rewriter rewriter(function);
  rewriter.insert_before(terminator);
  for (const Arm& arm : arms) {
    if (!arm.block) continue;
    forget_assignments(function, arm.block, arm.edge.target);
    while (function[arm.block].first != function[arm.block].last) rewriter.move_here(function[arm.block].first);
  }
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (arguments[index] != others[index])
      arguments[index] = rewriter.select(branch.operands[0], arguments[index], others[index]);
  }
  function[block].edges[0] = {arms[0].edge.target, std::move(arguments)};
  keep_only_edge(function, block, 0);
  return true;
}

}  // namespace

bool make_selects(Function& function, Analyses& analyses, const PipelineOptions& options) {
  const auto order = analyses.flow().reverse_postorder();
  bool changed = false;
  // Inner branches first: what is left of one may be an arm of the next.
  for (size_t index = order.size(); index-- > 0;) changed |= convert(function, analyses.flow(), order[index], options);
  if (!changed) return false;
  analyses.invalidate();
  remove_unreachable_blocks(function, analyses);
  return true;
}

}  // namespace prism::ir
