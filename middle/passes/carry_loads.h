#pragma once

#include "middle/analysis/analyses.h"
#include "middle/ir/module.h"

namespace prism::ir {

/// Where a loop loads and stores one fixed place that nothing else in it writes, loads the place once before the loop
/// and carries its value from each store to the loads. The stores stay.
bool carry_loads(Function& function, Analyses& analyses, const Module* module);

}  // namespace prism::ir
