// Writing JSON.
#pragma once

#include <string>
#include <string_view>

namespace prism {

/// `text` in quotes. Bytes that are no UTF-8 become the replacement character.
std::string json_string(std::string_view text);

}  // namespace prism
