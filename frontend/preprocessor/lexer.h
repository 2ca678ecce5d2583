// Cuts one cleaned text into preprocessing tokens. Every word comes out as an Identifier, keywords too.
#pragma once

#include <optional>
#include <string_view>

#include "frontend/preprocessor/environment.h"
#include "frontend/preprocessor/token.h"

namespace prism::frontend {

/// A small value: to look ahead, copy it.
class Lexer {
 public:
  Lexer() = default;
  /// A null character must follow `text`. `start` is the location of its first character.
  Lexer(Environment& environment, std::string_view text, SourceLocation start);

  Token next();

  /// The first character of the next token; '\n' at the end of a directive and 0 at the end of the text.
  char peek() const { return *skip_space(cursor_); }
  /// Where the next token starts.
  SourceLocation next_location() const { return location_of(skip_space(cursor_)); }

  /// From here on, the end of the line gives EndOfLine, again and again.
  void begin_directive() { in_directive_ = true; }
  /// Passes over whatever is left of the directive's line.
  void end_directive();
  bool in_directive() const { return in_directive_; }

  /// Reads `<name>` or `"name"` with its delimiters, if that comes next. A backslash in it escapes nothing.
  std::optional<std::string_view> header_name();

  /// From the start of a line, passes over text until the next token is the '#' of a directive, or the text ends.
  void skip_to_directive();

  uint32_t text_offset() const { return static_cast<uint32_t>(cursor_ - begin_); }
  SourceLocation location() const { return location_of(cursor_); }
  /// Renumbers the characters, so that the next one has `location`.
  void set_location(SourceLocation location) { start_ = location.offset - text_offset(); }

 private:
  SourceLocation location_of(const char* character) const {
    return {start_ + static_cast<uint32_t>(character - begin_)};
  }
  Token make(TokenKind kind, const char* first, const char* end, uint8_t flags);
  Token word(const char* first, uint8_t flags);
  Token unusual_word(const char* first, const char* end, uint8_t flags);
  Token number(const char* first, uint8_t flags);
  Token quoted(const char* first, const char* quote, uint8_t flags);
  Token punctuator(const char* first, uint8_t flags);
  bool is_literal_prefix(std::string_view prefix, char quote) const;
  bool starts_line_comment(const char* slashes) const;

  const char* skip_space(const char* at) const;
  const char* skip_block_comment(const char* opening) const;
  const char* skip_line(const char* at) const;
  const char* find_line_end(const char* at) const;
  const char* find_closing_quote(const char* quote) const;

  Environment* environment_ = nullptr;
  const char* begin_ = nullptr;
  const char* end_ = nullptr;
  const char* cursor_ = nullptr;
  uint32_t start_ = 0;
  uint8_t next_flags_ = Token::StartsLine;
  bool in_directive_ = false;
  bool is_strict_c89_ = false;
};

}  // namespace prism::frontend
