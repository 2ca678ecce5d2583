#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

/// Makes one unsigned comparison of two branches on one value, as in `c >= '0' && c <= '9'` or `k == 3 || k == 4`.
bool merge_range_tests(Function& function, Analyses& analyses);

}  // namespace prism::ir
