// The characters of strings and character constants in assembly text.
#pragma once

#include "assembler/text/parser.h"

namespace prism::assembler {

/// The value of a digit in any base up to 36, and more than that for other characters.
constexpr unsigned digit_value(char character) {
  if (is_decimal_digit(character)) return character - '0';
  return is_word_character(character) && character != '_' ? lower_case(character) - 'a' + 10 : UINT8_MAX;
}

/// Takes one character or escape sequence from text that is not empty.
inline char read_character(const char*& next, const char* end) {
  if (*next != '\\' || next + 1 == end) return *next++;
  ++next;
  unsigned value = 0;
  if (is_decimal_digit(*next)) {
    for (int count = 0; count < 3 && next != end && is_decimal_digit(*next); ++count)
      value = 8 * value + (*next++ - '0');
    return static_cast<char>(value);
  }
  switch (const char letter = *next++) {
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'v': return '\v';
    case 'x':
    case 'X':
      while (next != end && digit_value(*next) < 16) value = 16 * value + digit_value(*next++);
      return static_cast<char>(value);
    default: return letter;
  }
}

}  // namespace prism::assembler
