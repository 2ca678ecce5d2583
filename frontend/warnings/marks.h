// Finds what the source wrote behind a typed expression, for messages.
#pragma once

#include "frontend/sema/queries.h"
#include "support/diagnostics.h"

namespace prism::frontend {

/// Points at an expression and underlines it.
Marks marks(const Expr* expression);
/// Points at an operator and underlines its operands.
Marks marks(SourceLocation caret, const Expr* first, const Expr* second = nullptr);

/// An expression without the conversions that the compiler added.
const Expr* as_written(const Expr* expression);

std::string_view spelling_of(Operator op);

}  // namespace prism::frontend
