#pragma once

#include "middle/analysis/analyses.h"
#include "middle/ir/module.h"

namespace prism::ir {

/// One walk in dominator order that folds, numbers values, forwards loads and decides branches. It removes the blocks
/// that become unreachable, and leaves dead instructions. With a module, it also reads constant data.
bool simplify(Function& function, Analyses& analyses, const Module* module = nullptr);

}  // namespace prism::ir
