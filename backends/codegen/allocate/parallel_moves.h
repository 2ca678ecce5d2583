// Puts moves between registers that happen as if at once into an order in which they can happen one by one.
//
// A move may go as soon as no other still needs what its target holds. If none can, the rest are cycles, and one value
// goes through memory:
//
//     r1 <- r2, r2 <- r1, r3 <- r1        copy r3 <- r1;  save r2;  copy r2 <- r1;  restore r1
#pragma once

#include <cstdint>
#include <span>

#include "assembler/register_set.h"
#include "support/small_vector.h"

namespace prism::codegen {

/// By the units of its registers, since registers may overlap. No two moves write the same unit.
struct ParallelMove {
  assembler::RegisterSet to, from;
};

struct MoveStep {
  enum class Kind : uint8_t { Copy, Save, Restore };
  Kind kind;
  uint32_t move;  ///< Its index.
};

SmallVector<MoveStep, 8> order_moves(std::span<const ParallelMove> moves);

}  // namespace prism::codegen
