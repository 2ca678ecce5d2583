// The macros that compute, compare and branch.
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "assembler/mips/expansions.h"
#include "assembler/mips/macros.h"

namespace prism::mips {
namespace {

using assembler::Operand;
using assembler::Operands;
using assembler::RowId;

constexpr Operand zero = reg(Reg::zero);
// The codes of `break` that systems know.
constexpr Operand overflow = immediate(6), division_by_zero = immediate(7);

constexpr int64_t as_32_bits(int64_t value) { return fits_unsigned(value, 32) ? sign_extend(value, 32) : value; }
constexpr int64_t negated(int64_t value) { return static_cast<int64_t>(-static_cast<uint64_t>(value)); }
bool is_wide_row(RowId row) { return (instruction_set.row(row).features & Feature::mips64) != 0; }

/// Tries 16 bits at any place, and then a run of ones.
bool load_shifted_number(Emitter& out, Operand to, uint64_t bits) {
  const int below = std::countr_zero(bits), above = std::countl_zero(bits);
  if (const int shift = 48 - above; shift <= below) {
    out.emit(Row::ori, {to, zero, immediate(static_cast<int64_t>(bits >> shift))});
    out.emit(Row::dsll, {to, to, immediate(shift)});
    return true;
  }
  if (above == 0 || below + above + std::popcount(bits) != 64) return false;
  out.emit(Row::addiu, {to, zero, immediate(-1)});
  if (below != 0) out.emit(Row::dsll, {to, to, immediate(below + above)});
  out.emit(Row::dsrl, {to, to, immediate(above)});
  return true;
}

void load_wide_number(Emitter& out, Operand to, int64_t value) {
  const int64_t high = value >> 32, middle = value >> 16 & 0xffff, low = value & 0xffff;
  if (value == UINT32_MAX) {
    out.emit(Row::lui, {to, immediate(0xffff)});
    return out.emit(Row::dsrl, {to, to, immediate(32)});
  }
  if (high != 0) {
    if (load_shifted_number(out, to, value)) return;
    load_number(out, to, high, false);
    out.emit(Row::dsll, {to, to, immediate(middle == 0 ? 32 : 16)});
  }
  if (middle != 0) {
    out.emit(Row::ori, {to, high == 0 ? zero : to, immediate(middle)});
    out.emit(Row::dsll, {to, to, immediate(16)});
  }
  if (low != 0) out.emit(Row::ori, {to, to, immediate(low)});
}

/// The row that takes a constant in place of the last register, and whether that is negated.
std::pair<RowId, bool> immediate_form(RowId row) {
  switch (row) {
    case Row::add:
    case Row::sub: return {Row::addi, row == Row::sub};
    case Row::addu:
    case Row::subu: return {Row::addiu, row == Row::subu};
    case Row::dadd:
    case Row::dsub: return {Row::daddi, row == Row::dsub};
    case Row::daddu:
    case Row::dsubu: return {Row::daddiu, row == Row::dsubu};
    case Row::and_: return {Row::andi, false};
    case Row::xor_: return {Row::xori, false};
    case Row::slt: return {Row::slti, false};
    case Row::sltu: return {Row::sltiu, false};
    default: return {Row::ori, false};
  }
}

RowId likely_form(RowId row) {
  switch (row) {
    case Row::beq: return Row::beql;
    case Row::bne: return Row::bnel;
    case Row::bltz: return Row::bltzl;
    case Row::bgez: return Row::bgezl;
    case Row::blez: return Row::blezl;
    default: return Row::bgtzl;
  }
}

class Expander {
 public:
  Expander(Emitter& out, int64_t what)
      : out_(out), what_(what), row_(static_cast<RowId>(what)), has_wide_registers_(out.mode.has_wide_registers) {}

  void constant(Operand to, Operand value) {
    if (!value.is_immediate()) return out_.emit(Row::addiu, {to, zero, value});
    load_number(out_, to, value.value, is_wide_row(row_));
  }

  void single(Operand to, int64_t bits) {
    if (!is_float_register(to.id)) return load_number(out_, to, bits, false);
    out_.emit(Row::mtc1, {to, in_register(immediate(bits), false)});
  }

