#include "backends/arm/offsets.h"

#include <bit>
#include <cstdlib>

namespace prism::arm {

Addition first_addition(const Machine& machine, int64_t amount) {
  const bool adds = amount >= 0;
  int64_t magnitude = std::abs(amount);
  if (!machine.is_operand(magnitude)) {
    if (machine.is_thumb() && fits_unsigned(magnitude, 12)) return {adds ? Row::addw : Row::subw, magnitude, amount};
    // The top eight bits, from an even position as A32 wants.
    const uint64_t position = align_up(std::bit_width(static_cast<uint64_t>(magnitude)), 2) - 8;
    magnitude &= int64_t{0xff} << position;
  }
  return {adds ? Row::add_imm : Row::sub_imm, magnitude, adds ? magnitude : -magnitude};
}

void emit_addition(MachineBuilder& out, Operand to, Operand from, int64_t amount) {
  amount = sign_extend(amount, 32);
  if (amount == 0 && !codegen::same_place(to, from)) out.emit(Row::mov, {to, from});
  for (; amount != 0; from = to) {
    const Addition step = first_addition(machine_of(out.function()), amount);
    out.emit(step.row, {to, from, imm(step.operand)});
    amount -= step.amount;
  }
}

}  // namespace prism::arm
