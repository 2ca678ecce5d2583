// About how many machine instructions some IR becomes. Every limit on copying code counts in this unit.
#pragma once

#include "middle/ir/function.h"

namespace prism::ir {

uint32_t code_size(const Function& function, ValueId value);
/// Stops counting once the size is above `limit`.
uint32_t code_size(const Function& function, BlockId block, uint32_t limit = UINT32_MAX);
uint32_t code_size(const Function& function);

}  // namespace prism::ir
