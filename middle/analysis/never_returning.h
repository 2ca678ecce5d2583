// Which functions never return. A summary says so too, but not within a cycle of calls, and the functions that raise a
// program's errors mostly lie in one.
#pragma once

#include <span>
#include <vector>

#include "middle/ir/function.h"
#include "middle/ir/module.h"

namespace prism::ir {

/// What one function's body says by itself.
struct Returning {
  const Function* function = nullptr;
  bool has_return = true;
  SmallVector<SymbolId, 2> last_callees;  ///< Those that the block of its only return calls.
};

/// Reads no symbol.
Returning find_returning(const Function& function);

IdVector<SymbolId, bool> find_never_returning(const Module& module, std::span<const Returning> functions);

}  // namespace prism::ir
