#include "middle/passes/fold_constants.h"

#include "middle/analysis/conditions.h"
#include "middle/ir/evaluate.h"
#include "middle/passes/decided_edges.h"
#include "middle/passes/edits.h"
#include "support/exact_float.h"

namespace prism::ir {
namespace {

/// Whether the machine might give other bits, or would raise an exception that the program may look for.
bool must_run(const Instruction& instruction, Type operand_type, const std::array<Uint128, 3>& operands,
              Uint128 result) {
  if (!is_float(instruction.type) || !is_float(operand_type)) return false;
  if (instruction.is(Opcode::FloatNegate) || instruction.is(Opcode::FloatAbsolute)) return false;
  if (operand_type == Type::DoubleDouble && !instruction.is(Opcode::FloatConvert)) return true;
  const ExactFloat number{float_format(instruction.type), result};
  const auto is_infinite = [&](Uint128 bits) { return ExactFloat{float_format(operand_type), bits}.is_infinite(); };
  return number.is_nan() || (number.is_infinite() && !is_infinite(operands[0]) && !is_infinite(operands[1]));
}

/// The constant that all edges pass for a parameter.
ValueId common_constant(const Function& function, const DecidedEdges::Edges& edges, size_t index) {
  ValueId common;
  for (const Predecessor& predecessor : edges) {
    const ValueId argument = edge_of(function, predecessor).arguments[index];
    if (!function.is_constant(argument) || (common && argument != common)) return {};
    common = argument;
  }
  return common;
}

}  // namespace

ValueId fold_constant(Function& function, const Instruction& instruction) {
  std::array<Uint128, 3> operands{};
  for (unsigned index = 0; index < operand_count(instruction.opcode); ++index) {
    const ValueId operand = instruction.operands[index];
    if (function.is_constant(operand)) {
      operands[index] = function.constant_bits(operand);
    } else if (!function[operand].is(Opcode::Undefined)) {
      return {};
    }
  }
  const Type operand_type = function.type_of(instruction.operands[0]);
  const std::optional<Uint128> result = evaluate(instruction, operand_type, operands, function.target());
  if (!result || must_run(instruction, operand_type, operands, *result)) return {};
  return function.constant_from_bits(instruction.type, *result);
}

bool fold_constants(Function& function, Analyses& analyses) {
  const bool had_unreachable_blocks = remove_unreachable_blocks(function, analyses);
  Rewriter rewriter(function);
  DecidedEdges decided(function, analyses);
  DecidedEdges::Edges edges;
  bool has_replaced = false;
  const auto replace = [&](ValueId value, ValueId constant) {
    if (constant) rewriter.replace(value, constant);
    has_replaced |= bool(constant);
  };
  for (BlockId block : analyses.flow().reverse_postorder()) {
    if (!decided.enter(block, edges)) continue;
    for (size_t index = 0; index < function[block].parameters.size(); ++index) {
      replace(function[block].parameters[index], common_constant(function, edges, index));
    }
    for (ValueId value : function.instructions(block)) {
      if (has_replaced) rewriter.resolve_operands(value);
      const Instruction instruction = function[value];
      if (has_trait(instruction.opcode, trait::Pure)) replace(value, fold_constant(function, instruction));
      if (!instruction.is(Opcode::Branch) && !instruction.is(Opcode::Switch)) continue;
      const auto operand = function.as_constant(instruction.operands[0]);
      if (operand) decided.decide(block, edge_taken(function, value, *operand));
    }
  }
  const bool has_decided = decided.apply();
  if (has_replaced) drop_forgotten_parameters(function);
  return had_unreachable_blocks || has_replaced || has_decided;
}

}  // namespace prism::ir
