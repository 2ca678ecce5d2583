#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

/// What even -O0 needs: computes what depends on constants alone, and removes the code that this leaves unreachable,
/// which may name symbols that do not exist.
bool fold_constants(Function& function, Analyses& analyses);

/// The constant that a pure instruction gives for operands that are constant or undefined, if folding loses nothing.
ValueId fold_constant(Function& function, const Instruction& instruction);

}  // namespace prism::ir
