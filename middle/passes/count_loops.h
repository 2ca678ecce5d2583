#pragma once

#include "middle/analysis/analyses.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// Gives an inner loop whose number of iterations is known on entry the test that is cheapest on the machine. A counter
/// that served only the old test is left dead. Needs a function without dead code.
bool count_loops(Function& function, Analyses& analyses, const PipelineOptions& options);

}  // namespace prism::ir
