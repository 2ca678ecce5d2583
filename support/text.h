// Building strings from parts.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace prism {

// Another type joins in by declaring its own `append_text` beside itself.
inline void append_text(std::string& out, std::string_view text) { out += text; }

template <std::integral Number>
void append_text(std::string& out, Number number) {
  if constexpr (std::same_as<Number, char>) {
    out += number;
  } else {
    out += std::to_string(number);
  }
}

template <class... Parts>
void append(std::string& out, const Parts&... parts) {
  (append_text(out, parts), ...);
}

/// `concat("takes ", 2, " arguments")`
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string out;
  append(out, parts...);
  return out;
}

}  // namespace prism
