// Constants on MIPS and PowerPC, whose instructions hold 16 bits at a time.
#pragma once

#include "support/bits.h"

namespace prism::assembler {

constexpr bool is_short(int64_t value) { return fits_signed(value, 16); }
constexpr bool is_unsigned_short(int64_t value) { return fits_unsigned(value, 16); }

/// What the high half must be, so that adding the signed low half of `value` gives `value`.
constexpr int64_t adjusted_high_half(int64_t value) {
  return static_cast<int64_t>(static_cast<uint64_t>(value) + 0x8000) >> 16;
}

}  // namespace prism::assembler
