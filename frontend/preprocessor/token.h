#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/preprocessor/identifier.h"
#include "frontend/preprocessor/token_kind.h"
#include "support/source_location.h"

namespace prism::frontend {

/// Sixteen bytes, to be passed by value. What it points to lives as long as the preprocessor.
struct Token {
  enum Flag : uint8_t {
    StartsLine = 1,
    AfterSpace = 2,
    FromMacro = 4,        ///< Spelled in a macro's body, so `location` is that of the outermost macro call.
    FromSystemMacro = 8,  ///< And that macro was defined in a system header.
    NeverExpands = 16,    ///< The name of a macro, met inside that macro's own expansion.
    PastesWithNext = 32,  ///< In a macro's body: the left operand of ##.
    Stringified = 64,     ///< In a macro's body: the operand of #.
  };
  /// The `length` of a spelling that is reached through `long_text`.
  static constexpr uint16_t long_length = UINT16_MAX;

  TokenKind kind = TokenKind::EndOfFile;
  uint8_t flags = 0;
  uint16_t length = 0;
  SourceLocation location;
  union {
    Identifier* identifier = nullptr;  ///< Of an identifier or a keyword, and of nothing else.
    const char* characters;
    const std::string_view* long_text;
  };

  bool is(TokenKind other) const { return kind == other; }
  bool has(Flag flag) const { return (flags & flag) != 0; }
  /// An identifier or a keyword.
  bool is_word() const { return kind == TokenKind::Identifier || is_keyword(kind); }

  /// The spelling, with the prefix and quotes of a literal.
  std::string_view text() const {
    if (is_word()) return identifier->name;
    return length == long_length ? *long_text : std::string_view(characters, length);
  }
};

static_assert(sizeof(Token) == 16);

}  // namespace prism::frontend
