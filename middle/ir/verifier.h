// Checks that a function is well formed: its lists, types, edges and dominance, and what opcodes.def demands.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "middle/ir/function.h"

namespace prism::ir {

struct Fault {
  std::string message;
  BlockId block;
  ValueId value;
};

/// Once the function's signature is lowered, a pointer and the integer of its width pass for each other.
std::optional<Fault> find_fault(const Function& function);

/// Makes a fault an internal error that shows the function. `stage` says what ran last.
void verify(const Function& function, std::string_view stage);

}  // namespace prism::ir
