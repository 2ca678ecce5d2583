#include "middle/ir/evaluate.h"

#include <cmath>

#include "middle/ir/evaluate_integers.h"
#include "middle/ir/vector.h"
#include "support/check.h"
#include "support/exact_float.h"

namespace prism::ir {
namespace {

using namespace integers;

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
    default: return evaluate_arithmetic(instruction.opcode, left, right, bits);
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
  PRISM_CHECK(!is_float(predicate));
  return compare_integers(predicate, left, right, bits);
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
