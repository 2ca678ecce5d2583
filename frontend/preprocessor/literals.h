// The values of integer constants, character constants and string literals, for #if and for the parser.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "frontend/preprocessor/token.h"
#include "support/bits.h"
#include "support/diagnostics.h"
#include "support/target_facts.h"

namespace prism::frontend {

/// By prefix: none, u8, u, U, L.
enum class Encoding : uint8_t { Plain, Utf8, Utf16, Utf32, Wide };

inline unsigned code_unit_size(Encoding encoding, const TargetFacts& facts) {
  if (encoding == Encoding::Wide) return facts.wide_char_size();
  return encoding <= Encoding::Utf8 ? 1 : encoding == Encoding::Utf16 ? 2 : 4;
}

struct IntegerLiteral {
  Uint128 value = 0;
  bool overflowed = false;  ///< It needs more than 128 bits.
  bool is_decimal = false;
  bool is_unsigned = false;
  uint8_t long_count = 0;
  bool is_bit_precise = false;  ///< wb
  bool is_imaginary = false;    ///< i or j
};

struct CharacterLiteral {
  Encoding encoding = Encoding::Plain;
  int64_t value = 0;  ///< Already extended as the target's `char` or `wchar_t` is.
};

struct StringLiteral {
  Encoding encoding = Encoding::Plain;
  std::string bytes;  ///< Code units in the target's byte order, without the terminator.
};

/// Whether a Number token is a floating constant rather than an integer.
bool is_floating_literal(std::string_view spelling);

/// Gives nothing after reporting a bad digit or suffix.
std::optional<IntegerLiteral> decode_integer(Token token, Diagnostics& diagnostics);

CharacterLiteral decode_character(Token token, const TargetFacts& facts, Diagnostics& diagnostics);

/// Joins adjacent String tokens.
StringLiteral decode_string(std::span<const Token> tokens, const TargetFacts& facts, Diagnostics& diagnostics);

}  // namespace prism::frontend
