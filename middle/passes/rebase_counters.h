#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

/// Makes what uses a loop's counter after its step use the new value, so that one register serves for both. Simplifying
/// would undo it.
bool rebase_counters(Function& function, Analyses& analyses);

}  // namespace prism::ir
