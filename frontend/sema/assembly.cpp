// Checks `asm` statements, and decides which operands are passed by address. The back end chooses among the rest of
// a constraint's codes.
#include "frontend/sema/conversions.h"
#include "frontend/sema/statements.h"
#include "middle/ir/constraint_codes.h"
#include "support/small_vector.h"

namespace prism::frontend {
namespace {

enum class MemoryCodes : uint8_t { None, Some, All };

/// How many of the constraint's codes stand for memory.
MemoryCodes count_memory_codes(std::string_view constraint, const TargetFacts& target) {
  if (constraint.starts_with("=@")) return MemoryCodes::None;
  bool has_memory = false, has_other = false;
  for (size_t length = 0; !constraint.empty(); constraint.remove_prefix(std::max<size_t>(length, 1))) {
    const auto is_among = [&](std::string_view letters) {
      return letters.find(constraint[0]) != std::string_view::npos;
    };
    length = ir::memory_code_length(constraint, target);
    has_memory |= length != 0 || is_among("gX");
    has_other |= length == 0 && !is_among("=+&%,?!* ");
  }
  return !has_memory ? MemoryCodes::None : has_other ? MemoryCodes::Some : MemoryCodes::All;
}

void check_asm_operand(Context& context, AsmOperand& operand, bool is_output) {
  const std::string_view constraint = operand.constraint;
  const SourceLocation location = operand.value->location;
  const bool is_written = constraint.find_first_of("=+") != std::string_view::npos;
  if (is_written != is_output) {
    context.error(location,
                  is_output ? "output operand constraint lacks '='" : "input operand constraint contains '=' or '+'");
  }
  Expr* value = operand.value;
  const MemoryCodes memory = count_memory_codes(constraint, context.target);
  operand.is_memory = memory == MemoryCodes::All || (memory == MemoryCodes::Some && !value->type->is_simple() &&
                                                     !value->type->is_array() && !value->type->is_function());
  while ((is_output || memory == MemoryCodes::All) && value->is(ExprKind::Convert) &&
         value->type->size() == value->left->type->size() && value->left->type->is_simple())
    value = value->left;
  if (value->is_error()) return;
  if (is_output && (!value->is_lvalue || value->type->is_const())) {
    context.error(location, "a modifiable lvalue is required as 'asm' output");
    return;
  }
  if (!operand.is_memory) {
    value = is_output ? value : value_of(context, value);
    const uint64_t size = value->type->size();
    if (value->type->is_void() || (!value->type->is_simple() && (!std::has_single_bit(size) || size > 16))) {
      context.error(location, "a value of type '", value->type, "' cannot be an 'asm' operand in a register");
    }
  } else if (value->is(ExprKind::Global) && value->global.entity->is_register) {
    context.error(location, "address of global register variable '", value->global.entity->name, "' requested");
  } else if (value->is_bit_field()) {
    context.error(location, "cannot take address of bit-field '", value->field->name, "'");
  } else if (value->is_lvalue || value->type->is_function()) {
    value = address_of(context, value, context.types.pointer_to(value->type), location);
    operand.is_address = true;
  } else if (memory == MemoryCodes::All && value->type->is_simple()) {
    context.error(location, "an lvalue is required as 'asm' input in memory");
  }
  operand.value = value;
}

void check_operand_names(Context& context, const AsmStatement& statement) {
  SmallVector<std::string_view, 8> names;
  for (const std::span<AsmOperand> operands : {statement.outputs, statement.inputs}) {
    for (const AsmOperand& operand : operands) {
      if (operand.name.empty()) continue;
      if (std::find(names.begin(), names.end(), operand.name) != names.end())
        context.error(operand.value->location, "duplicate 'asm' operand name '", operand.name, "'");
      names.push_back(operand.name);
    }
  }
}

void check_alternatives(Context& context, const AsmStatement& statement) {
  std::optional<ptrdiff_t> commas;
  for (const std::span<AsmOperand> operands : {statement.outputs, statement.inputs}) {
    for (const AsmOperand& operand : operands) {
      if (operand.constraint.empty()) continue;
      const ptrdiff_t own = std::ranges::count(operand.constraint, ',');
      if (!commas) commas = own;
      if (own != commas)
        context.error(operand.value->location, "constraints of 'asm' differ in number of alternatives");
    }
  }
}

}  // namespace

void check_asm(Context& context, AsmStatement& statement) {
  constexpr size_t most_operands = 30;
  if (statement.outputs.size() + statement.inputs.size() + statement.labels.size() > most_operands) {
    context.error(statement.location, "more than ", most_operands, " operands in 'asm'");
  } else {
    check_operand_names(context, statement);
    check_alternatives(context, statement);
  }
  for (AsmOperand& operand : statement.outputs) check_asm_operand(context, operand, true);
  for (AsmOperand& operand : statement.inputs) check_asm_operand(context, operand, false);
  for (Label* label : statement.labels) note_jump(context, *label, statement.location);
  context.has_assembly |= !statement.text.empty();
  statement.is_volatile |= statement.outputs.empty() || !statement.labels.empty();
}

}  // namespace prism::frontend
