#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

/// Lets edges skip empty blocks, turns choices that choose nothing into jumps, and joins straight lines of blocks.
bool clean_up_branches(Function& function, Analyses& analyses);

}  // namespace prism::ir
