#pragma once

#include "middle/analysis/analyses.h"
#include "middle/ir/module.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// Moves the pure instructions and loads whose operands a loop never changes to the loop's preheader, while a register
/// is free to hold them. It finds most in rotated loops.
bool hoist_invariants(Function& function, Analyses& analyses, const PipelineOptions& options, const Module* module);

}  // namespace prism::ir
