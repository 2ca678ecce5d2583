// Jump tables, which lie in the code.
//
// Thumb's `tbb` and `tbh` read a distance of one or two bytes, and jump only forwards; a target that lies behind is
// reached through a branch after the table. A table whose targets may be too far for that, and any in A32, is a row
// of branches into which the index is added to the program counter.
//
// Thumb-1 reads such distances with plain instructions, and has whole words in place of branches.
#pragma once

#include "backends/arm/target.h"

namespace prism::arm {

/// Gives each `switch_table` of a finished Thumb function the smallest entries that are sure to reach.
void choose_table_forms(MachineFunction& function);

void encode_switch(MachineFunction& function, Operands operands);

}  // namespace prism::arm
