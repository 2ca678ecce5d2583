// The address of a Thumb function has bit 0 set, though its label does not.
#pragma once

#include "assembler/symbol_facts.h"

namespace prism::assembler {

/// Whether `target - base` is a way to form the address of a Thumb function, as position-independent code does. A word
/// that holds it is left to the linker, which adds the bit.
inline bool needs_state_bit(const SymbolFacts& target, const SymbolFacts& base) {
  return target.is_function() && target.is_odd && !base.is_function();
}

}  // namespace prism::assembler
