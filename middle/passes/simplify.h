#pragma once

#include "middle/analysis/analyses.h"
#include "middle/ir/module.h"

namespace prism::ir {

/// Whether a load at a join may move to the one edge on which its value is not at hand.
enum class LoadMotion : uint8_t { None, ToEdges };

/// One walk in dominator order that folds, numbers values, forwards loads and decides branches. It removes the blocks
/// that become unreachable, and leaves dead instructions. With a module, it also reads constant data.
bool simplify(Function& function, Analyses& analyses, const Module* module = nullptr,
              LoadMotion motion = LoadMotion::None);

}  // namespace prism::ir
