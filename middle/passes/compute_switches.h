#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

/// Replaces a switch that only picks a constant with arithmetic: a line through the constants, or a table that is
/// packed into one word.
bool compute_switches(Function& function, Analyses& analyses);

}  // namespace prism::ir
