// What the formats of `printf` and of `scanf` have in common. Each function takes its part off the front of `text`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "support/target_facts.h"

namespace prism::interpreter {

inline bool is_among(int character, std::string_view characters) {
  return character > 0 && characters.find(static_cast<char>(character)) != std::string_view::npos;
}

/// -1 if there is none. One that no `int` holds stays so.
inline int64_t take_number(std::string_view& text) {
  int64_t number = -1;
  for (; !text.empty() && is_among(text.front(), "0123456789"); text.remove_prefix(1)) {
    number = std::min<int64_t>(std::max<int64_t>(number, 0) * 10 + (text.front() - '0'), UINT32_MAX);
  }
  return number;
}

/// What a length modifier says.
struct Length {
  unsigned size = 4;     ///< Of an integer.
  bool is_long = false;  ///< `l`, which also means a wide character, and to `scanf` a double.
  bool is_long_double = false;
};

inline Length take_length(std::string_view& text, const TargetFacts& target) {
  const std::string_view letters = text.substr(0, text.find_first_not_of("hljztLq"));
  text.remove_prefix(letters.size());
  if (letters.empty()) return {};
  if (letters.front() == 'h') return {letters == "hh" ? 1U : 2U};
  if (letters == "l" || letters == "z" || letters == "t") return {target.pointer_size, letters == "l"};
  return {8, false, letters != "j"};
}

}  // namespace prism::interpreter
