#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

/// On a machine of 64 bits, makes an `int` counter that is extended within its loop count in 64 bits instead.
bool widen_counters(Function& function, Analyses& analyses);

}  // namespace prism::ir
