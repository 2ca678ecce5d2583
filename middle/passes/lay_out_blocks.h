#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

/// Estimates each block's frequency and loop depth, and orders the blocks: likely edges fall through, loops are
/// contiguous, and cold blocks come last. It changes no instruction, so it also takes legalized code.
bool lay_out_blocks(Function& function, Analyses& analyses);

}  // namespace prism::ir
