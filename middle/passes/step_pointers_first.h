#pragma once

#include "middle/analysis/analyses.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// Where an access can step its pointer only beforehand, makes a loop carry its pointers one step behind.
bool step_pointers_first(Function& function, Analyses& analyses, const PipelineOptions& options);

}  // namespace prism::ir
