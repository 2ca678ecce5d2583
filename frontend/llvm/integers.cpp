// An integer that fits one IR value is extended by its sign only for the operations that care, and cut back after those
// that may set its unused bits. A wider one is worked on limb by limb, as on paper.
#include "frontend/llvm/integers.h"

#include <bit>

namespace prism::llvm {
namespace {

using ir::Opcode;
using ir::Predicate;
using ir::ValueList;

constexpr unsigned limb_bits = 64;

bool is_shift(Opcode opcode) { return opcode >= Opcode::ShiftLeft && opcode <= Opcode::ShiftRightSigned; }
unsigned top_limb_bits(const Type* type) { return (type->width - 1) % limb_bits + 1; }

ValueId keep_low_bits(Emitter& emitter, ValueId part, unsigned width) {
  ir::Function& function = emitter.function();
  const ir::Type type = function.type_of(part);
  if (width == function.bits_of(type)) return part;
  const Uint128 mask = (Uint128{1} << width) - 1;
  if (function.is_constant(part)) return function.constant_from_bits(type, function.constant_bits(part) & mask);
  return emitter.binary(Opcode::And, part, function.constant_from_bits(type, mask));
}

ValueId extend_sign(Emitter& emitter, ValueId part, unsigned width) {
  const ir::Type type = emitter.function().type_of(part);
  const int64_t unused = emitter.function().bits_of(type) - width;
  if (unused == 0) return part;
  if (const std::optional<int64_t> known = emitter.function().as_constant(part))
    return emitter.constant(type, sign_extend(*known, width));
  if (width == 1) return emitter.unary(Opcode::Negate, part);
  if (type == ir::Type::I32 && (width == 8 || width == 16))
    return emitter.unary(width == 8 ? Opcode::SignExtend8 : Opcode::SignExtend16, part);
  return emitter.binary(Opcode::ShiftRightSigned, emitter.binary(Opcode::ShiftLeft, part, unused), unused);
}

/// Keeps a constant a constant, since a shift of limbs by a known amount is much shorter than by any.
ValueId resize_part(Emitter& emitter, ValueId part, ir::Type type, bool is_signed) {
  ir::Function& function = emitter.function();
  if (!function.is_constant(part)) return emitter.resize(part, type, is_signed);
  const std::optional<int64_t> number = is_signed ? function.as_constant(part) : std::nullopt;
  return function.constant_from_bits(type,
                                     number ? static_cast<Uint128>(Int128{*number}) : function.constant_bits(part));
}

Value binary_in_one_part(Emitter& emitter, Opcode opcode, const Value& left, const Value& right, uint8_t flags) {
  const unsigned width = left.type->width;
  const bool divides_signed = opcode == Opcode::DivideSigned || opcode == Opcode::RemainderSigned;
  const bool is_signed = divides_signed || opcode == Opcode::ShiftRightSigned;
  const ValueId first = is_signed ? extend_sign(emitter, left.id(), width) : left.id();
  const ValueId second = is_shift(opcode) ? resize_part(emitter, right.id(), ir::Type::I32, false)
                         : divides_signed ? extend_sign(emitter, right.id(), width)
                                          : right.id();
  const bool fills_part = width == emitter.function().bits_of(left.type->part_type);
  const ValueId result = emitter.binary(opcode, first, second, fills_part ? flags : 0);
  const bool may_overflow = is_signed || opcode <= Opcode::Multiply || opcode == Opcode::ShiftLeft;
  return {left.type, {may_overflow ? keep_low_bits(emitter, result, width) : result}};
}

/// The value's limbs and more, up to `count`.
ValueList extended_limbs(Emitter& emitter, const Value& value, size_t count, bool is_signed) {
  ValueList limbs = limbs_of(emitter, value);
  if (is_signed) limbs.back() = extend_sign(emitter, limbs.back(), top_limb_bits(value.type));
  if (count > limbs.size()) {
    limbs.resize(count, is_signed ? emitter.binary(Opcode::ShiftRightSigned, limbs.back(), limb_bits - 1)
                                  : emitter.constant(ir::Type::I64, 0));
  }
  return limbs;
}

/// Adds `other` to the limb or subtracts it, and gives the carry or the borrow.
ValueId accumulate(Emitter& emitter, Opcode opcode, ValueId& limb, ValueId other) {
  const ValueId before = std::exchange(limb, emitter.binary(opcode, limb, other));
  const ValueId carry = emitter.compare(Predicate::Below, opcode == Opcode::Add ? limb : before, other);
  return emitter.resize(carry, ir::Type::I64, false);
}

ValueList add_limbs(Emitter& emitter, Opcode opcode, ValueList sum, const ValueList& right) {
  ValueId carry;
  for (size_t index = 0; index < sum.size(); ++index) {
    const ValueId own = accumulate(emitter, opcode, sum[index], right[index]);
    carry = carry ? emitter.binary(Opcode::Or, own, accumulate(emitter, opcode, sum[index], carry)) : own;
  }
  return sum;
}

ValueList multiply_limbs(Emitter& emitter, const ValueList& left, const ValueList& right) {
  const ValueId zero = emitter.constant(ir::Type::I64, 0);
  ValueList product(left.size(), zero);
  for (size_t row = 0; row < left.size(); ++row) {
    ValueId carry = zero;
    for (size_t column = 0; row + column < left.size() && left[row] != zero; ++column) {
      ValueId low = emitter.binary(Opcode::Multiply, left[row], right[column]);
      ValueId high = emitter.binary(Opcode::MultiplyHighUnsigned, left[row], right[column]);
      high = emitter.binary(Opcode::Add, high, accumulate(emitter, Opcode::Add, low, carry));
      carry = emitter.binary(Opcode::Add, high, accumulate(emitter, Opcode::Add, product[row + column], low));
    }
  }
  return product;
}

/// `amount` is less than the width.
Value shift_limbs(Emitter& emitter, Opcode opcode, const Value& value, unsigned amount) {
  const size_t count = value.parts.size();
  ValueList source = extended_limbs(emitter, value, 2 * count + 1, opcode == Opcode::ShiftRightSigned);
  // A shift to the left reads the same window, with zeros laid below the value.
  if (opcode == Opcode::ShiftLeft) source.insert(source.begin(), count, emitter.constant(ir::Type::I64, 0));
  const size_t first_bit = opcode == Opcode::ShiftLeft ? count * limb_bits - amount : amount;
  const auto within = static_cast<int64_t>(first_bit % limb_bits);
  ValueList result;
  for (size_t index = first_bit / limb_bits; result.size() < count; ++index) {
    result.push_back(source[index]);
    if (within == 0) continue;
    const ValueId low = emitter.binary(Opcode::ShiftRightUnsigned, source[index], within);
    const ValueId high = emitter.binary(Opcode::ShiftLeft, source[index + 1], limb_bits - within);
    result.back() = emitter.binary(Opcode::Or, low, high);
  }
  return from_limbs(emitter, value.type, std::move(result));
}

Value shift_limbs(Emitter& emitter, Opcode opcode, Value value, ValueId amount) {
  const unsigned width = value.type->width;
  if (const std::optional<int64_t> known = emitter.function().as_constant(amount))
    return shift_limbs(emitter, opcode, value, static_cast<unsigned>(static_cast<uint64_t>(*known) % width));
  amount = emitter.resize(amount, ir::Type::I32, false);
  for (unsigned step = 1; step < width; step *= 2) {
    const ValueId bit = emitter.binary(Opcode::And, amount, int64_t{step});
    value = emitter.choose(bit, shift_limbs(emitter, opcode, value, step), value);
  }
  return value;
}

/// One bit a round: the dividend moves up into the remainder, and the quotient follows it in from below.
Integer divide_unsigned(Emitter& emitter, const Integer& dividend, const Integer& divisor, bool gives_remainder) {
  const uint32_t width = dividend.width();
  const auto arguments = [](ValueId rounds, const Integer& quotient, const Integer& remainder) {
    Value list = quotient.value();
    list.append(remainder.value());
    list.parts.push_back(rounds);
    return list.parts;
  };
  const ir::BlockId loop = emitter.add_block(emitter.current_block()), done = emitter.add_block(loop);
  emitter.jump(loop, arguments(emitter.constant(ir::Type::I32, width), dividend, dividend.of(0)));
  emitter.append_to(loop);
  const uint32_t limb_count = dividend.type()->part_count;
  Value parameters;
  while (parameters.parts.size() < 2 * limb_count)
    parameters.parts.push_back(emitter.add_parameter(loop, ir::Type::I64));
  const ValueId rounds_left = emitter.binary(Opcode::Subtract, emitter.add_parameter(loop, ir::Type::I32), 1);
  const Integer bits(emitter, parameters.slice(dividend.type(), 0));
  const Integer old_remainder(emitter, parameters.slice(dividend.type(), limb_count));

  const Integer next_bit = bits >> (width - 1);
  const Integer trial = (old_remainder << 1) | next_bit;
  const ValueId has_overflowed = old_remainder.is_negative();
  const ValueId fits = emitter.binary(Opcode::Or, has_overflowed, trial.is(Predicate::AboveEqual, divisor));
  const Integer remainder = (trial - divisor).where(fits, trial);
  const Integer new_bit = Integer(emitter, emitter.truth(fits)).resized(width, false);
  const Integer quotient = (bits << 1) | new_bit;
  emitter.branch(rounds_left, {loop, arguments(rounds_left, quotient, remainder)}, {done});
  emitter.append_to(done);
  return gives_remainder ? remainder : quotient;
}

Integer divide_limbs(Emitter& emitter, Opcode opcode, const Integer& left, const Integer& right) {
  const bool gives_remainder = opcode >= Opcode::RemainderSigned;
  if (opcode == Opcode::DivideUnsigned || opcode == Opcode::RemainderUnsigned)
    return divide_unsigned(emitter, left, right, gives_remainder);
  const ValueId left_sign = left.is_negative(), right_sign = right.is_negative();
  const Integer dividend = left.negated_where(left_sign), divisor = right.negated_where(right_sign);
  const ValueId sign = gives_remainder ? left_sign : emitter.binary(Opcode::Xor, left_sign, right_sign);
  return divide_unsigned(emitter, dividend, divisor, gives_remainder).negated_where(sign);
}

/// The most significant limbs that differ decide.
ValueId compare_limbs(Emitter& emitter, Predicate predicate, const Value& left, const Value& right) {
  const bool is_signed = ir::is_signed(predicate);
  const ValueList first = extended_limbs(emitter, left, 0, is_signed);
  const ValueList second = extended_limbs(emitter, right, 0, is_signed);
  constexpr int to_unsigned = static_cast<int>(Predicate::Below) - static_cast<int>(Predicate::Less);
  const auto below_top = static_cast<Predicate>(static_cast<int>(predicate) + (is_signed ? to_unsigned : 0));
  ValueId result = emitter.compare(below_top, first[0], second[0]);
  for (size_t index = 1; index < first.size(); ++index) {
    const ValueId own = emitter.compare(index + 1 == first.size() ? predicate : below_top, first[index], second[index]);
    result = emitter.select(emitter.compare(Predicate::Equal, first[index], second[index]), result, own);
  }
  return result;
}

}  // namespace

Value from_part(Emitter& emitter, const Type* type, ValueId part) {
  return {type, {keep_low_bits(emitter, part, type->width)}};
}

ValueList limbs_of(Emitter& emitter, const Value& value) {
  if (value.type->has_limbs()) return value.parts;
  ValueList limbs = {resize_part(emitter, value.id(), ir::Type::I64, false)};
  if (value.type->width > limb_bits)
    limbs.push_back(
        emitter.resize(emitter.binary(Opcode::ShiftRightUnsigned, value.id(), limb_bits), ir::Type::I64, false));
  return limbs;
}

Value from_limbs(Emitter& emitter, const Type* type, ValueList limbs) {
  if (type->has_limbs()) {
    limbs.resize(type->part_count);
    limbs.back() = keep_low_bits(emitter, limbs.back(), top_limb_bits(type));
    return {type, std::move(limbs)};
  }
  ValueId part = emitter.resize(limbs[0], type->part_type, false);
  if (type->width > limb_bits) {
    const ValueId high = emitter.binary(Opcode::ShiftLeft, emitter.resize(limbs[1], ir::Type::I128, false), limb_bits);
    part = emitter.binary(Opcode::Or, high, part);
  }
  return from_part(emitter, type, part);
}

Value resize_integer(Emitter& emitter, const Value& value, const Type* type, bool is_signed) {
  const unsigned width = value.type->width;
  if (type == value.type) return value;
  is_signed &= type->width > width;
  if (type->has_limbs() || value.type->has_limbs())
    return from_limbs(emitter, type, extended_limbs(emitter, value, type->part_count, is_signed));
  ValueId part = is_signed ? extend_sign(emitter, value.id(), width) : value.id();
  part = resize_part(emitter, part, type->part_type, is_signed);
  return is_signed || type->width < width ? from_part(emitter, type, part) : Value{type, {part}};
}

ValueId resized_part(Emitter& emitter, const Value& value, ir::Type type, bool is_signed) {
  return resize_integer(emitter, value, emitter.types.integer(emitter.function().bits_of(type)), is_signed).id();
}

Value integer_binary(Emitter& emitter, Opcode opcode, const Value& left, const Value& right, uint8_t flags) {
  const Type* type = left.type;
  if (!type->has_limbs()) return binary_in_one_part(emitter, opcode, left, right, flags);
  if (is_shift(opcode)) return shift_limbs(emitter, opcode, left, right.id());
  if (opcode <= Opcode::Subtract) return from_limbs(emitter, type, add_limbs(emitter, opcode, left.parts, right.parts));
  if (opcode == Opcode::Multiply) return from_limbs(emitter, type, multiply_limbs(emitter, left.parts, right.parts));
  if (opcode < Opcode::And) return divide_limbs(emitter, opcode, {emitter, left}, {emitter, right}).value();
  Value result{type};
  for (size_t index = 0; index < type->part_count; ++index)
    result.parts.push_back(emitter.binary(opcode, left.parts[index], right.parts[index]));
  return result;
}

ValueId compare_integers(Emitter& emitter, Predicate predicate, const Value& left, const Value& right) {
  if (left.type->has_limbs()) return compare_limbs(emitter, predicate, left, right);
  if (!ir::is_signed(predicate)) return emitter.compare(predicate, left.id(), right.id());
  const ValueId first = extend_sign(emitter, left.id(), left.type->width);
  return emitter.compare(predicate, first, extend_sign(emitter, right.id(), right.type->width));
}

}  // namespace prism::llvm
