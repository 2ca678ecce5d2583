#pragma once

#include "backends/codegen/select/selector.h"

namespace prism::codegen {

/// Emits the Generic::Assembly for an `asm` statement, with the copies that put its operands where their constraints
/// say. Reports a statement that cannot be compiled.
void select_assembly(Selector& selector, Walk& walk, ValueId statement, Diagnostics& diagnostics);

}  // namespace prism::codegen
