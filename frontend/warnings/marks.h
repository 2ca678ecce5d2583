// Finds what the source wrote behind a typed expression, for messages.
#pragma once

#include "frontend/sema/expression.h"
#include "support/diagnostics.h"

namespace prism::frontend {

/// Points at an expression and underlines it.
Marks marks(const Expr* expression);
/// Points at an operator and underlines its operands.
Marks marks(SourceLocation caret, const Expr* first, const Expr* second = nullptr);

/// An expression without the conversions that the compiler added.
const Expr* as_written(const Expr* expression);
/// The same, also without casts between pointers.
const Expr* without_pointer_casts(const Expr* pointer);

std::string_view spelling_of(Operator op);

/// The function that a Call names, or null.
const Global* callee_of(const Expr* call);
/// The variable or function that an expression is the name of, or null.
const Entity* entity_of(const Expr* expression);

}  // namespace prism::frontend
