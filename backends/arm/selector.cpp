#include "backends/arm/selector.h"

#include <bit>
#include <numeric>

#include "backends/arm/patterns.h"
#include "backends/arm/thumb1/selector.h"

namespace prism::arm {
namespace {

using ir::Opcode;
using ir::Predicate;

/// A guess at the room for spills, which lie below the other slots.
constexpr uint64_t spill_allowance = 128;

}  // namespace

#include "backends/arm/rules.inc"

Selector::Selector(MachineFunction& function, const Target& arm_target)
    : codegen::Selector(function),
      target_(arm_target),
      machine_(arm_target.machine()),
      is_thumb_(machine_.is_thumb()),
      is_thumb1_(arm_target.settings().is_thumb1()),
      addresses_(ir) {
  // Thumb-1 makes the address of a slot in one instruction only if it is that of a word.
  for (ir::Slot& slot : function.source.slots) {
    if (is_thumb1_ && slot.kind == ir::Slot::Kind::Local) slot.alignment = std::max(slot.alignment, 4U);
  }
  slot_ends_[0] = function.frame.outgoing_size + spill_allowance;
  for (const ir::Slot& slot : ir.slots) {
    if (slot.kind == ir::Slot::Kind::Local)
      slot_ends_[std::bit_width(slot.size)] += align_up(slot.size, slot.alignment);
  }
  std::partial_sum(slot_ends_.begin(), slot_ends_.end(), slot_ends_.begin());
  find_symbol_starts();
}

bool Selector::is_short(int64_t value) const {
  return is_operand(value) || is_operand(~value) || (has(Feature::baseline) && fits_unsigned(value, 16));
}

/// A branch has room for only a small offset from its symbol.
bool Selector::is_direct(const SymbolReference& callee) const {
  return callee.offset == 0 && callee.has(ir::flag::Code) && !is_long_call(callee, target_.settings().has_long_calls);
}

/// Such a product is one addition.
bool Selector::is_near_power(ValueId factor) const {
  const std::optional<int64_t> value = ir.as_constant(factor);
  return value && (exponent(*value - 1) || exponent(*value + 1));
}

/// A conditional move overwrites one of its operands, which should be dead or be the variable that a loop updates.
bool Selector::is_better_overwritten(ValueId one, ValueId other) const {
  if (has_one_use(one) != has_one_use(other)) return has_one_use(one);
  return node(one).is(Opcode::Parameter) && !node(other).is(Opcode::Parameter);
}

std::optional<int64_t> Selector::operand_constant(ValueId value) const {
  const std::optional<int64_t> number = value ? ir.as_constant(value) : 0;
  return number && is_operand(*number) ? number : std::nullopt;
}

auto Selector::shifted(ValueId value) const -> std::optional<Shifted> {
  const ir::Instruction& shift = node(value);
  if (shift.opcode < Opcode::ShiftLeft || shift.opcode > Opcode::RotateRight) return std::nullopt;
  const std::optional<int64_t> amount = ir.as_constant(shift.operands[1]);
  if (!amount || !is_amount(*amount) || !can_fold(value)) return std::nullopt;
  // The opcodes are in the order of the shift types.
  const auto type = static_cast<ShiftType>(static_cast<int>(shift.opcode) - static_cast<int>(Opcode::ShiftLeft));
  return Shifted{shift.operands[0], shift_operand(type, *amount)};
}

auto Selector::extended(ValueId value) const -> std::optional<Extended> {
  const ir::Instruction& extension = node(value);
  const int64_t mask = extension.is(Opcode::And) ? ir.as_constant(extension.operands[1]).value_or(0) : 0;
  const RowId row = extension.is(Opcode::SignExtend8)    ? Row::sxtab
                    : extension.is(Opcode::SignExtend16) ? Row::sxtah
                    : mask == 0xff                       ? Row::uxtab
                    : mask == 0xffff                     ? Row::uxtah
                                                         : 0;
  if (row == 0 || !has(Feature::dsp | Feature::v6) || !can_fold(value)) return std::nullopt;
  const ValueId inner = extension.operands[0];
  if (node(inner).is(Opcode::ShiftRightUnsigned) && can_fold(inner)) {
    const int64_t amount = ir.as_constant(node(inner).operands[1]).value_or(0);
    if (amount == 8 || amount == 16) return Extended{row, node(inner).operands[0], amount};
  }
  return Extended{row, inner};
}

// The shape is `high halves equal ? order of the low ones, unsigned : order of the high ones`.
auto Selector::wide_comparison(ValueId value, bool is_root) const -> std::optional<WideComparison> {
  if (!node(value).is(Opcode::Select) || !(is_root || can_fold(value))) return std::nullopt;
  const auto& [same, low, high] = node(value).operands;
  for (ValueId part : {same, low, high}) {
    if (!node(part).is(Opcode::Compare)) return std::nullopt;
  }
  const Predicate predicate = node(high).predicate();
  constexpr int to_unsigned = static_cast<int>(Predicate::Below) - static_cast<int>(Predicate::Less);
  const auto low_predicate =
      static_cast<Predicate>(static_cast<int>(predicate) + (is_signed(predicate) ? to_unsigned : 0));
  if (node(same).predicate() != Predicate::Equal || is_equality(predicate) || node(low).predicate() != low_predicate ||
      node(same).operands != node(high).operands) {
    return std::nullopt;
  }
  return WideComparison{
      predicate, {node(low).operands[0], node(high).operands[0]}, {node(low).operands[1], node(high).operands[1]}};
}

void Selector::constant(int64_t value) {
  if (is_operand(value)) {
    make_into(destination(), Row::mov_imm, value);
  } else {
    make_into(destination(), Row::load_constant, value);
  }
}

void Selector::operate(Operand result, RowId row, RowId row_imm, ValueId left, ValueId right) {
  if (const std::optional<int64_t> number = operand_constant(right)) {
    make_into(result, row_imm, left, *number);
  } else {
    make_into(result, row, left, right);
  }
}

void Selector::carry_chain(Opcode opcode, Halves left, Halves right, ValueId carry) {
  // An addition's carry and a subtraction's lack of borrow are the same flag, so `x + c` is also `x - ~c - borrow`.
  const bool adds = opcode == Opcode::Add;
  const Operand low = claim(opcode, left.low, right.low, carry);
  const std::optional<int64_t> low_constant = ir.as_constant(right.low);
  const std::optional<int64_t> high_constant = right.high ? ir.as_constant(right.high) : std::nullopt;
  if (low_constant && !is_operand(*low_constant) && is_operand(-*low_constant)) {
    make_into(low, adds ? Row::subs_imm : Row::adds_imm, left.low, -*low_constant);
  } else {
    operate(low, adds ? Row::adds : Row::subs, adds ? Row::adds_imm : Row::subs_imm, left.low, right.low);
  }
  if (high_constant && !is_operand(*high_constant) && is_operand(~*high_constant)) {
    make_into(destination(), adds ? Row::sbc_imm : Row::adc_imm, left.high, ~*high_constant);
  } else {
    operate(destination(), adds ? Row::adc : Row::sbc, adds ? Row::adc_imm : Row::sbc_imm, left.high, right.high);
  }
}

RowId Selector::accumulating_row(Halves product) const {
  const ir::Instruction& high = node(product.high);
  const RowId row = high.is(Opcode::MultiplyHighUnsigned) ? Row::umlal
                    : high.is(Opcode::MultiplyHighSigned) ? Row::smlal
                                                          : 0;
  const bool is_one_product = node(product.low).is(Opcode::Multiply) && node(product.low).operands == high.operands;
  return is_one_product && can_fold(product.high) ? row : 0;
}

Operand Selector::multiply_add(Halves sum, Halves product, ValueId carry) {
  const Operand low = claim(Opcode::Add, sum.low, product.low, carry), high = temporary(Type::I32);
  const auto& factors = node(product.low).operands;
  emit(accumulating_row(product), {low, high, use(sum.low), use(sum.high), use(factors[0]), use(factors[1])});
  return high;
}

Operand Selector::multiply_long(RowId row, ValueId left, ValueId right) {
  const Operand high = temporary(Type::I32);
  emit(row, {claim(Opcode::Multiply, left, right), high, use(left), use(right)});
  return high;
}

void Selector::compare_halves(Halves left, Halves right) {
  operate(Operand::none(), Row::cmp, Row::cmp_imm, left.low, right.low);
  operate(Operand::none(), Row::cmp_if_equal, Row::cmp_imm_if_equal, left.high, right.high);
}

// A wide subtraction leaves N, C and V right, but Z tells only of the high word.
Condition Selector::compare_wide(WideComparison comparison) {
  auto& [predicate, left, right] = comparison;
  if (is_unsigned(predicate)) {
    compare_halves({left.high, left.low}, {right.high, right.low});
    return condition_for(predicate);
  }
  if (predicate == Predicate::Greater || predicate == Predicate::LessEqual) {
    std::swap(left, right);
    predicate = swapped(predicate);
  }
  operate(Operand::none(), Row::cmp, Row::cmp_imm, left.low, right.low);
  operate(Operand::none(), Row::sbcs, Row::sbcs_imm, left.high, right.high);
  return condition_for(predicate);
}

std::unique_ptr<codegen::Selector> Target::make_selector(MachineFunction& function) const {
  if (settings_.is_thumb1()) return make_thumb1_selector(function, *this);
  return std::make_unique<Selector>(function, *this);
}

}  // namespace prism::arm
