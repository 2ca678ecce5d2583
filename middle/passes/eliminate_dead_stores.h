#pragma once

#include "middle/ir/function.h"
#include "middle/ir/module.h"

namespace prism::ir {

/// Removes the stores that their block overwrites before anything reads them, and the slots that are never read.
bool eliminate_dead_stores(Function& function, const Module* module);

}  // namespace prism::ir
