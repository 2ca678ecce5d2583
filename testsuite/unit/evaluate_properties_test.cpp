// The evaluator on seeded operands: integers against unbounded ones, and floats against the host's hardware.
#include <doctest/doctest.h>

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <random>

#include "middle/ir/evaluate.h"

namespace prism::ir {
namespace {

using enum Opcode;
/// Wide enough for every result here.
using Unbounded = boost::multiprecision::checked_int512_t;

constexpr int rounds = 3000;

/// Near a power of two as often as not, since that is where results wrap and round.
Uint128 random_bits(std::mt19937_64& random, unsigned width) {
  Uint128 bits = random();
  bits = bits << 64 | random();
  if (random() % 2 == 0) bits = (Uint128{1} << random() % width) + bits % 5 - 2;
  if (random() % 2 == 0) bits = -bits;
  return bits << (128 - width) >> (128 - width);
}

Unbounded floor_divide(const Unbounded& value, const Unbounded& divisor) {
  return (value < 0 ? value - divisor + 1 : value) / divisor;
}

/// The exact result before it wraps, or nothing where the operation is undefined.
std::optional<Unbounded> exact_result(Opcode opcode, const Unbounded& left, const Unbounded& right, unsigned width) {
  const Unbounded modulus = Unbounded(1) << width;
  const auto with_sign = [&](const Unbounded& value) { return value < modulus / 2 ? value : value - modulus; };
  const auto power = [&] { return Unbounded(1) << static_cast<unsigned>(right); };
  const bool is_signed_division = opcode == DivideSigned || opcode == RemainderSigned;
  if (has_trait(opcode, trait::MayTrap) && right == 0) return std::nullopt;
  if (is_signed_division && with_sign(left) / with_sign(right) == modulus / 2) return std::nullopt;
  switch (opcode) {
    case Add: return left + right;
    case Subtract: return left - right;
    case Multiply: return left * right;
    case MultiplyHighUnsigned: return left * right / modulus;
    case MultiplyHighSigned: return floor_divide(with_sign(left) * with_sign(right), modulus);
    case DivideUnsigned: return left / right;
    case DivideSigned: return with_sign(left) / with_sign(right);
    case RemainderUnsigned: return left % right;
    case RemainderSigned: return with_sign(left) % with_sign(right);
    case ShiftLeft: return left * power();
    case ShiftRightUnsigned: return left / power();
    case ShiftRightSigned: return floor_divide(with_sign(left), power());
    default: return (left * modulus + left) / power();  // RotateRight
  }
}

TEST_CASE("integer operations agree with unbounded arithmetic") {
  std::mt19937_64 random(1);
  for (const Opcode opcode :
       {Add, Subtract, Multiply, MultiplyHighUnsigned, MultiplyHighSigned, DivideUnsigned, DivideSigned,
        RemainderUnsigned, RemainderSigned, ShiftLeft, ShiftRightUnsigned, ShiftRightSigned, RotateRight}) {
    for (int round = 0; round < rounds; ++round) {
      const unsigned width = 32U << round % 3;
      const Type type = integer_type(width / 8);
      const Uint128 left = random_bits(random, width);
      const Uint128 right = opcode >= ShiftLeft ? random() % width : random_bits(random, width);
      const std::optional<Uint128> result = evaluate({opcode, type}, type, {left, right, 0}, {});
      const std::optional<Unbounded> exact = exact_result(opcode, left, right, width);
      REQUIRE(result.has_value() == exact.has_value());
      if (result) REQUIRE(((*exact - Unbounded(*result)) % (Unbounded(1) << width)).is_zero());
    }
  }
}

template <class Float, class Bits>
void compare_with_hardware(Type type) {
  std::mt19937_64 random(1);
  for (int round = 0; round < rounds; ++round) {
    const auto left_bits = static_cast<Bits>(random_bits(random, 8 * sizeof(Bits)));
    const auto other_bits = static_cast<Bits>(random_bits(random, 8 * sizeof(Bits)));
    const Bits right_bits = round % 2 == 0 ? other_bits : left_bits ^ other_bits >> 8;
    const auto left = std::bit_cast<Float>(left_bits), right = std::bit_cast<Float>(right_bits);
    for (const auto& [opcode, expected] : {std::pair{FloatAdd, left + right},
                                           {FloatSubtract, left - right},
                                           {FloatMultiply, left * right},
                                           {FloatDivide, left / right}}) {
      const auto bits = static_cast<Bits>(evaluate({opcode, type}, type, {left_bits, right_bits, 0}, {}).value());
      REQUIRE((std::isnan(expected) ? std::isnan(std::bit_cast<Float>(bits)) : bits == std::bit_cast<Bits>(expected)));
    }
  }
}

TEST_CASE("float operations agree with the hardware") {
  compare_with_hardware<float, uint32_t>(Type::F32);
  compare_with_hardware<double, uint64_t>(Type::F64);
}

}  // namespace
}  // namespace prism::ir
