// Warnings about comparisons whose result is fixed, or is not the one that the numbers would give.
#pragma once

#include "frontend/sema/context.h"

namespace prism::frontend {

/// `left` and `right` are as they were written, and `comparison` is the Binary that was made of them.
void warn_about_comparison(Context& context, const Expr* left, const Expr* right, const Expr* comparison);

/// Whether an expression is a `bool`, a comparison or a logical operation.
bool is_truth_value(const Expr* expression);

/// The variable or function whose address an operand is or decays to, unless that may be null.
const Entity* never_null_entity(const Expr* operand);

}  // namespace prism::frontend
