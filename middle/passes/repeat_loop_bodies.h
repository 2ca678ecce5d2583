#pragma once

#include "middle/analysis/analyses.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// Puts a loop that does four iterations for each test ahead of a small counted loop, which is left the last few.
bool repeat_loop_bodies(Function& function, Analyses& analyses, const PipelineOptions& options);

}  // namespace prism::ir
