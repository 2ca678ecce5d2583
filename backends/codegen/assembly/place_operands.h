#pragma once

#include "backends/codegen/target.h"

namespace prism::codegen {

/// Leaves each operand of the function's `asm` statements with one code or one matching number as its constraint, and
/// with a value that suits it. Throws a CodeError.
void place_operands(ir::Function& function, const Target& target);

}  // namespace prism::codegen
