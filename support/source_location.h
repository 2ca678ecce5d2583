#pragma once

#include <compare>
#include <cstdint>

namespace prism {

/// A place in the translation unit's text, which the SourceManager turns into a file, a line and a column.
/// A default location is "nowhere" and tests false.
struct SourceLocation {
  uint32_t offset = 0;

  constexpr explicit operator bool() const { return offset != 0; }
  friend constexpr auto operator<=>(SourceLocation, SourceLocation) = default;
};

}  // namespace prism
