#pragma once

#include <cstdint>

namespace prism::ir::flag {

/// Of a SymbolAddress: the function is declared `always_inline`, so that even at -O0 a caller waits for its body.
inline constexpr uint8_t AlwaysInline = 1 << 4;

}  // namespace prism::ir::flag
