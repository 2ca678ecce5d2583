// The words, strings and floating-point numbers of a statement. Operands that need the reader's state are in
// operands.cpp.
#include "assembler/text/parser.h"

#include <algorithm>

#include "assembler/text/escapes.h"
#include "support/text.h"

namespace prism::assembler {

bool equal_ignoring_case(std::string_view first, std::string_view second) {
  return std::equal(first.begin(), first.end(), second.begin(), second.end(),
                    [](char one, char other) { return lower_case(one) == lower_case(other); });
}

bool Parser::accept(std::string_view expected) {
  peek();
  if (!equal_ignoring_case(std::string_view(next_, end_).substr(0, expected.size()), expected)) return false;
  next_ += expected.size();
  return true;
}

bool Parser::accept_word(std::string_view expected) {
  if (!accept(expected)) return false;
  if (next_ == end_ || !is_word_character(*next_)) return true;
  next_ -= expected.size();
  return false;
}

std::string_view Parser::word() {
  peek();
  const char* const start = next_;
  while (next_ != end_ && is_word_character(*next_)) ++next_;
  return {start, next_};
}

std::string_view Parser::name() {
  const char first = peek();
  const char* const start = next_;
  if (first == '"') {
    const char* const close = std::find(start + 1, end_, '"');
    if (close == end_ || close == start + 1) return {};
    next_ = close + 1;
    return {start + 1, close};
  }
  if (is_decimal_digit(first)) return {};
  const char* next = start;
  while (next != end_ && is_name_character(*next)) ++next;
  next_ = next;
  return {start, next};
}

std::optional<uint32_t> Parser::digits() {
  constexpr ptrdiff_t most_digits = 9;
  peek();
  const char* const last = std::find_if_not(next_, end_, is_decimal_digit);
  if (last == next_ || last - next_ > most_digits) return std::nullopt;
  uint32_t value = 0;
  for (; next_ != last; ++next_) value = 10 * value + (*next_ - '0');
  return value;
}

std::string_view Parser::rest() {
  peek();
  const char* last = end_;
  while (last != next_ && static_cast<unsigned char>(last[-1]) <= ' ') --last;
  return {next_, last};
}

std::string_view Parser::take_rest() {
  const std::string_view text = rest();
  next_ = end_;
  return text;
}

std::optional<ExactFloat> Parser::floating(FloatFormat format) {
  const char* const start = next_;
  // GNU as lets a zero and a letter announce the number, as in 0f1.5 and 0d-2e3.
  if (!accept("0f") && !accept("0d") && !accept("0r")) accept("0s");
  const bool is_negative = accept('-');
  if (!is_negative) accept('+');
  std::optional<ExactFloat> value;
  if (accept_word("infinity") || accept_word("inf")) {
    value = ExactFloat::infinity(format);
  } else if (accept_word("nan")) {
    value = ExactFloat::nan(format, true, ~Uint128{0});
  } else if (is_decimal_digit(peek()) || peek() == '.') {
    const char* const first = next_;
    const char exponent = accept("0x") ? 'p' : 'e';
    const auto is_sign = [&] { return (*next_ == '+' || *next_ == '-') && lower_case(next_[-1]) == exponent; };
    while (next_ != end_ && (is_word_character(*next_) || *next_ == '.' || is_sign())) ++next_;
    value = ExactFloat::parse(format, {first, next_});
  }
  if (!value) next_ = start;
  return value && is_negative ? -*value : value;
}

void Parser::expect(char expected) {
  if (!accept(expected)) fail(concat("expected '", expected, "'"));
}

std::string_view Parser::expect_name() {
  const std::string_view found = name();
  if (found.empty()) fail("expected a name");
  return found;
}

std::string Parser::expect_string() {
  if (!accept('"')) fail("expected a string");
  std::string text;
  while (next_ != end_ && *next_ != '"') text += read_character(next_, end_);
  if (next_ == end_) fail("the string does not end");
  ++next_;
  return text;
}

void Parser::fail(std::string message) const {
  Parser place = *this;
  place.peek();
  throw StatementError{place.next_, std::move(message)};
}

}  // namespace prism::assembler
