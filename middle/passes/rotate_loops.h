#pragma once

#include "middle/analysis/analyses.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// Moves the test of a `while` loop to its end, with a copy in front as a guard. An iteration then takes one branch,
/// and the code ahead of the loop knows that the body runs.
bool rotate_loops(Function& function, Analyses& analyses, const PipelineOptions& options);

}  // namespace prism::ir
