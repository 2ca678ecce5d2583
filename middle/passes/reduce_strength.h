#pragma once

#include "middle/analysis/analyses.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// Gives an address that moves evenly with a loop's counter a pointer of its own, where the machine has no addressing
/// mode to compute it.
bool reduce_strength(Function& function, Analyses& analyses, const PipelineOptions& options);

}  // namespace prism::ir
