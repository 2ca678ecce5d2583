// After allocation: turns copies, slots and pseudo-instructions into machine instructions.
#include <algorithm>
#include <bit>

#include "backends/codegen/machine/utilities.h"
#include "backends/powerpc/target.h"

namespace prism::powerpc {
namespace {

constexpr Operand r0 = reg(Reg::r0), stack_pointer = reg(Reg::r1);

bool is_vector_register(RegisterId id) { return id >= Reg::v0 && id <= Reg::v31; }

RowId register_move(RegisterId to, RegisterId from) {
  if (is_vector_register(to)) return Row::vmr;
  if (is_float_register(to)) return is_float_register(from) ? Row::fmr : Row::mtfprd;
  return is_float_register(from) ? Row::mffprd : Row::mr;
}

RowId slot_access(bool is_store, RegisterId id, bool is_wide) {
  if (is_vector_register(id)) return is_store ? Row::spill_vector : Row::reload_vector;
  if (is_float_register(id) && is_store) return is_wide ? Row::stfd : Row::stfs;
  if (is_float_register(id)) return is_wide ? Row::lfd : Row::lfs;
  if (is_store) return is_wide ? Row::std : Row::stw;
  return is_wide ? Row::ld : Row::lwz;
}

/// For a row whose second and third operands are a slot and an offset.
void expand_slot(MachineBuilder& out, RowId row, Operands operands) {
  const auto [pointer, offset] = resolve_address(out.function(), operands[1], operands[2].value);
  const Operand value = operands[0], base = reg(pointer);
  if (row == Row::addi) return add_constant(out, value, base, offset);

  const bool is_vector = row == Row::spill_vector || row == Row::reload_vector;
  if (!is_vector && fits_signed(offset, 16) && (!needs_aligned_offset(row) || offset % 4 == 0)) {
    out.emit(row, {value, base, immediate(offset)});
    return;
  }
  load_constant(out, r0, offset);
  out.emit(!is_vector                 ? indexed_form(row)
           : row == Row::spill_vector ? RowId{Row::stvx}
                                      : RowId{Row::lvx},
           {value, base, r0});
}

void expand_halves(MachineBuilder& out, RowId last, Operands operands) {
  const Operand result = operands[0], from = operands[1];
  if (from.is_none()) {
    out.emit(Row::lis, {result, operands[2]});
  } else {
    out.emit(Row::addis, {result, from, operands[2]});
  }
  out.emit(last, {result, result, operands[3]});
}

}  // namespace

void load_constant(MachineBuilder& out, Operand to, int64_t value) {
  if (fits_signed(value, 16)) {
    out.emit(Row::li, {to, immediate(value)});
    return;
  }
  const auto bits = static_cast<uint64_t>(value);
  const int leading = std::countl_zero(bits), trailing = std::countr_zero(bits);
  const int64_t low = value & 0xffff, second = value >> 16 & 0xffff;
  if (fits_signed(value, 32)) {
    out.emit(Row::lis, {to, immediate(value >> 16)});
  } else if (const int64_t core = sign_extend(bits >> trailing, 64 - leading - trailing); fits_signed(core, 32)) {
    // Few bits between runs of zeros, where leading ones come free.
    load_constant(out, to, core);
    out.emit(Row::rldic, {to, to, immediate(trailing), immediate(leading)});
    return;
  } else if (bits >> 32 == zero_extend(bits, 32)) {
    load_constant(out, to, sign_extend(bits, 32));
    out.emit(Row::rldimi, {to, to, to, immediate(32), immediate(0)});
    return;
  } else {
    load_constant(out, to, value >> 32);
    out.emit(Row::rldicr, {to, to, immediate(32), immediate(31)});
    if (second != 0) out.emit(Row::oris, {to, to, immediate(second)});
  }
  if (low != 0) out.emit(Row::ori, {to, to, immediate(low)});
}

void add_constant(MachineBuilder& out, Operand to, Operand from, int64_t value) {
  if (fits_signed(value, 16)) {
    out.emit(Row::addi, {to, from, immediate(value)});
  } else {
    load_constant(out, r0, value);
    out.emit(Row::add, {to, from, r0});
  }
}

void Target::emit_copy(MachineBuilder& out, Operand to, Operand from, Type type) const {
  if (to.is_register() && from.is_register()) {
    out.emit(register_move(to.id, from.id), {to, from});
    return;
  }
  const bool is_store = codegen::is_slot(to);
  if (is_store) std::swap(to, from);
  out.emit(slot_access(is_store, to.id, ir::size_of(type, facts.pointer_size) == 8), {to, from, immediate(0)});
}

bool Target::expand(MachineBuilder& out, RowId row, Operands operands) const {
  switch (row) {
    case Row::load_constant: load_constant(out, operands[0], operands[1].value); return true;
    case Row::add_halves: expand_halves(out, Row::addi, operands); return true;
    case Row::load_halves: expand_halves(out, word.load, operands); return true;
    case Row::read_pc:
      out.emit(Row::link_next);
      out.bind(operands[1].label_id());
      out.emit(Row::mflr, {operands[0]});
      return true;
    case Row::grow_stack:
      out.emit(word.load, {r0, stack_pointer, immediate(0)});
      out.emit(word.push_indexed, {r0, operands[0]});
      return true;
    case Row::restore_stack:
      out.emit(word.load, {r0, stack_pointer, immediate(0)});
      out.emit(word.store, {r0, operands[0], immediate(0)});
      out.emit(Row::mr, {stack_pointer, operands[0]});
      return true;
    default:
      if (!codegen::is_slot(operands[1])) return false;
      expand_slot(out, row, operands);
      return true;
  }
}

bool Target::invert_branch(MachineFunction& function, Instruction& branch) const {
  if (branch.is(Row::bdnz) || branch.is(Row::bdz)) {
    branch.row = branch.is(Row::bdnz) ? Row::bdz : Row::bdnz;
    return true;
  }
  if (!branch.is(Row::bc)) return false;
  int64_t& condition = function.operands(branch)[0].value;
  condition = static_cast<int64_t>(inverse(static_cast<Condition>(condition)));
  return true;
}

}  // namespace prism::powerpc
