#include "backends/arm/offsets.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace prism::arm {

bool takes_offset(const MachineFunction& function, RowId row, RegisterId base, int64_t offset) {
  if (!settings_of(function).is_thumb1()) return machine_of(function).is_offset(row, offset);
  const int64_t size = row == Row::ldr || row == Row::str ? 4 : row == Row::ldrh || row == Row::strh ? 2 : 1;
  const int64_t count = base != Reg::sp ? 32 : size == 4 ? 256 : 0;
  return offset >= 0 && offset % size == 0 && offset / size < count;
}

Addition first_addition(const Machine& machine, int64_t amount) {
  constexpr int64_t largest_narrow_step = 508;
  const bool adds = amount >= 0;
  int64_t magnitude = std::abs(amount);
  if (machine.is_thumb() && !machine.has(Feature::thumb2)) {
    magnitude = std::min(magnitude, largest_narrow_step);
  } else if (!machine.is_operand(magnitude)) {
    if (machine.is_thumb() && fits_unsigned(magnitude, 12)) return {adds ? Row::addw : Row::subw, magnitude, amount};
    // The top eight bits, from an even position as A32 wants.
    const uint64_t position = align_up(std::bit_width(static_cast<uint64_t>(magnitude)), 2) - 8;
    magnitude &= int64_t{0xff} << position;
  }
  return {adds ? Row::add_imm : Row::sub_imm, magnitude, adds ? magnitude : -magnitude};
}

void emit_addition(MachineBuilder& out, Operand to, Operand from, int64_t amount) {
  amount = sign_extend(amount, 32);
  if (settings_of(out.function()).is_thumb1()) {
    out.emit(Row::add_offset, {to, from, immediate(amount)});
    return;
  }
  if (amount == 0 && !codegen::same_place(to, from)) out.emit(Row::mov, {to, from});
  for (; amount != 0; from = to) {
    const Addition step = first_addition(machine_of(out.function()), amount);
    out.emit(step.row, {to, from, immediate(step.operand)});
    amount -= step.amount;
  }
}

}  // namespace prism::arm
