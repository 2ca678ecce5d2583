// Lists that are written as one string, and the numbers in them.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace prism {

/// The parts of `text` between separators. An empty text has none.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    parts.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(text.size(), parts.back().size() + 1));
  }
  return parts;
}

inline std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

/// The decimal number at the start of the text, or 0.
inline uint64_t leading_number(std::string_view text) {
  uint64_t number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return number;
}

/// Whether `word` is among the space-separated `words`. One that ends in '*' matches any ending.
constexpr bool is_listed(std::string_view words, std::string_view word) {
  while (!words.empty()) {
    const std::string_view pattern = words.substr(0, words.find(' '));
    if (pattern.ends_with('*') ? word.starts_with(pattern.substr(0, pattern.size() - 1)) : word == pattern) return true;
    words.remove_prefix(std::min(words.size(), pattern.size() + 1));
  }
  return false;
}

}  // namespace prism