  void double_number(Operand to, int64_t bits) {
    const Operand high = immediate(bits >> 32), low = immediate(sign_extend(bits, 32));
    const bool is_big_endian = out_.mode.byte_order == ByteOrder::Big;
    if (!is_float_register(to.id)) {
      if (has_wide_registers_) return load_number(out_, to, bits, true);
      if (to.id == Reg::ra) Emitter::fail("a double needs two registers");
      load_number(out_, reg(to.id + (is_big_endian ? 0 : 1)), high.value, false);
      const Operand other = reg(to.id + (is_big_endian ? 1 : 0));
      return low.value == 0 ? out_.emit(Row::move, {other, zero}) : load_number(out_, other, low.value, false);
    }
    if (has_wide_registers_ && out_.mode.float_registers == FloatRegisters::Wide)
      return out_.emit(Row::dmtc1, {to, in_register(immediate(bits), true)});
    // Writing the low half may spoil the high one.
    out_.emit(Row::mtc1, {to, low.value == 0 ? zero : in_register(low, false)});
    if (out_.mode.has_release2()) return out_.emit(Row::mthc1, {to, to, in_register(high, false)});
    out_.emit(Row::mtc1, {reg(to.id + 1), in_register(high, false)});
  }

  /// `row` on a register and `x`, in its immediate form if that has room.
  void apply(RowId row, Operand to, Operand from, Operand x) {
    if (x.is_register()) return out_.emit(row, {to, from, x});
    const auto [short_row, negates] = immediate_form(row);
    const Operand value = negates ? immediate(negated(x.value)) : x;
    if ((x.is_immediate() || !negates) && instruction_set.fits_row(short_row, std::array{to, from, value})) {
      out_.emit(short_row, {to, from, value});
      if (row == Row::nor) out_.emit(Row::nor, {to, to, zero});
      return;
    }
    if (!x.is_immediate()) Emitter::fail("expected a register or a constant");
    const bool is_32_bit_sum = short_row == Row::addi || short_row == Row::addiu;
    out_.emit(row, {to, from, in_register(x, has_wide_registers_ && !is_32_bit_sum)});
  }

  void trap(Operand left, Operand right) {
    if (!fits_signed(right.value, 16))
      return out_.emit(row_, {left, in_register(right, has_wide_registers_), immediate(0)});
    static_assert(Row::tnei - Row::tgei == Row::tne - Row::tge);
    out_.emit(row_ - Row::tge + Row::tgei, {left, right});
  }

  void absolute(Operand to, Operand from) {
    const Operand done = new_label();
    out_.emit_in_place(Row::bgez, {from, done});
    to == from ? out_.emit_in_place(Row::nop) : out_.emit_in_place(Row::move, {to, from});
    out_.emit_in_place(row_, {to, zero, from});
    bind(done);
  }

  void multiply(Operand to, Operand left, Operand right) {
    const RowId unsigned_row = is_wide_row(row_) ? Row::dmultu : Row::multu;
    out_.emit(right.is_register() ? unsigned_row : row_, {left, in_register(right, is_wide_row(row_))});
    out_.emit(Row::mflo, {to});
  }

  void multiply_or_trap(Operand to, Operand left, Operand right) {
    const bool is_wide = is_wide_row(row_), is_signed = row_ == Row::mult || row_ == Row::dmult;
    const Operand at = out_.scratch(), done = new_label();
    out_.emit_in_place(row_, {left, in_register(right, is_wide)});
    if (is_signed) {
      out_.emit_in_place(Row::mflo, {to});
      out_.emit_in_place(is_wide ? Row::dsra : Row::sra, {to, to, immediate(is_wide ? 63 : 31)});
    }
    out_.emit_in_place(Row::mfhi, {at});
    if (!is_signed) out_.emit_in_place(Row::mflo, {to});
    out_.emit_in_place(Row::beq, {is_signed ? to : at, is_signed ? at : zero, done});
    out_.emit_in_place(Row::nop);
    out_.emit_in_place(Row::break_, {overflow});
    bind(done);
    if (is_signed) out_.emit(Row::mflo, {to});
  }

  /// `move` fetches the result. With no register for that, this is the bare instruction.
  void divide(RowId move, Operand to, Operand left, Operand right) {
    const bool is_wide = is_wide_row(row_), is_signed = row_ == Row::div || row_ == Row::ddiv;
    if (to == zero && right.is_register()) return out_.emit(row_, {left, right});
    if (right == immediate(0) || (right == zero && is_signed)) {
      out_.reader.warn("division by zero");
      return out_.emit(Row::break_, {division_by_zero});
    }
    if (right == immediate(1) || (right == immediate(-1) && is_signed)) {
      if (move == Row::mfhi || right.value == 1) return out_.emit(Row::move, {to, move == Row::mfhi ? zero : left});
      return out_.emit(is_wide ? Row::dsub : Row::sub, {to, zero, left});
    }
    if (right.is_immediate()) {
      out_.emit(row_, {left, in_register(right, is_wide)});
    } else {
      const Operand not_zero = new_label();
      out_.emit_in_place(Row::bne, {right, zero, not_zero});
      out_.emit_in_place(row_, {left, right});
      is_signed ? out_.emit_in_place(Row::break_, {division_by_zero}) : out_.emit(Row::break_, {division_by_zero});
      bind(not_zero);
      if (is_signed) trap_on_overflow(left, right, is_wide);
    }
    out_.emit(move, {to});
  }

