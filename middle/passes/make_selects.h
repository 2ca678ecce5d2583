#pragma once

#include "middle/analysis/analyses.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// Replaces a branch whose two ways meet again after a few harmless instructions with selects.
bool make_selects(Function& function, Analyses& analyses, const PipelineOptions& options);

}  // namespace prism::ir
