#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

/// Removes unreachable blocks, and the instructions and block parameters that nothing with an effect depends on.
bool eliminate_dead_code(Function& function, Analyses& analyses);

}  // namespace prism::ir
