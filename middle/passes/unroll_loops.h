#pragma once

#include "middle/analysis/analyses.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// Replaces a small rotated loop with a copy of its body for each of its few iterations. Simplifying removes the tests.
bool unroll_loops(Function& function, Analyses& analyses, const PipelineOptions& options);

}  // namespace prism::ir
