// Classes of source characters.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace prism::frontend {

constexpr bool is_digit(char character) { return character >= '0' && character <= '9'; }

/// 0 to 15 for a hexadecimal digit, and 16 for anything else.
constexpr unsigned digit_value(char character) {
  if (is_digit(character)) return character - '0';
  const char lower = static_cast<char>(character | 0x20);
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16;
}

/// A set of bytes that takes one load to test.
class CharacterSet {
 public:
  constexpr explicit CharacterSet(std::string_view members) {
    for (const char member : members) has_[static_cast<uint8_t>(member)] = true;
  }
  constexpr bool contains(char character) const { return has_[static_cast<uint8_t>(character)]; }

 private:
  std::array<bool, 256> has_{};
};

inline constexpr CharacterSet word_characters("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$");

/// If `text` starts with a whole `\uXXXX` or `\UXXXXXXXX`, removes it and gives its value.
std::optional<char32_t> take_universal_character(std::string_view& text);

/// Whether a character beyond ASCII may stand in an identifier.
bool is_identifier_character(char32_t code);

}  // namespace prism::frontend
