// Rewrites a function, after ABI expansion, into what a target's selector has rules for. Afterwards:
//  - There is no `ptr`: addresses are integers of a word, `ptr_add` is `add`, and the pointer casts are gone.
//  - Every operation is legal and has a type with registers. Some pure instructions may be unused.
//  - A constant stands on the right of a commutative operation or a comparison.
//  - The condition of every Branch and Select is a Compare or a FloatCompare, perhaps of another block.
//  - A Switch is a jump table: its operand is a word from 0 to N - 1, and its cases cover that range. Nothing takes
//    its default edge unless a case names it.
//  - No slot or StackAllocate needs more alignment than the stack has, and a StackAllocate's size is a multiple of it.
//  - There is no MemoryCopy, MemoryMove, MemorySet, LifetimeStart or LifetimeEnd, and no unreachable block.
//  - A debug record of a value that was split has become one record for each piece.
#pragma once

#include "backends/codegen/abi/calling_convention.h"
#include "backends/codegen/legalize/helpers.h"
#include "backends/codegen/legalize/legality.h"
#include "middle/ir/function.h"

namespace prism::codegen {

void legalize(ir::Function& function, const Legality& legality, const CallingConvention& convention,
              const Helpers& helpers, bool optimizes_size = false);

}  // namespace prism::codegen
