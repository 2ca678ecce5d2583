// The operands of `asm` statements that no register can hold. A soft float becomes an integer, and a wide operand
// becomes two: its low half and then its high one.
#include <algorithm>

#include "backends/codegen/legalize/context.h"

namespace prism::codegen::legalizer {
namespace {

using AssemblyOperand = ir::InlineAssembly::Operand;

void add_high_half(std::vector<AssemblyOperand>& operands, size_t index) {
  AssemblyOperand high = operands[index];
  high.is_high_half = true;
  operands.insert(operands.begin() + static_cast<ptrdiff_t>(index) + 1, high);
}

/// Makes the Results of `old_statement` those of `statement`, in which operand `index` has the simpler type `part`.
void forward_results(Context& context, ValueId old_statement, ValueId statement, size_t index, Type part,
                     bool is_split) {
  const ir::Function& function = context.function();
  ir::ValueList old_results;
  for (ValueId old : function.results(old_statement)) old_results.push_back(old);
  ValueId whole;
  Halves parts;
  for (ValueId old : old_results) {
    const unsigned number = function[old].detail;
    if (number == index) {
      whole = old;
      parts.low = context.result(part, statement, number);
      if (is_split) parts.high = context.result(part, statement, number + 1);
    } else {
      context.replace(old,
                      context.result(function.type_of(old), statement, number + (is_split && number > index ? 1 : 0)));
    }
  }
  if (!whole) return;
  const Type type = function.type_of(whole);
  context.replace(whole,
                  is_split ? context.join_halves(type, parts.low, parts.high) : context.from_bits(type, parts.low));
}

}  // namespace

bool simplify_assembly_operand(Context& context, ValueId statement) {
  ir::Function& function = context.function();
  ir::InlineAssembly& original = function.assemblies[function[statement].assembly()];
  for (AssemblyOperand& operand : original.operands) {
    if (operand.type == Type::Ptr) operand.type = context.word_type;
  }
  const auto first = original.operands.begin();
  const auto unfit = std::find_if(first, original.operands.end(), [&](const AssemblyOperand& operand) {
    return !operand.is_memory && !operand.is_constant && !context.legality.has_registers(operand.type);
  });
  if (unfit == original.operands.end()) return false;

  const size_t index = unfit - first;
  const bool is_split = context.is_split(unfit->type);
  const Type part = is_split ? context.half_type(unfit->type) : context.bits_type(unfit->type);
  context.insert_before(statement);
  ir::ValueList values(function.operands(statement).begin(), function.operands(statement).end());
  if (unfit->has_value()) {
    const auto value = values.begin() + std::count_if(first, unfit, [](const auto& each) { return each.has_value(); });
    const ValueId whole = *value;
    *value = is_split ? context.half(Opcode::LowHalf, whole) : context.bits(whole);
    if (is_split) values.insert(value + 1, context.half(Opcode::HighHalf, whole));
  }

  ir::InlineAssembly assembly = original;
  assembly.operands[index].type = part;
  if (is_split) add_high_half(assembly.operands, index);
  Instruction instruction = function[statement];
  instruction.set_data(function.assemblies.add(std::move(assembly)));
  forward_results(context, statement, context.add_listed(instruction, as_span(values)), index, part, is_split);
  return true;
}

}  // namespace prism::codegen::legalizer
