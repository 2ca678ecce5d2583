#include "backends/mips/selector.h"

#include <algorithm>
#include <bit>

namespace prism::mips {
namespace {

using codegen::inserted_field;
using codegen::is_equality;

constexpr bool is_less(Predicate predicate) { return predicate == Predicate::Less || predicate == Predicate::Below; }

/// Whether the predicate is `<` or its inverse, rather than `>` or its inverse.
constexpr bool asks_if_less(Predicate predicate) { return is_less(predicate) || is_less(ir::inverse(predicate)); }

/// The number of ones in a constant of the form 0...01...1, or 0 for any other.
constexpr int64_t mask_size(int64_t value) { return value > 0 ? codegen::low_ones(value, 64) : 0; }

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
  if (settings_.is_position_independent() && target.options.optimize) make_anchors(function.source);
  // Asking for a thread-local address may add a call, so dynamic allocations leave room for one in any case.
  Frame& frame = function.frame;
  if (frame.has_dynamic_allocation)
    frame.outgoing_size = std::max<uint64_t>(frame.outgoing_size, target.home_area_size());
}

ValueId Selector::holder_of(ValueId value) {
  return node(value).is(Opcode::SignExtend) ? node(value).operands[0] : value;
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
