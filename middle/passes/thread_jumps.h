#pragma once

#include "middle/analysis/analyses.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// Where the edge into a small block already settles the block's branch, leads that edge to a copy without the branch.
bool thread_jumps(Function& function, Analyses& analyses, const PipelineOptions& options);

}  // namespace prism::ir
