// Short ways to write operands, for code that spells out many instructions.
#pragma once

#include "assembler/operand.h"

namespace prism::assembler {

constexpr Operand reg(RegisterId id) { return Operand::reg(id); }
constexpr Operand immediate(int64_t value) { return Operand::immediate(value); }

constexpr Operand with_modifier(Operand reference, ModifierId modifier) {
  reference.modifier = modifier;
  return reference;
}

}  // namespace prism::assembler
