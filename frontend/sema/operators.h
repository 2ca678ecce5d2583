// C's operators: their constraints, the types of their results, and the folding of constant operands.
#pragma once

#include "frontend/sema/context.h"

namespace prism::frontend {

/// `location` is that of the operator.
Expr* check_binary(Context& context, Operator op, Expr* left, Expr* right, SourceLocation location);
/// LogicalAnd or LogicalOr.
Expr* check_logical(Context& context, ExprKind kind, Expr* left, Expr* right, SourceLocation location);
Expr* check_comma(Context& context, Expr* left, Expr* right, SourceLocation location);
/// `left` is null in `a ?: b`.
Expr* check_conditional(Context& context, Expr* condition, Expr* left, Expr* right, SourceLocation location);

Expr* check_plus(Context& context, Expr* operand, SourceLocation location);
Expr* check_negation(Context& context, Expr* operand, SourceLocation location);
Expr* check_complement(Context& context, Expr* operand, SourceLocation location);
Expr* check_not(Context& context, Expr* operand, SourceLocation location);

Expr* check_assignment(Context& context, Expr* target, Expr* value, SourceLocation location);
Expr* check_compound_assignment(Context& context, Operator op, Expr* target, Expr* value, SourceLocation location);
/// `op` is Add or Subtract.
Expr* check_increment(Context& context, Operator op, bool is_postfix, Expr* target, SourceLocation location);
/// Reports unless `target` may be stored to. `action` completes "... of read-only variable".
bool check_modifiable(Context& context, const Expr* target, std::string_view action, SourceLocation location);

/// Whether an operand that is not evaluated may stand in a constant expression, as `1 / 0` may.
bool is_made_of_numbers(const Expr* operand);

/// Evaluates `effects`, which may be null, and then gives `value`.
Expr* sequence(Context& context, Expr* effects, Expr* value);
/// Stores a value in a new temporary. The store is added to `effects`, and the result may be read again and again.
Expr* keep_value(Context& context, Expr* value, Expr*& effects);

/// The name of the function in libgcc that multiplies or divides complex numbers with parts of this format.
std::string_view complex_helper_name(Operator op, FloatFormat format);

}  // namespace prism::frontend
