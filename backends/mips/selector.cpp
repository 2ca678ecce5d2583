#include "backends/mips/selector.h"

#include <algorithm>
#include <bit>

namespace prism::mips {
namespace {

using codegen::is_equality;

constexpr bool is_less(Predicate predicate) { return predicate == Predicate::Less || predicate == Predicate::Below; }

/// Whether the predicate is `<` or its inverse, rather than `>` or its inverse.
constexpr bool asks_if_less(Predicate predicate) { return is_less(predicate) || is_less(ir::inverse(predicate)); }

/// The number of ones in a constant of the form 0...01...1, or 0 for any other.
constexpr int mask_size(int64_t value) {
  return value > 0 && (value & (static_cast<uint64_t>(value) + 1)) == 0 ? std::popcount(static_cast<uint64_t>(value))
                                                                        : 0;
}

/// The only one of the FPU's condition bits that is used.
constexpr Operand first_condition = immediate(0);

/// The code of the trap that the kernel reports as a division by zero.
constexpr int division_by_zero = 7;

}  // namespace

#include "backends/mips/rules.inc"

Selector::Selector(MachineFunction& function, const Target& target)
    : codegen::Selector(function),
      mips_(target),
      settings_(target.settings),
      word_(target.word),
      matcher_(function.source) {
  // Asking for a thread-local address may add a call, so dynamic allocations leave room for one in any case.
  Frame& frame = function.frame;
  if (frame.has_dynamic_allocation)
    frame.outgoing_size = std::max<uint64_t>(frame.outgoing_size, target.home_area_size());
}

void Selector::select_entry() {
  if (!return_address_.is_none()) copy(return_address_, reg(Reg::ra));
}

ValueId Selector::holder_of(ValueId value) {
  return node(value).is(Opcode::SignExtend) ? node(value).operands[0] : value;
}

Operand Selector::return_address() {
  if (return_address_.is_none()) return_address_ = temporary(ir.word_type());
  return return_address_;
}

void Selector::trap_if_zero(ValueId divisor) {
  if (settings_.checks_division && ir.as_constant(divisor).value_or(0) == 0)
    make(Row::teq, divisor, reg(Reg::zero), division_by_zero);
}

void Selector::take_other_half(Opcode opcode, ValueId x, ValueId y, RowId move) {
  constexpr unsigned farthest = 4;
  ValueId earlier = ir.previous(source);
  for (unsigned steps = 0; earlier && steps < farthest; ++steps, earlier = ir.previous(earlier)) {
    if (!node(earlier).is(opcode) || node(earlier).operands[0] != x || node(earlier).operands[1] != y) continue;
    make_into(claim(opcode, x, y), move);
    return;
  }
}

std::optional<int64_t> Selector::peel(ValueId& value, Opcode opcode) const {
  if (!node(value).is(opcode)) return std::nullopt;
  const std::optional<int64_t> constant = ir.as_constant(node(value).operands[1]);
  if (constant) value = node(value).operands[0];
  return constant;
}

std::optional<Field> Selector::inserted_field(int64_t kept, ValueId value) const {
  const auto gap = static_cast<uint32_t>(~kept);
  const int first = std::countr_zero(gap);
  if (!settings_.has_release2() || gap == 0 || mask_size(gap >> first) == 0) return std::nullopt;
  uint64_t filled = peel(value, Opcode::And).value_or(-1);
  if (first != 0) {
    if (peel(value, Opcode::ShiftLeft) != first) return std::nullopt;
    filled &= static_cast<uint64_t>(peel(value, Opcode::And).value_or(-1)) << first;
  }
  if (static_cast<uint32_t>(filled) != gap) return std::nullopt;
  return Field{value, first, first + mask_size(gap >> first) - 1};
}

Operand Selector::less(Predicate predicate, Operand x, Operand y) {
  const bool is_signed = ir::is_signed(predicate);
  if (y.is_immediate()) return make(is_signed ? Row::slti : Row::sltiu, x, y);
  return make(is_signed ? Row::slt : Row::sltu, x, y);
}

void Selector::branch_on(const Test& test) {
  make(pick(test.is_inverted, Row::bne, Row::beq), test.value, reg(Reg::zero), edge(0));
}

void Selector::flag_as_integer(bool is_inverted) {
  make_into(destination(), pick(is_inverted, Row::movf, Row::movt), make(Row::li, 1), reg(Reg::zero), first_condition);
}

std::unique_ptr<codegen::Selector> Target::make_selector(MachineFunction& function) const {
  return std::make_unique<Selector>(function, *this);
}

}  // namespace prism::mips
