// The syntax of the operations that compute a value from their operands alone. Each is both an instruction,
// `add i32 %x, 1`, and a constant expression, `add (i32 ptrtoint (ptr @x to i32), i32 1)`.
#pragma once

#include <optional>

#include "frontend/llvm/body.h"

namespace prism::llvm {

/// Gives nothing unless the lexer stands at the name of such an operation. A constant never ends the block.
std::optional<Value> accept_expression(Body& body, bool is_constant);

}  // namespace prism::llvm
