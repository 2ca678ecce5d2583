// What AArch64 has kept of 32-bit ARM: the conditions, and some ways to pack a constant.
#pragma once

#include <optional>
#include <string_view>

#include "assembler/operand_kinds.h"

namespace prism::arm_common {

using assembler::Encoded;
using assembler::Operand;

/// Each stands beside its inverse.
enum class Condition : uint8_t {
  // clang-format off
  Equal, NotEqual,
  CarrySet, CarryClear,
  Minus, Plus,
  Overflow, NoOverflow,
  Higher, LowerOrSame,
  GreaterEqual, Less,
  Greater, LessEqual,
  Always,
  // clang-format on
};

inline constexpr std::string_view condition_names = "eq ne cs cc mi pl vs vc hi ls ge lt gt le";

constexpr Condition inverse(Condition condition) {
  return static_cast<Condition>(static_cast<unsigned>(condition) ^ 1);
}

/// A constant from `lowest` to `highest`, encoded as what it leaves of `whole`.
struct Subtracted {
  int64_t lowest, highest, whole;

  constexpr std::optional<Encoded> encode(const Operand& operand) const {
    if (!assembler::Range{lowest, highest}.encode(operand)) return std::nullopt;
    return Encoded{static_cast<uint64_t>(whole - operand.value)};
  }
};

/// Packs the bits of a float of `size` bits that is ±n/16 times a power of two from 1/8 to 16, for n from 16 to 31.
/// The eight bits abcdefgh stand for the sign a, the exponent (not b) b...b c d, and the fraction efgh0...0.
constexpr std::optional<Encoded> encode_small_float(const Operand& operand, unsigned size) {
  const unsigned zeros = size == 32 ? 19 : 48;
  const unsigned repeats = size == 32 ? 5 : 8;
  const auto bits = static_cast<uint64_t>(operand.value);
  if (!operand.is_immediate() || !fits_unsigned(bits, size) || zero_extend(bits, zeros) != 0) return std::nullopt;
  const uint64_t exponent_top = zero_extend(bits >> (zeros + 6), repeats + 1);
  if (exponent_top != low_mask(repeats) && exponent_top != low_mask(repeats) + 1) return std::nullopt;
  return Encoded{bits >> (size - 1) << 7 | zero_extend(bits >> zeros, 7)};
}

/// Gives a bit for each byte of a doubleword, if each is all zeros or all ones.
constexpr std::optional<Encoded> encode_byte_mask(uint64_t value) {
  uint64_t mask = 0;
  for (unsigned position = 0; position < 8; ++position) {
    const uint64_t byte = value >> (8 * position) & 0xff;
    if (byte != 0 && byte != 0xff) return std::nullopt;
    mask |= (byte & 1) << position;
  }
  return Encoded{mask};
}

}  // namespace prism::arm_common
