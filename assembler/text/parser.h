// A cursor over one statement of assembly text. Operand kinds and directives read themselves through it.
//
// Everything skips spaces first. What returns a bool or an optional takes nothing when it fails, so that something
// else can be tried; what starts with `expect` abandons the statement with an error instead.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "assembler/instruction_set.h"
#include "support/exact_float.h"

namespace prism::assembler {

class Assembly;
class Dialect;
class Reader;

/// Abandons a statement. The reader reports it and goes on with the next.
struct StatementError {
  const char* position;  ///< Within the statement, or null.
  std::string message;
};

constexpr bool is_decimal_digit(char character) { return character >= '0' && character <= '9'; }
constexpr char lower_case(char character) {
  return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
}
constexpr bool is_word_character(char character) {
  return is_decimal_digit(character) || character == '_' ||
         (lower_case(character) >= 'a' && lower_case(character) <= 'z');
}
constexpr bool is_name_character(char character) {
  return is_word_character(character) || character == '.' || character == '$' || (character & 0x80) != 0;
}
bool equal_ignoring_case(std::string_view first, std::string_view second);

class Parser {
 public:
  /// Gives the value of a word that stands for a number in some operands only, such as PowerPC's `eq`.
  using Keywords = std::optional<int64_t> (*)(std::string_view word);

  Parser(Assembly& assembly, std::string_view text)
      : assembly_(&assembly), next_(text.data()), end_(text.data() + text.size()) {}
  /// A parser for other text of the same statement, such as operands that a dialect has rewritten.
  Parser with_text(std::string_view text) const { return {*assembly_, text}; }

  Reader& reader() const;
  Dialect& dialect() const;
  const InstructionSet& set() const;

  // Characters and words. Letters match in either case.

  /// The next character, or 0 at the end.
  char peek() {
    while (next_ != end_ && static_cast<unsigned char>(*next_) <= ' ') ++next_;
    return next_ == end_ ? '\0' : *next_;
  }
  bool at_end() { return peek() == '\0'; }
  bool accept(char expected) {
    if (lower_case(peek()) != lower_case(expected) || next_ == end_) return false;
    ++next_;
    return true;
  }
  /// Takes these characters whatever follows, as for a part of a mnemonic.
  bool accept(std::string_view expected);
  /// Takes them only if no letter, digit or underscore follows.
  bool accept_word(std::string_view expected);
  /// Letters, digits and underscores; empty if there are none.
  std::string_view word();
  /// A symbol's name, which may also hold `.` and `$` or be in quotes; empty if there is none.
  std::string_view name();
  /// A number that is only decimal digits, as within a register's name.
  std::optional<uint32_t> digits();
  /// What is left, with no spaces around it. It takes nothing.
  std::string_view rest();
  std::string_view take_rest();

  const char* position() const { return next_; }
  void move_to(const char* position) { next_ = position; }

  // Operands.

  /// A register of a class, as the dialect reads it. `no_class` stands for any register in any spelling.
  std::optional<RegisterId> reg(RegisterClassId register_class, unsigned spelling = 0);
  /// Likewise, but only by the table's spellings and names, and by aliases.
  std::optional<RegisterId> named_register(RegisterClassId register_class, unsigned spelling = 0);
  /// An immediate, a label with addend and modifier, or a difference of labels. Every name is a label here, even that
  /// of an undefined symbol. A constant that is known only later is guessed, and the text is read again.
  std::optional<Operand> expression(Keywords keywords = nullptr);
  /// An expression that is an immediate.
  std::optional<int64_t> constant(Keywords keywords = nullptr);
  /// With a sign, in decimal or hexadecimal, or `inf` or `nan`.
  std::optional<ExactFloat> floating(FloatFormat format);
  /// Reads as a kind without a `parse` of its own does: a register or an expression.
  bool plain_operand(KindId kind, Operand& operand);

  // For directives.

  void expect(char expected);
  std::string_view expect_name();
  /// Text in quotes, with its escapes replaced.
  std::string expect_string();
  Operand expect_expression();
  /// A constant that is known at this point of the text.
  int64_t expect_constant();
  int64_t expect_constant(int64_t lowest, int64_t highest);
  [[noreturn]] void fail(std::string message) const;

 private:
  Assembly* assembly_;
  const char* next_;
  const char* end_;
};

}  // namespace prism::assembler
