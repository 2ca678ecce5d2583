#pragma once

#include <cstdint>

namespace prism::ir {

/// The cheapest way to end a loop whose number of iterations is known on entry.
enum class LoopEnd : uint8_t {
  CountDown,      ///< A step down to zero, which needs no comparison.
  Equality,       ///< A branch that itself compares any counter with its last value.
  CountRegister,  ///< A branch that itself counts down, in a register that calls destroy.
};

/// When a load or a store can also add a constant to its pointer.
enum class PointerStep : uint8_t { Apart, Before, BeforeOrAfter };

/// What the passes know of a machine. It only guides choices: any IR is right on any target.
struct TargetCosts {
  uint8_t integer_registers = 14;  ///< That the allocator may use, as is the next.
  uint8_t float_registers = 16;
  uint8_t preserved_integer_registers = 6;  ///< Across a call, as is the next.
  uint8_t preserved_float_registers = 0;
  /// The sum of each `scale` for which `base + index * scale` is an addressing mode.
  uint8_t index_scales = 1 + 2 + 4 + 8;
  bool has_index_with_offset = false;  ///< Whether such a mode can add a constant too.
  PointerStep pointer_step = PointerStep::Apart;
  LoopEnd loop_end = LoopEnd::CountDown;
  bool has_select = true;  ///< Between integers, without a branch.
  bool has_float_select = false;
  bool has_multiply_high = true;     ///< Of two words.
  bool has_unaligned_access = true;  ///< Of integers, at the price of an aligned one.
};

}  // namespace prism::ir
