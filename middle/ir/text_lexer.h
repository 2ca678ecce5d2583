// Cuts the IR's text into tokens.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace prism::ir::text {

struct Token {
  enum class Kind : uint8_t {
    Word,
    Number,    ///< With its sign.
    String,    ///< With its quotes. The text of the next four is without the first character.
    Value,     ///< %name
    Symbol,    ///< @name
    Slot,      ///< $number
    Location,  ///< !file:line:column
    Mark,      ///< "->", or any other single character.
    LineEnd,   ///< Of one or more lines.
    End,
  };

  Kind kind = Kind::End;
  std::string_view text;
  uint32_t offset = 0;
};

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) { skip_blanks(true); }
  Token next();

 private:
  char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  void skip_blanks(bool skips_lines);
  Token::Kind scan();

  std::string_view text_;
  size_t at_ = 0;
};

/// The bytes that a String stands for; nothing if an escape is malformed.
std::optional<std::string> bytes_of(const Token& string);

/// Whether a symbol of this name is written as @name.
bool is_plain_name(std::string_view name);

}  // namespace prism::ir::text
