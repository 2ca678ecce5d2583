#include "middle/ir/evaluate.h"

#include <cmath>

#include "middle/ir/vector.h"
#include "support/check.h"
#include "support/exact_float.h"

namespace prism::ir {
namespace {

Uint128 mask_of(unsigned bits) { return ~Uint128{0} >> (128 - bits); }
Int128 as_signed(Uint128 value, unsigned bits) { return static_cast<Int128>(value << (128 - bits)) >> (128 - bits); }
uint64_t low_half(Uint128 value) { return static_cast<uint64_t>(value); }
uint64_t high_half(Uint128 value) { return static_cast<uint64_t>(value >> 64); }

Uint128 unsigned_high_product(Uint128 left, Uint128 right, unsigned bits) {
  if (bits <= 64) return left * right >> bits;
  const Uint128 low = Uint128{low_half(left)} * low_half(right);
  const Uint128 first = Uint128{high_half(left)} * low_half(right) + high_half(low);
  const Uint128 second = Uint128{low_half(left)} * high_half(right) + low_half(first);
  return Uint128{high_half(left)} * high_half(right) + high_half(first) + high_half(second);
}

Uint128 swap_bytes(Uint128 value, unsigned bits) {
  return (Uint128{__builtin_bswap64(low_half(value))} << 64 | __builtin_bswap64(high_half(value))) >> (128 - bits);
}

std::optional<Uint128> divide(Opcode opcode, Uint128 left, Uint128 right, unsigned bits) {
  if (right == 0) return std::nullopt;
  if (opcode == Opcode::DivideUnsigned) return left / right;
  if (opcode == Opcode::RemainderUnsigned) return left % right;
  if (right == mask_of(bits) && left == Uint128{1} << (bits - 1)) return std::nullopt;
  const Int128 dividend = as_signed(left, bits), divisor = as_signed(right, bits);
  return opcode == Opcode::DivideSigned ? dividend / divisor : dividend % divisor;
}

std::optional<Uint128> shift(Opcode opcode, Uint128 value, unsigned amount, unsigned bits) {
  if (opcode == Opcode::RotateRight) return value >> (amount % bits) | value << (-amount % bits);
  if (amount >= bits) return std::nullopt;
  if (opcode == Opcode::ShiftLeft) return value << amount;
  return opcode == Opcode::ShiftRightUnsigned ? value >> amount : as_signed(value, bits) >> amount;
}

std::optional<Uint128> count_zeros(Opcode opcode, Uint128 value, unsigned bits) {
  if (value == 0) return std::nullopt;
  const uint64_t low = low_half(value), high = high_half(value);
  if (opcode == Opcode::CountTrailingZeros) return low ? std::countr_zero(low) : 64 + std::countr_zero(high);
  return (high ? std::countl_zero(high) : 64 + std::countl_zero(low)) - (128 - bits);
}

bool compare_floats(Predicate predicate, std::partial_ordering order) {
  switch (predicate) {
    case Predicate::FloatEqual: return std::is_eq(order);
    case Predicate::FloatLess: return std::is_lt(order);
    case Predicate::FloatLessEqual: return std::is_lteq(order);
    case Predicate::FloatGreater: return std::is_gt(order);
    case Predicate::FloatGreaterEqual: return std::is_gteq(order);
    case Predicate::FloatLessGreater: return std::is_lt(order) || std::is_gt(order);
    case Predicate::FloatOrdered: return order != std::partial_ordering::unordered;
    default: return !compare_floats(inverse(predicate), order);
  }
}

std::optional<Uint128> square_root(const ExactFloat& number) {
  if (number.format == FloatFormat::Single) {
    return std::bit_cast<uint32_t>(std::sqrt(std::bit_cast<float>(static_cast<uint32_t>(number.bits))));
  }
  if (number.format != FloatFormat::Double) return std::nullopt;
  return std::bit_cast<uint64_t>(std::sqrt(std::bit_cast<double>(low_half(number.bits))));
}

std::optional<Uint128> evaluate_on_floats(const Instruction& instruction, const ExactFloat& left,
                                          const ExactFloat& right, unsigned result_bits) {
  switch (instruction.opcode) {
    case Opcode::FloatAdd: return (left + right).bits;
    case Opcode::FloatSubtract: return (left - right).bits;
    case Opcode::FloatMultiply: return (left * right).bits;
    case Opcode::FloatDivide: return (left / right).bits;
    case Opcode::FloatNegate: return (-left).bits;
    case Opcode::FloatAbsolute: return (left.is_negative() ? -left : left).bits;
    case Opcode::FloatSquareRoot: return square_root(left);
    case Opcode::FloatCompare: return compare_floats(instruction.predicate(), left.compare(right));
    case Opcode::FloatToSigned: return left.to_integer(result_bits, true);
    case Opcode::FloatToUnsigned: return left.to_integer(result_bits, false);
    case Opcode::FloatConvert: return left.convert(float_format(instruction.type)).bits;
    case Opcode::Bitcast: return left.bits;
    default: return std::nullopt;
  }
}

std::optional<Uint128> evaluate_on_integers(const Instruction& instruction, const std::array<Uint128, 3>& operands,
                                            unsigned bits) {
  using enum Opcode;
  const auto [left, right, third] = operands;
  switch (instruction.opcode) {
    case Add:
    case PointerAdd: return left + right;
    case Subtract: return left - right;
    case Multiply: return left * right;
    case MultiplyHighUnsigned: return unsigned_high_product(left, right, bits);
    case MultiplyHighSigned:
      return unsigned_high_product(left, right, bits) - (as_signed(left, bits) < 0 ? right : 0) -
             (as_signed(right, bits) < 0 ? left : 0);
    case DivideSigned:
    case DivideUnsigned:
    case RemainderSigned:
    case RemainderUnsigned: return divide(instruction.opcode, left, right, bits);
    case Negate: return -left;
    case And: return left & right;
    case Or: return left | right;
    case Xor: return left ^ right;
    case Not: return ~left;
    case ShiftLeft:
    case ShiftRightUnsigned:
    case ShiftRightSigned:
    case RotateRight: return shift(instruction.opcode, left, static_cast<unsigned>(right), bits);
    case CountLeadingZeros:
    case CountTrailingZeros: return count_zeros(instruction.opcode, left, bits);
    case CountOnes: return std::popcount(low_half(left)) + std::popcount(high_half(left));
    case ByteSwap: return swap_bytes(left, bits);
    case Compare: return evaluate_comparison(instruction.predicate(), left, right, bits);
    case Select: return left ? right : third;
    case SignExtend8: return as_signed(left, 8);
    case SignExtend16: return as_signed(left, 16);
    case SignExtend: return as_signed(left, bits);
    case ZeroExtend:
    case Truncate:
    case PointerToInteger:
    case IntegerToPointer:
    case Bitcast: return left;
    case SignedToFloat:
      return ExactFloat::from_integer(float_format(instruction.type), as_signed(left, bits), true).bits;
    case UnsignedToFloat: return ExactFloat::from_integer(float_format(instruction.type), left, false).bits;
    default: return std::nullopt;
  }
}

std::optional<Uint128> evaluate_on_lanes(const Instruction& instruction, Uint128 left, Uint128 right) {
  const Lane lane = lane_of(instruction);
  // The caller could not tell whether a lane would raise an exception.
  if (is_float(lane)) return std::nullopt;
  const bool compares = instruction.is(Opcode::VectorCompare);
  const Instruction scalar{scalar_opcode(instruction.opcode, lane), scalar_type(lane), 0,
                           static_cast<uint8_t>(lane_index_of(instruction))};
  Uint128 result = 0;
  for (unsigned index = 0; index < lane_count(lane); ++index) {
    const Uint128 second = is_vector_shift(instruction.opcode) ? right : lane_bits(right, lane, index);
    const auto bits = evaluate_on_integers(scalar, {lane_bits(left, lane, index), second}, 8 * size_of(lane));
    if (!bits) return std::nullopt;
    result = with_lane_bits(result, lane, index, low_half(compares ? -*bits : *bits));
  }
  return result;
}

std::optional<Uint128> evaluate_on_vectors(const Instruction& instruction, const std::array<Uint128, 3>& operands) {
  const auto [left, right, mask] = operands;
  const Lane lane = lane_of(instruction);
  switch (instruction.opcode) {
    case Opcode::VectorSplat: return splat_bits(lane, low_half(left));
    case Opcode::VectorExtract: return lane_bits(left, lane, lane_index_of(instruction));
    case Opcode::VectorInsert: return with_lane_bits(left, lane, lane_index_of(instruction), low_half(right));
    case Opcode::VectorShuffle: {
      Uint128 result = 0;
      for (unsigned index = 0; index < vector_size; ++index) {
        const unsigned source = shuffled_byte(mask, index);
        const uint64_t byte = lane_bits(source < vector_size ? left : right, Lane::I8, source % vector_size);
        result = with_lane_bits(result, Lane::I8, index, byte);
      }
      return result;
    }
    default: return evaluate_on_lanes(instruction, left, right);
  }
}

}  // namespace

bool evaluate_comparison(Predicate predicate, Uint128 left, Uint128 right, unsigned bits) {
  switch (predicate) {
    case Predicate::Equal: return ((left ^ right) & mask_of(bits)) == 0;
    case Predicate::Less: return as_signed(left, bits) < as_signed(right, bits);
    case Predicate::Greater: return as_signed(left, bits) > as_signed(right, bits);
    case Predicate::Below: return (left & mask_of(bits)) < (right & mask_of(bits));
    case Predicate::Above: return (left & mask_of(bits)) > (right & mask_of(bits));
    default: PRISM_CHECK(!is_float(predicate)); return !evaluate_comparison(inverse(predicate), left, right, bits);
  }
}

std::optional<Uint128> evaluate(const Instruction& instruction, Type operand_type,
                                const std::array<Uint128, 3>& operands, const TargetFacts& target) {
  const unsigned result_bits = 8 * size_of(instruction.type, target.pointer_size);
  std::optional<Uint128> result;
  if (is_vector(instruction.opcode)) {
    result = evaluate_on_vectors(instruction, operands);
  } else if (is_float(operand_type)) {
    const FloatFormat format = float_format(operand_type);
    result = evaluate_on_floats(instruction, {format, operands[0]}, {format, operands[1]}, result_bits);
  } else {
    result = evaluate_on_integers(instruction, operands, 8 * size_of(operand_type, target.pointer_size));
  }
  if (result) *result &= mask_of(result_bits);
  return result;
}

}  // namespace prism::ir
