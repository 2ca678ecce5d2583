#include "backends/codegen/assembly/register_names.h"

#include "backends/codegen/assembly/dialect.h"
#include "support/text.h"

namespace prism::codegen {
namespace {

std::string_view without_prefix(std::string_view name) {
  return name.substr(name.starts_with('%') || name.starts_with('$') || name.starts_with('#') ? 1 : 0);
}

bool has_name(const assembler::InstructionSet& set, RegisterId reg, std::string_view name) {
  for (unsigned index = 0; index < set.registers[reg].spelling_count; ++index) {
    if (without_prefix(set.register_spelling(reg, index)) == name) return true;
  }
  return set.register_name(reg) == name;
}

}  // namespace

std::optional<RegisterId> find_register(const Target& target, std::string_view name) {
  name = without_prefix(name);
  if (const std::optional<RegisterId> reg = target.make_dialect()->other_register_name(name)) return reg;
  const assembler::InstructionSet& set = target.machine().instructions;
  for (RegisterId reg = 0; reg < set.registers.size(); ++reg) {
    if (has_name(set, reg, name)) return reg;
  }
  // A bare number is that of an integer register.
  for (RegisterId reg : set.members(target.registers.class_for(Type::I32))) {
    if (concat(unsigned{set.registers[reg].encoding}) == name) return reg;
  }
  return std::nullopt;
}

RegisterSet overlapping(const Target& target, RegisterId reg) {
  const assembler::InstructionSet& set = target.machine().instructions;
  RegisterSet found;
  for (RegisterId other = 0; other < set.registers.size(); ++other) {
    if (set.units(other).intersects(set.units(reg))) found.insert(other);
  }
  return found;
}

RegisterSet fixed_registers(const Target& target, const ir::Function& function) {
  RegisterSet fixed = target.registers.fixed;
  for (std::string_view name : function.global_registers) {
    if (const std::optional<RegisterId> reg = find_register(target, name)) fixed |= overlapping(target, *reg);
  }
  return fixed;
}

}  // namespace prism::codegen
