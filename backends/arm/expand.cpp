// Copies, slots and the pseudo-instructions that become ordinary ones once registers and the frame are known.
#include "backends/arm/family.h"
#include "backends/arm/offsets.h"

namespace prism::arm {
namespace {

using codegen::is_slot;

enum class Bank : uint8_t { Integer, Single, Double };

Bank bank_of(const Operand& operand) {
  return operand.id >= Reg::d0 ? Bank::Double : operand.id >= Reg::s0 ? Bank::Single : Bank::Integer;
}

RowId by_bank(const Operand& operand, RowId integer, RowId single, RowId wide) {
  return std::array{integer, single, wide}[static_cast<size_t>(bank_of(operand))];
}

void load_constant(MachineBuilder& out, Operand to, Operand value, Operand condition = {}) {
  const Machine& machine = machine_of(out.function());
  const auto word = static_cast<uint32_t>(value.value);
  if (value.is_immediate() && machine.is_operand(word)) {
    out.emit(Row::mov_imm, {to, imm(word), condition});
  } else if (value.is_immediate() && machine.is_operand(~word)) {
    out.emit(Row::mvn_imm, {to, imm(~word), condition});
  } else if (value.is_immediate() && fits_unsigned(word, 16)) {
    out.emit(Row::movw, {to, imm(word), condition});
  } else if (out.function().target.options.optimize_size || (value.is_symbol() && !fits_signed(value.value, 16))) {
    out.emit(Row::load_literal, {to, value});
  } else if (value.is_immediate()) {
    out.emit(Row::movw, {to, imm(word & 0xffff)});
    out.emit(Row::movt, {to, to, imm(word >> 16)});
  } else {
    out.emit(Row::movw, {to, Operand::symbol(value.symbol_id(), value.value, Modifier::lower16)});
    out.emit(Row::movt, {to, to, Operand::symbol(value.symbol_id(), value.value, Modifier::upper16)});
  }
}

/// An access beyond the reach of its offset goes through a register: the one that it loads, or else a borrowed one.
void access_slot(MachineBuilder& out, RowId row, Operand value, codegen::FrameAddress address) {
  const MachineFunction& function = out.function();
  const Machine& machine = machine_of(function);
  if (machine.is_offset(row, address.offset)) {
    out.emit(row, {value, reg(address.base), imm(address.offset)});
    return;
  }
  const auto through = [&](Operand scratch) {
    const int64_t near = address.offset & (machine.is_offset(row, address.offset & 0xfff) ? 0xfff : 0xfc);
    emit_addition(out, scratch, reg(address.base), address.offset - near);
    out.emit(row, {value, scratch, imm(near)});
  };
  if (bank_of(value) == Bank::Integer && function.set.row(row).has(Property::Loads)) return through(value);

  const Operand borrowed = reg(codegen::same_place(value, reg(Reg::r0)) ? Reg::r1 : Reg::r0);
  const bool cfa_follows_sp = !function.frame.has_dynamic_allocation;
  out.emit(Row::str_pre, {borrowed, reg(Reg::sp), reg(Reg::sp), imm(-4)});
  if (cfa_follows_sp) out.define_cfa_offset(function.frame.size + 4);
  if (address.base == Reg::sp) address.offset += 4;
  through(borrowed);
  out.emit(Row::ldr_post, {borrowed, reg(Reg::sp), reg(Reg::sp), imm(4)});
  if (cfa_follows_sp) out.define_cfa_offset(function.frame.size);
}

/// The arithmetic that a conditional update stands for. The two have the same operands.
RowId operation_of(RowId update) {
  switch (update) {
    case Row::select_add: return Row::add;
    case Row::select_sub: return Row::sub;
    case Row::select_orr: return Row::orr;
    case Row::select_eor: return Row::eor;
    case Row::select_add_imm: return Row::add_imm;
    case Row::select_sub_imm: return Row::sub_imm;
    case Row::select_rsb_imm: return Row::rsb_imm;
    case Row::select_orr_imm: return Row::orr_imm;
    case Row::select_eor_imm: return Row::eor_imm;
    default: return 0;
  }
}

Operand inverted(const Operand& condition) { return condition_operand(inverse(condition_of(condition))); }

}  // namespace

void Target::emit_copy(MachineBuilder& out, Operand to, Operand from, Type /*type*/) const {
  if (is_slot(to)) {
    out.emit(by_bank(from, Row::str, Row::vstr32, Row::vstr64), {from, to, imm(0)});
  } else if (is_slot(from)) {
    out.emit(by_bank(to, Row::ldr, Row::vldr32, Row::vldr64), {to, from, imm(0)});
  } else if (bank_of(to) == bank_of(from)) {
    out.emit(by_bank(to, Row::mov, Row::vmov32, Row::vmov64), {to, from});
  } else {
    out.emit(bank_of(to) == Bank::Single ? Row::vmov_to_single : Row::vmov_from_single, {to, from});
  }
}

bool Target::expand(MachineBuilder& out, RowId row, Operands operands) const {
  if (operands.size() > 1 && is_slot(operands[1])) {
    codegen::FrameAddress address = address_of(out.function(), operands[1]);
    address.offset += operands[2].value;
    if (row == Row::add_offset) {
      emit_addition(out, operands[0], reg(address.base), address.offset);
    } else {
      access_slot(out, row, operands[0], address);
    }
    return true;
  }

  const Operand equal = condition_operand(Condition::Equal);
  switch (row) {
    case Row::load_constant: load_constant(out, operands[0], operands[1]); break;
    case Row::add_offset: emit_addition(out, operands[0], operands[1], operands[2].value); break;
    case Row::select:
    case Row::select32:
    case Row::select64:
      out.emit(by_bank(operands[0], Row::mov, Row::vmov32, Row::vmov64), {operands[0], operands[2], operands[3]});
      break;
    case Row::select_imm: load_constant(out, operands[0], operands[2], operands[3]); break;
    case Row::select_constants:
      load_constant(out, operands[0], operands[1], operands[3]);
      load_constant(out, operands[0], operands[2], inverted(operands[3]));
      break;
    case Row::cmp_if_equal: out.emit(Row::cmp, {operands[0], operands[1], equal}); break;
    case Row::cmp_imm_if_equal: out.emit(Row::cmp_imm, {operands[0], operands[1], equal}); break;
    default:
      if (operation_of(row) == 0) return false;
      out.emit(operation_of(row), operands);
  }
  return true;
}

bool Target::invert_branch(MachineFunction& function, Instruction& branch) const {
  if (!branch.is(Row::b_if)) return false;
  Operand& condition = function.operands(branch)[0];
  condition.value = inverted(condition).value;
  return true;
}

}  // namespace prism::arm
