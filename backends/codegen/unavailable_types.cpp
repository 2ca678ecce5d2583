#include "backends/codegen/unavailable_types.h"

#include "support/diagnostics.h"

namespace prism::codegen {
namespace {

using ir::Opcode;
using ir::Type;

constexpr const char* no_long_double = "'long double' needs the x87's registers, which an option has disabled";
constexpr const char* no_floats = "this use of floating point needs SSE's registers, which an option has disabled";

/// Gives the complaint, or null.
const char* check_passed(const TargetFacts& target, Type type) {
  if (type == Type::F80) return target.has_long_double ? nullptr : no_long_double;
  return is_float(type) && !target.has_float_arguments ? no_floats : nullptr;
}

const char* check(const TargetFacts& target, const ir::Passing& passing) {
  const char* complaint = check_passed(target, passing.scalar);
  for (unsigned index = 0; !complaint && target.pointer_size == 8 && index < passing.part_count; ++index)
    complaint = check_passed(target, passing.parts[index].type);
  return complaint;
}

const char* check(const TargetFacts& target, const ir::Signature& signature) {
  const char* complaint = check(target, signature.result);
  for (const ir::Passing& passing : signature.parameters) complaint = complaint ? complaint : check(target, passing);
  return complaint;
}

const char* check(const ir::Function& function, ir::ValueId value) {
  const TargetFacts& target = function.target();
  const ir::Instruction& instruction = function[value];
  if (instruction.is(Opcode::Call) || instruction.is(Opcode::VaArgument))
    return check(target, function.signatures[instruction.signature()]);
  // What the x87 cannot compute is the argument of a helper.
  const bool computes = computes_with_floats(instruction.opcode);
  const auto operands = function.operands(value);
  const bool is_wide = instruction.type == Type::I128 || (computes && function.type_of(operands[0]) == Type::I128);
  const auto check_type = [&](Type type) {
    const bool needs_helper = computes && (type == Type::F128 || is_wide || !target.has_long_double);
    return type == Type::F80 || needs_helper ? check_passed(target, type) : nullptr;
  };
  const char* complaint = check_type(instruction.type);
  for (ir::ValueId operand : operands) complaint = complaint ? complaint : check_type(function.type_of(operand));
  return complaint;
}

}  // namespace

bool report_unavailable_types(const ir::Function& function, Diagnostics& diagnostics) {
  if (function.target().has_long_double && function.target().has_float_arguments) return false;
  const auto report = [&](const char* complaint, SourceLocation location) {
    if (complaint) diagnostics.error(location, complaint);
    return complaint != nullptr;
  };
  if (report(check(function.target(), function.signature), function.position.location)) return true;
  for (ir::BlockId block : function.blocks()) {
    for (ir::ValueId value : function.instructions(block)) {
      if (report(check(function, value), function.position_of(value).location)) return true;
    }
  }
  return false;
}

}  // namespace prism::codegen
