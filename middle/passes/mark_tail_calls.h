#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

/// Gives flag::Tail to each call that only a return of its result follows, if no callee can see into the frame.
bool mark_tail_calls(Function& function, Analyses& analyses);

}  // namespace prism::ir
