// How control comes to each block of finished code, where blocks fall through and predecessors are no longer kept.
#pragma once

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

struct Entries {
  uint32_t jumps = 0;  ///< A table, a computed goto and the function's caller each count as more than one.
  bool is_fallen_into = false;

  bool is_only_fallen_into() const { return jumps == 0; }
  bool has_only_one_jump() const { return jumps == 1 && !is_fallen_into; }
};

IdVector<MachineBlockId, Entries> find_entries(const MachineFunction& function);

/// The block that a branch goes to, if it names one.
MachineBlockId branch_target(const MachineFunction& function, const Instruction& instruction);

}  // namespace prism::codegen