  void rotate(bool is_left, Operand to, Operand from, Operand amount) {
    const bool is_wide = is_wide_row(row_);
    if (amount.is_immediate()) return rotate_by_constant(is_left, to, from, amount.value, is_wide ? 64 : 32);
    const RowId subtract = is_wide ? Row::dsubu : Row::subu;
    if (out_.mode.has_release2()) {
      const Operand right = !is_left ? amount : to == from ? out_.scratch() : to;
      if (is_left) out_.emit(subtract, {right, zero, amount});
      return out_.emit(is_wide ? Row::drotrv : Row::rotrv, {to, from, right});
    }
    const RowId up = is_wide ? Row::dsllv : Row::sllv, down = is_wide ? Row::dsrlv : Row::srlv;
    const Operand at = out_.scratch();
    out_.emit(subtract, {at, zero, amount});
    out_.emit(is_left ? down : up, {at, from, at});
    out_.emit(is_left ? up : down, {to, from, amount});
    out_.emit(Row::or_, {to, to, at});
  }

  void set(Operand to, Operand left, Operand right) {
    if (has(Comparison::Equal)) {
      const Operand difference = nonzero_if_different(to, left, right);
      if (has(Comparison::Inverted)) return out_.emit(Row::sltu, {to, zero, difference});
      return out_.emit(Row::sltiu, {to, difference, immediate(1)});
    }
    if (has(Comparison::Swapped)) {
      out_.emit(less_row(), {to, in_register(right, has_wide_registers_), left});
    } else {
      apply(less_row(), to, left, right);
    }
    if (has(Comparison::Inverted)) out_.emit(Row::xori, {to, to, immediate(1)});
  }

  void branch(Operand left, Operand right, Operand target) {
    target_ = target;
    if (has(Comparison::Equal))
      return branch_if(Row::beq, {left, right == immediate(0) ? zero : in_register(right, has_wide_registers_)});
    if (right.is_immediate()) return branch_on_constant(left, right.value);
    const auto [lesser, greater] = has(Comparison::Swapped) ? std::pair(right, left) : std::pair(left, right);
    if (greater == zero) return has(Comparison::Unsigned) ? branch_never() : branch_if(Row::bltz, {lesser});
    if (lesser == zero)
      return has(Comparison::Unsigned) ? branch_if(Row::bne, {left, right}) : branch_if(Row::bgtz, {greater});
    branch_if_less(lesser, greater);
  }

 private:
  bool has(int64_t bit) const { return (what_ & bit) != 0; }
  RowId less_row() const { return has(Comparison::Unsigned) ? Row::sltu : Row::slt; }
  Operand new_label() { return Operand::label(out_.reader.chunk().new_label()); }
  void bind(Operand label) { out_.reader.chunk().bind(label.label_id()); }

  Operand in_register(Operand x, bool is_wide) {
    if (x.is_register()) return x;
    load_number(out_, out_.scratch(), x.value, is_wide);
    return out_.scratch();
  }

  /// The least number has no opposite.
  void trap_on_overflow(Operand left, Operand right, bool is_wide) {
    const Operand at = out_.scratch(), done = new_label();
    out_.emit_in_place(Row::addiu, {at, zero, immediate(-1)});
    out_.emit_in_place(Row::bne, {right, at, done});
    if (is_wide) {
      out_.emit_in_place(Row::addiu, {at, zero, immediate(1)});
      out_.emit_in_place(Row::dsll, {at, at, immediate(63)});
    } else {
      out_.emit_in_place(Row::lui, {at, immediate(0x8000)});
    }
    out_.emit_in_place(Row::bne, {left, at, done});
    out_.emit_in_place(Row::nop);
    out_.emit(Row::break_, {overflow});
    bind(done);
  }

  void rotate_by_constant(bool is_left, Operand to, Operand from, int64_t amount, int64_t width) {
    const Operand forward = immediate(amount & (width - 1)), back = immediate(negated(amount) & (width - 1));
    const RowId up = width == 64 ? Row::dsll : Row::sll, down = width == 64 ? Row::dsrl : Row::srl;
    if (out_.mode.has_release2()) return out_.emit(row_, {to, from, is_left ? back : forward});
    if (forward.value == 0) return out_.emit(down, {to, from, forward});
    out_.emit(is_left ? up : down, {out_.scratch(), from, forward});
    out_.emit(is_left ? down : up, {to, from, back});
    out_.emit(Row::or_, {to, to, out_.scratch()});
  }

