// Turns the body of one function into IR.
#pragma once

#include <memory>

#include "frontend/llvm/unit.h"

namespace prism::llvm {

/// The result has passed the verifier.
std::unique_ptr<ir::Function> read_function(Unit& unit, Global& global);

}  // namespace prism::llvm
