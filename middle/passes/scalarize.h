#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

/// Turns the local slots whose address does not escape into SSA values, one for each piece that is accessed.
/// Returns whether anything changed, as every pass does.
bool scalarize(Function& function, Analyses& analyses);

}  // namespace prism::ir
