#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

/// Moves an instruction down into the one branch that needs it, and a counter's step below the uses of its old value,
/// so that the two can share a register.
bool sink_instructions(Function& function, Analyses& analyses);

}  // namespace prism::ir
