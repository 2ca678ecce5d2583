// Copies, slots and the pseudo-instructions that become ordinary ones once registers and the frame are known.
#include "backends/arm/offsets.h"
#include "backends/arm/target.h"
#include "backends/codegen/machine/utilities.h"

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
  const bool has_halves = machine.has(Feature::baseline);
  const bool prefers_literal =
      out.function().target.options.optimize_size || (value.is_symbol() && !settings_of(out.function()).uses_movt);
  if (value.is_immediate() && machine.is_operand(word)) {
    out.emit(Row::mov_imm, {to, immediate(word), condition});
  } else if (value.is_immediate() && machine.is_operand(~word)) {
    out.emit(Row::mvn_imm, {to, immediate(~word), condition});
  } else if (value.is_immediate() && has_halves && fits_unsigned(word, 16)) {
    out.emit(Row::movw, {to, immediate(word), condition});
  } else if (!has_halves || prefers_literal || (value.is_symbol() && !fits_signed(value.value, 16))) {
    out.emit(Row::load_literal, {to, value});
  } else if (value.is_immediate()) {
    out.emit(Row::movw, {to, immediate(word & 0xffff)});
    out.emit(Row::movt, {to, to, immediate(word >> 16)});
  } else {
    out.emit(Row::movw, {to, Operand::symbol(value.symbol_id(), value.value, Modifier::lower16)});
    out.emit(Row::movt, {to, to, Operand::symbol(value.symbol_id(), value.value, Modifier::upper16)});
  }
}

/// Loads and stores of slots. One that is beyond the reach of its offset goes through a register: the one that it
/// loads, or else a borrowed one. So does one of a register that Thumb-1 can only move.
class SlotAccess {
 public:
  SlotAccess(MachineBuilder& out, RowId row, FrameAddress address)
      : out_(out),
        function_(out.function()),
        row_(row),
        address_(address),
        loads_(function_.set.row(row).has(Property::Loads)),
        is_thumb1_(settings_of(function_).is_thumb1()) {}

  void emit(Operand value) {
    if (!is_thumb1_ || value.id <= Reg::r7) return reach(value);
    const Operand low = reg(Reg::r2);
    borrow(low);
    if (!loads_) out_.emit(Row::mov, {low, value});
    reach(low);
    if (loads_) out_.emit(Row::mov, {value, low});
    give_back(low);
  }

 private:
  void reach(Operand value) {
    if (takes_offset(function_, row_, address_.base, address_.offset)) {
      out_.emit(row_, {value, reg(address_.base), immediate(address_.offset)});
    } else if (loads_ && bank_of(value) == Bank::Integer) {
      go_through(value, value);
    } else {
      const Operand scratch = reg(codegen::same_place(value, reg(Reg::r0)) ? Reg::r1 : Reg::r0);
      borrow(scratch);
      go_through(scratch, value);
      give_back(scratch);
    }
  }

  void go_through(Operand scratch, Operand value) {
    int64_t near = 0;
    for (int64_t mask : {0x1c, 0x7c, 0xfc, 0xfff}) {
      if (takes_offset(function_, row_, Reg::r0, address_.offset & mask)) near = address_.offset & mask;
    }
    emit_addition(out_, scratch, reg(address_.base), address_.offset - near);
    out_.emit(row_, {value, scratch, immediate(near)});
  }

  void borrow(Operand scratch) {
    if (machine_of(function_).is_thumb()) {
      out_.emit(Row::push_narrow, {immediate(int64_t{1} << scratch.id)});
    } else {
      out_.emit(Row::str_pre, {scratch, reg(Reg::sp), reg(Reg::sp), immediate(-4)});
    }
    note_push(4);
  }

  void give_back(Operand scratch) {
    if (machine_of(function_).is_thumb()) {
      function_.add_implicit(out_.emit(Row::pop_narrow, {immediate(int64_t{1} << scratch.id)}), scratch.id,
                             codegen::Role::Def);
    } else {
      out_.emit(Row::ldr_post, {scratch, reg(Reg::sp), reg(Reg::sp), immediate(4)});
    }
    note_push(-4);
  }

  void note_push(int64_t size) {
    pushed_ += size;
    if (address_.base == Reg::sp) address_.offset += size;
    if (!function_.frame.has_dynamic_allocation) out_.define_cfa_offset(function_.frame.size + pushed_);
  }

  MachineBuilder& out_;
  MachineFunction& function_;
  const RowId row_;
  FrameAddress address_;
  const bool loads_, is_thumb1_;
  int64_t pushed_ = 0;
};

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
    out.emit(by_bank(from, Row::str, Row::vstr32, Row::vstr64), {from, to, immediate(0)});
  } else if (is_slot(from)) {
    out.emit(by_bank(to, Row::ldr, Row::vldr32, Row::vldr64), {to, from, immediate(0)});
  } else if (bank_of(to) == bank_of(from)) {
    out.emit(by_bank(to, Row::mov, Row::vmov32, Row::vmov64), {to, from});
  } else {
    out.emit(bank_of(to) == Bank::Single ? Row::vmov_to_single : Row::vmov_from_single, {to, from});
  }
}

bool Target::expand(MachineBuilder& out, RowId row, Operands operands) const {
  if (operands.size() > 1 && is_slot(operands[1])) {
    const FrameAddress address = resolve_address(out.function(), operands[1], operands[2].value);
    if (row == Row::add_offset) {
      emit_addition(out, operands[0], reg(address.base), address.offset);
    } else {
      SlotAccess(out, row, address).emit(operands[0]);
    }
    return true;
  }

  if (settings_.is_thumb1()) return false;  // What is left depends on whether the flags are live.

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
