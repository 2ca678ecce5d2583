// Warnings about operators and conversions that are valid, but probably not what was meant. The parser calls most of
// these with the operands as they were written, so that nothing which the compiler builds itself is complained of.
#pragma once

#include "frontend/sema/context.h"

namespace prism::frontend {

/// `result` is what checking the operator gave.
void warn_about_binary(Context& context, Operator op, const Expr* left, const Expr* right, const Expr* result,
                       SourceLocation location);
void warn_about_logical(Context& context, bool is_or, const Expr* left, const Expr* right, SourceLocation location);
void warn_about_complement(Context& context, const Expr* operand, SourceLocation location);

/// For a value that the operator or statement at `tester` tests against zero.
void warn_about_truth(Context& context, const Expr* value, SourceLocation tester);

/// For two operands that may be evaluated in either order.
void warn_about_order(Context& context, const Expr* first, const Expr* second, SourceLocation location);

void warn_about_cast(Context& context, const Type* type, const Expr* value, SourceLocation location);

}  // namespace prism::frontend
