// The parameters of a loop's header that each iteration changes by a constant.
#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

struct Counter {
  ValueId parameter;
  ValueId first;  ///< What the preheader passes.
  ValueId next;   ///< The sum that every back edge passes.
  int64_t step = 0;
};

/// The loop has a preheader.
SmallVector<Counter, 4> find_counters(const Function& function, Analyses& analyses, LoopId loop);

}  // namespace prism::ir
