#include "support/json.h"

#include "support/text.h"
#include "support/unicode.h"

namespace prism {

std::string json_string(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string quoted = "\"";
  while (!text.empty()) {
    const char32_t code = take_utf8(text).value_or(U'\ufffd');
    if (code < ' ' || code == '"' || code == '\\') {
      append(quoted, "\\u00", digits[code / 16], digits[code % 16]);
    } else {
      append_utf8(quoted, code);
    }
  }
  return quoted + '"';
}

}  // namespace prism
