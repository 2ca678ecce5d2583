// Floating-point arithmetic in the target's formats, rounded to nearest even, whatever the host has.
#pragma once

#include <compare>
#include <optional>
#include <string_view>

#include "support/bits.h"
#include "support/target_facts.h"

namespace prism {

/// A number as its bit pattern. The x87 format takes the low 80 bits. A double-double has its larger part in the
/// low 64 bits and its smaller part in the high 64, for either byte order.
struct ExactFloat {
  FloatFormat format = FloatFormat::Double;
  Uint128 bits = 0;

  /// Reads an unsigned decimal or hexadecimal C constant, without its suffix.
  static std::optional<ExactFloat> parse(FloatFormat format, std::string_view text);
  static ExactFloat from_integer(FloatFormat format, Uint128 value, bool is_signed);
  static ExactFloat infinity(FloatFormat format);
  static ExactFloat nan(FloatFormat format, bool quiet_bit, Uint128 payload);

  ExactFloat convert(FloatFormat to) const;
  /// Rounds towards zero. Gives nothing where the result does not fit in `width` bits.
  std::optional<Uint128> to_integer(unsigned width, bool is_signed) const;
  /// Writes the 4, 8, 10 or 16 bytes of the number as they lie in memory.
  void store(uint8_t* bytes, ByteOrder order) const;
  static ExactFloat load(FloatFormat format, const uint8_t* bytes, ByteOrder order);

  bool is_nan() const;
  bool is_infinite() const;
  bool is_zero() const;
  bool is_negative() const;  ///< The sign bit.

  ExactFloat operator-() const;
  ExactFloat operator+(const ExactFloat& other) const;
  ExactFloat operator-(const ExactFloat& other) const;
  ExactFloat operator*(const ExactFloat& other) const;
  ExactFloat operator/(const ExactFloat& other) const;
  std::partial_ordering compare(const ExactFloat& other) const;
};

}  // namespace prism