  Operand nonzero_if_different(Operand to, Operand left, Operand right) {
    if (right == zero || right == immediate(0)) return left;
    if (left == zero && right.is_register()) return right;
    const bool is_negative = right.is_immediate() && right.value < 0 && right.value > INT16_MIN;
    apply(!is_negative ? Row::xor_ : has_wide_registers_ ? Row::dsubu : Row::subu, to, left, right);
    return to;
  }

  // These take the condition before it is inverted.

  void branch_if(RowId row, std::initializer_list<Operand> registers) {
    if (has(Comparison::Inverted)) row = opposite_branch(row);
    if (has(Comparison::Likely)) row = likely_form(row);
    const Operand first = *registers.begin(), last = registers.end()[-1];
    registers.size() == 1 ? out_.emit(row, {first, target_}) : out_.emit(row, {first, last, target_});
  }

  void branch_never() {
    if (has(Comparison::Inverted)) return out_.emit(Row::b, {target_});
    has(Comparison::Likely) ? branch_if(Row::bne, {zero, zero}) : out_.emit(Row::nop);
  }

  void branch_if_less(Operand left, Operand right) {
    apply(less_row(), out_.scratch(), left, right);
    branch_if(Row::bne, {out_.scratch(), zero});
  }

  void branch_on_constant(Operand left, int64_t bound) {
    const bool is_unsigned = has(Comparison::Unsigned);
    const int64_t greatest = is_unsigned ? -1 : has_wide_registers_ ? INT64_MAX : INT32_MAX;
    if (has(Comparison::Swapped)) {
      if (bound == greatest || (is_unsigned && left == zero)) return branch_never();
      // x > c is !(x < c + 1).
      bound = static_cast<int64_t>(static_cast<uint64_t>(bound) + 1);
      what_ ^= Comparison::Inverted;
    }
    if (bound == 0) return is_unsigned ? branch_never() : branch_if(Row::bltz, {left});
    if (bound == 1) return is_unsigned ? branch_if(Row::beq, {left, zero}) : branch_if(Row::blez, {left});
    if (bound == ~greatest && has(Comparison::Inverted)) return branch_never();
    branch_if_less(left, immediate(bound));
  }

  Emitter& out_;
  int64_t what_;
  const RowId row_;
  const bool has_wide_registers_;
  Operand target_;
};

}  // namespace

void load_number(Emitter& out, Operand to, int64_t value, bool is_wide) {
  if (!is_wide) value = as_32_bits(value);
  if (fits_signed(value, 16)) return out.emit(Row::addiu, {to, zero, immediate(value)});
  if (fits_unsigned(value, 16)) return out.emit(Row::ori, {to, zero, immediate(value)});
  if (fits_signed(value, 32)) {
    out.emit(Row::lui, {to, immediate(value >> 16 & 0xffff)});
    if ((value & 0xffff) != 0) out.emit(Row::ori, {to, to, immediate(value & 0xffff)});
    return;
  }
  if (!is_wide || !out.mode.has_wide_registers) Emitter::fail("the number has more than 32 bits");
  load_wide_number(out, to, value);
}

void expand_arithmetic(Emitter& out, int64_t how, int64_t what, Operands operands) {
  std::array<Operand, 3> x;
  std::copy(operands.begin(), operands.end(), x.begin());
  for (Operand& operand : x) {
    if (operand.is_immediate() && !out.mode.has_wide_registers && how != Expansion::Double)
      operand.value = as_32_bits(operand.value);
  }
  Expander expander(out, what);
  switch (how) {
    case Expansion::Constant: return expander.constant(x[0], x[1]);
    case Expansion::Single: return expander.single(x[0], x[1].value);
    case Expansion::Double: return expander.double_number(x[0], x[1].value);
    case Expansion::Immediate: return expander.apply(static_cast<RowId>(what), x[0], x[1], x[2]);
    case Expansion::Trap: return expander.trap(x[0], x[1]);
    case Expansion::Absolute: return expander.absolute(x[0], x[1]);
    case Expansion::Multiply: return expander.multiply(x[0], x[1], x[2]);
    case Expansion::MultiplyOrTrap: return expander.multiply_or_trap(x[0], x[1], x[2]);
    case Expansion::Quotient: return expander.divide(Row::mflo, x[0], x[1], x[2]);
    case Expansion::Remainder: return expander.divide(Row::mfhi, x[0], x[1], x[2]);
    case Expansion::RotateLeft: return expander.rotate(true, x[0], x[1], x[2]);
    case Expansion::RotateRight: return expander.rotate(false, x[0], x[1], x[2]);
    case Expansion::Set: return expander.set(x[0], x[1], x[2]);
    default: return expander.branch(x[0], x[1], x[2]);
  }
}

}  // namespace prism::mips
