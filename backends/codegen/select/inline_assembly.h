#pragma once

#include "backends/codegen/select/selector.h"

namespace prism::codegen {

/// Emits the Generic::Assembly for an `asm` statement whose operands are placed, with the copies that put them in
/// their registers and take them out. Throws a CodeError.
void select_assembly(Selector& selector, Walk& walk, ValueId statement);

}  // namespace prism::codegen
