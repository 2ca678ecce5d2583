#pragma once

#include "frontend/sema/context.h"

namespace prism::frontend {

/// Takes an expression whose value is not used. If it is a call of the printf family with nothing to format, gives a
/// call of a simpler function, as in `printf("hello\n")` to `puts("hello")`; else gives the expression.
///
/// Besides being faster, that keeps the whole of printf out of an image that has no other use for it.
Expr* simplify_output_call(Context& context, Expr* discarded);

}  // namespace prism::frontend
