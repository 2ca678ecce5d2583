#pragma once

#include "middle/analysis/summary.h"

namespace prism::ir {

/// Puts a copy of the callee's body in the place of a call that fits its signature. Leaves operands to be resolved.
void inline_call(Function& function, ValueId call, const Summary& callee);

}  // namespace prism::ir
