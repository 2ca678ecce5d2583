// Adding a constant of any size to a register, with no other register to hold it.
#pragma once

#include "backends/arm/target.h"

namespace prism::arm {

/// Whether a load or a store takes this offset from this base.
bool takes_offset(const MachineFunction& function, RowId row, RegisterId base, int64_t offset);

/// One instruction's share of a constant.
struct Addition {
  RowId row;
  int64_t operand;
  int64_t amount;  ///< What it adds: the operand, or its negative.
};

/// The first of at most four additions that make up `amount`. Each is as aligned as the whole. In Thumb-1 they are
/// for the stack pointer, and may be more.
Addition first_addition(const Machine& machine, int64_t amount);

/// Leaves the flags alone.
void emit_addition(MachineBuilder& out, Operand to, Operand from, int64_t amount);

}  // namespace prism::arm
