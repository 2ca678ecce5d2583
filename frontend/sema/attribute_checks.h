#pragma once

#include "frontend/sema/declarators.h"

namespace prism::frontend {

/// Reports the attributes that do not suit what a declarator declares. Its type must have been derived.
void check_attributes(Context& context, const Specifiers& specifiers, DeclaratorRole role,
                      const Declarator& declarator);

/// What `copy (source)` adds to a declaration.
Attributes copied_attributes(Context& context, const Expr* source);

}  // namespace prism::frontend
