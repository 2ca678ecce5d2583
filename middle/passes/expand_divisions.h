#pragma once

#include "middle/ir/function.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// Turns division by a constant, and its remainder, into multiplications and shifts.
bool expand_divisions(Function& function, const PipelineOptions& options);

}  // namespace prism::ir
