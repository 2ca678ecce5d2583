#pragma once

#include <cstdint>

namespace prism::ir {

/// What the passes know of a machine. It only guides choices: any IR is right on any target.
struct TargetCosts {
  uint8_t integer_registers = 14;  ///< That the allocator may use, as is the next.
  uint8_t float_registers = 16;
  uint8_t preserved_integer_registers = 6;  ///< Across a call, as is the next.
  uint8_t preserved_float_registers = 0;
  /// The sum of each `scale` for which `base + index * scale` is an addressing mode.
  uint8_t index_scales = 1 + 2 + 4 + 8;
  bool has_select = true;  ///< Between integers, without a branch.
  bool has_float_select = false;
  bool has_multiply_high = true;     ///< Of two words.
  bool has_unaligned_access = true;  ///< Of integers, at the price of an aligned one.
};

}  // namespace prism::ir
