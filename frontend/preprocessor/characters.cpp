#include "frontend/preprocessor/characters.h"

#include <algorithm>

namespace prism::frontend {

std::optional<char32_t> take_universal_character(std::string_view& text) {
  const size_t length = text.starts_with("\\u") ? 6 : text.starts_with("\\U") ? 10 : 0;
  if (length == 0 || text.size() < length) return std::nullopt;
  char32_t code = 0;
  for (const char digit : text.substr(2, length - 2)) {
    if (digit_value(digit) == 16) return std::nullopt;
    code = code * 16 + digit_value(digit);
  }
  text.remove_prefix(length);
  return code;
}

bool is_identifier_character(char32_t code) {
  // The ranges of C11's annex D.1.
  static constexpr std::pair<char32_t, char32_t> ranges[] = {
      {0xa8, 0xa8},     {0xaa, 0xaa},     {0xad, 0xad},     {0xaf, 0xaf},     {0xb2, 0xb5},     {0xb7, 0xba},
      {0xbc, 0xbe},     {0xc0, 0xd6},     {0xd8, 0xf6},     {0xf8, 0x167f},   {0x1681, 0x180d}, {0x180f, 0x1fff},
      {0x200b, 0x200d}, {0x202a, 0x202e}, {0x203f, 0x2040}, {0x2054, 0x2054}, {0x2060, 0x218f}, {0x2460, 0x24ff},
      {0x2776, 0x2793}, {0x2c00, 0x2dff}, {0x2e80, 0x2fff}, {0x3004, 0x3007}, {0x3021, 0x302f}, {0x3031, 0xd7ff},
      {0xf900, 0xfd3d}, {0xfd40, 0xfdcf}, {0xfdf0, 0xfe44}, {0xfe47, 0xfffd}};
  if (code >= 0x10000) return code < 0xf0000 && (code & 0xffff) <= 0xfffd;
  return std::any_of(std::begin(ranges), std::end(ranges),
                     [&](const auto& range) { return range.first <= code && code <= range.second; });
}

}  // namespace prism::frontend
