// Cuts LLVM's text into tokens, one ahead of the parser. A lexer is only a place in the text, so a parser looks further
// ahead by copying it, and follows a reference by making another.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/input_limits.h"
#include "support/text.h"

namespace prism::llvm {

/// The first fault ends the reading.
struct ReadError {
  uint32_t offset = 0;
  std::string message;
};

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail_at(uint32_t offset, const Parts&... parts) {
  throw ReadError{offset, concat(parts...)};
}

struct Token {
  enum class Kind : uint8_t {
    End,
    Mark,  ///< One character of punctuation.
    Word,
    Label,  ///< `name:`
    Number,
    String,
    Local,     ///< `%name`
    Global,    ///< `@name`
    Metadata,  ///< `!name`, or only the `!` of `!{` and `!"`.
    Hash,      ///< `#0` or `#dbg_value`
  };

  Kind kind = Kind::End;
  uint32_t offset = 0;
  std::string_view text;  ///< Without its sigil, quotes or colon, and with its escapes.
};

class Lexer {
 public:
  /// A null character must follow the text.
  explicit Lexer(std::string_view text, uint32_t offset = 0) : text_(text) { seek(offset); }

  const Token& token() const { return token_; }
  uint32_t offset() const { return token_.offset; }
  void seek(uint32_t offset) {
    next_ = text_.data() + offset;
    advance();
  }
  void advance();

  bool is(Token::Kind kind) const { return token_.kind == kind; }
  bool is(char mark) const { return is(Token::Kind::Mark) && token_.text[0] == mark; }
  bool is(std::string_view word) const { return is(Token::Kind::Word) && token_.text == word; }

  template <class Wanted>
  bool accept(const Wanted& wanted) {
    if (!is(wanted)) return false;
    advance();
    return true;
  }
  void expect(char mark) {
    if (!accept(mark)) fail("expected '", mark, "'");
  }
  void expect(std::string_view word) {
    if (!accept(word)) fail("expected '", word, "'");
  }
  Token take(Token::Kind kind, std::string_view what);
  /// Takes a comma, unless it is the one before the attached metadata that may end any line.
  bool accept_comma();

  uint64_t take_number();
  uint32_t take_alignment();
  /// At an opening bracket: goes past the one that closes it.
  void skip_brackets() { skip(false); }
  /// Goes up to the next comma or closing bracket that is outside brackets.
  void skip_operand();
  /// Goes past the first end of a line that is outside brackets.
  void skip_line() { skip(true); }

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    fail_at(token_.offset, parts...);
  }

  /// Lives while a parser is inside one level of a type or a constant.
  class Nesting {
   public:
    explicit Nesting(Lexer& lexer) : depth_(lexer.depth_) {
      if (++depth_ > limits::nesting_depth) lexer.fail("nesting is deeper than ", limits::nesting_depth, " levels");
    }
    Nesting(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    unsigned& depth_;
  };

 private:
  void read_quoted(Token::Kind kind);
  void read_word(Token::Kind kind);
  void skip(bool to_end_of_line);
  uint32_t offset_of(const char* character) const { return static_cast<uint32_t>(character - text_.data()); }

  std::string_view text_;
  const char* next_ = nullptr;
  Token token_;
  unsigned depth_ = 0;
};

/// The bytes that a string or a quoted name stands for.
std::string unescape(std::string_view text);

/// A word in a table. It holds no pointer, so the table needs no relocation at start-up.
template <size_t Capacity>
class Spelling {
 public:
  consteval Spelling(const char* word) {  // NOLINT(google-explicit-constructor)
    for (; word[size_] != '\0'; ++size_) characters_[size_] = word[size_];
  }
  std::string_view text() const { return {characters_, size_}; }
  bool matches(std::string_view word) const {
    return word.size() == size_ && word[0] == characters_[0] && word == text();
  }

 private:
  char characters_[Capacity]{};
  uint8_t size_ = 0;
};

/// The row whose `name` is the lexer's word, or null.
template <class Row, size_t Count>
const Row* find_word(const Row (&table)[Count], const Lexer& lexer) {
  if (!lexer.is(Token::Kind::Word)) return nullptr;
  for (const Row& row : table) {
    if (row.name.matches(lexer.token().text)) return &row;
  }
  return nullptr;
}

/// The same, and takes the word if it is there.
template <class Row, size_t Count>
const Row* accept_word(const Row (&table)[Count], Lexer& lexer) {
  const Row* row = find_word(table, lexer);
  if (row) lexer.advance();
  return row;
}

}  // namespace prism::llvm
