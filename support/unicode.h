// UTF-8, one character at a time.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace prism {

/// Removes the first character from `text`, which is not empty. Where that is no valid UTF-8, removes one byte and
/// gives nothing.
std::optional<char32_t> take_utf8(std::string_view& text);

void append_utf8(std::string& out, char32_t code);

}  // namespace prism
