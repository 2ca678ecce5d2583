// After allocation: turns copies, slots and pseudo-instructions into machine instructions.
#include <algorithm>
#include <bit>

#include "backends/codegen/machine/utilities.h"
#include "backends/mips/target.h"

namespace prism::mips {
namespace {

constexpr Operand at = reg(Reg::at);
constexpr Operand zero = reg(Reg::zero);

RowId register_move(bool to_float, bool from_float, bool is_wide) {
  if (to_float && from_float) return is_wide ? Row::mov_d : Row::mov_s;
  if (to_float) return is_wide ? Row::dmtc1 : Row::mtc1;
  if (from_float) return is_wide ? Row::dmfc1 : Row::mfc1;
  return Row::move;
}

RowId slot_access(bool is_store, bool is_float, bool is_wide) {
  if (is_float && is_store) return is_wide ? Row::sdc1 : Row::swc1;
  if (is_float) return is_wide ? Row::ldc1 : Row::lwc1;
  if (is_store) return is_wide ? Row::sd : Row::sw;
  return is_wide ? Row::ld : Row::lw;
}

bool is_product(const Operand& place) { return place.is_register() && (place.id == Reg::hi || place.id == Reg::lo); }

/// Only `asm` statements have operands in hi and lo, and the other side is then an integer register.
void copy_product(MachineBuilder& out, Operand to, Operand from) {
  if (is_product(to)) {
    out.emit(to.id == Reg::hi ? Row::mthi : Row::mtlo, {from});
  } else {
    out.emit(from.id == Reg::hi ? Row::mfhi : Row::mflo, {to});
  }
}

/// The "left" instruction takes the address of the most significant byte, and the "right" one that of the least.
void expand_unaligned(MachineBuilder& out, const Target& target, Operands operands, RowId left, RowId right,
                      unsigned size) {
  const FrameAddress address =
      target.within_reach(out, resolve_address(out.function(), operands[1], operands[2].value), size);
  const Operand value = operands[0];
  for (RowId row : {left, right}) {
    const bool is_first_byte = (row == left) == target.facts.is_big_endian();
    const Operand offset = immediate(address.offset + (is_first_byte ? 0 : size - 1));
    if (instruction_set.row(row).has(Property::Loads)) {
      out.emit(row, {value, value, reg(address.base), offset});
    } else {
      out.emit(row, {value, reg(address.base), offset});
    }
  }
}

/// A register that holds the constant: `zero` or `at`.
Operand scratch_constant(MachineBuilder& out, const Target& target, int64_t value) {
  if (value == 0) return zero;
  target.load_constant(out, at, value);
  return at;
}

void load_double(MachineBuilder& out, const Target& target, Operand to, int64_t bits) {
  if (target.is_n64) {
    out.emit(Row::dmtc1, {to, scratch_constant(out, target, bits)});
  } else {
    out.emit(Row::mtc1, {to, scratch_constant(out, target, sign_extend(bits, 32))});
    out.emit(Row::mthc1, {to, to, scratch_constant(out, target, bits >> 32)});
  }
}

/// Loads an address near the second operand into `page`, and applies `row` to that and the rest of the address.
void expand_address(MachineBuilder& out, const Target& target, RowId row, Operands operands, Operand page) {
  const auto part = [&](assembler::ModifierId modifier) { return with_modifier(operands[1], modifier); };
  if (target.settings.is_position_independent()) {
    out.emit(target.word.load_got, {page, part(target.word.got_page)});
    out.emit(row, {operands[0], page, part(target.word.page_offset)});
    return;
  }
  if (target.settings.has_short_symbols) {
    out.emit(Row::lui, {page, part(Modifier::hi)});
  } else {
    out.emit(Row::lui, {page, part(Modifier::highest)});
    for (assembler::ModifierId next : {Modifier::higher, Modifier::hi}) {
      out.emit(Row::daddiu, {page, page, part(next)});
      out.emit(Row::dsll, {page, page, immediate(16)});
    }
  }
  out.emit(row, {operands[0], page, part(Modifier::lo)});
}

}  // namespace

void Target::load_constant(MachineBuilder& out, Operand to, int64_t value) const {
  const int64_t low = value & 0xffff;
  if (fits_signed(value, 16)) {
    out.emit(Row::addiu, {to, zero, immediate(value)});
    return;
  }
  if (value == low) {
    out.emit(Row::ori, {to, zero, immediate(low)});
    return;
  }
  if (!is_n64 || fits_signed(value, 32)) {
    out.emit(Row::lui, {to, immediate(value >> 16 & 0xffff)});
  } else if (fits_unsigned(value, 32) && settings.has_release2()) {
    load_constant(out, to, sign_extend(value, 32));
    out.emit(Row::dext, {to, to, immediate(0), immediate(32)});
    return;
  } else {
    const int shift = std::countr_zero(static_cast<uint64_t>(value - low));
    load_constant(out, to, value >> shift);
    out.emit(Row::dsll, {to, to, immediate(shift)});
  }
  if (low != 0) out.emit(Row::ori, {to, to, immediate(low)});
}

FrameAddress Target::within_reach(MachineBuilder& out, FrameAddress address, unsigned span) const {
  if (fits_signed(address.offset, 16) && fits_signed(address.offset + span, 16)) return address;
  int64_t rest = sign_extend(address.offset, 16);
  if (!fits_signed(rest + span, 16)) rest = 0;
  load_constant(out, at, address.offset - rest);
  out.emit(word.add, {at, at, reg(address.base)});
  return {Reg::at, rest};
}

void Target::emit_copy(MachineBuilder& out, Operand to, Operand from, Type type) const {
  const bool is_wide = ir::size_of(type, facts.pointer_size) == 8;
  if (is_product(to) || is_product(from)) return copy_product(out, to, from);
  if (to.is_register() && from.is_register()) {
    out.emit(register_move(is_float_register(to.id), is_float_register(from.id), is_wide), {to, from});
    return;
  }
  const bool is_store = codegen::is_slot(to);
  if (is_store) std::swap(to, from);
  out.emit(slot_access(is_store, is_float_register(to.id), is_wide), {to, from, immediate(0)});
}

bool Target::expand(MachineBuilder& out, RowId row, Operands given) const {
  // Emitting may move the function's operands.
  std::array<Operand, 3> operands;
  std::copy_n(given.begin(), std::min(given.size(), operands.size()), operands.begin());
  switch (row) {
    case Row::li: load_constant(out, operands[0], operands[1].value); return true;
    case Row::li_s:
      out.emit(Row::mtc1, {operands[0], scratch_constant(out, *this, sign_extend(operands[1].value, 32))});
      return true;
    case Row::li_d: load_double(out, *this, operands[0], operands[1].value); return true;
    case Row::la: expand_address(out, *this, word.add_immediate, operands, operands[0]); return true;
    case Row::l_pooled: expand_address(out, *this, Row::ldc1, operands, at); return true;
    case Row::ulw: expand_unaligned(out, *this, operands, Row::lwl, Row::lwr, 4); return true;
    case Row::usw: expand_unaligned(out, *this, operands, Row::swl, Row::swr, 4); return true;
    case Row::uld: expand_unaligned(out, *this, operands, Row::ldl, Row::ldr, 8); return true;
    case Row::usd: expand_unaligned(out, *this, operands, Row::sdl, Row::sdr, 8); return true;
    default: break;
  }
  if (instruction_set.row(row).has(Property::Pseudo)) return false;
  const FrameAddress address = within_reach(out, resolve_address(out.function(), operands[1], operands[2].value));
  out.emit(row, {operands[0], reg(address.base), immediate(address.offset)});
  return true;
}

bool Target::invert_branch(MachineFunction& /*function*/, Instruction& branch) const {
  const RowId opposite = opposite_branch(branch.row);
  if (opposite != 0) branch.row = opposite;
  return opposite != 0;
}

}  // namespace prism::mips
