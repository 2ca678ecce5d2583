#include "support/unicode.h"

#include <boost/nowide/utf/utf.hpp>
#include <iterator>

namespace prism {

using Utf8 = boost::nowide::utf::utf_traits<char>;

std::optional<char32_t> take_utf8(std::string_view& text) {
  const auto* rest = text.begin();
  const char32_t code = Utf8::decode(rest, text.end());
  const bool is_valid = boost::nowide::utf::is_valid_codepoint(code);
  text.remove_prefix(is_valid ? rest - text.begin() : 1);
  return is_valid ? std::optional(code) : std::nullopt;
}

void append_utf8(std::string& out, char32_t code) { Utf8::encode(code, std::back_inserter(out)); }

}  // namespace prism
