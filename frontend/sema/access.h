// Expressions that name or measure objects: identifiers, members, subscripts, `*`, `&`, `sizeof` and `_Alignof`.
#pragma once

#include "frontend/sema/context.h"

namespace prism::frontend {

/// An undeclared name that `is_called` declares a function.
Expr* check_identifier(Context& context, Identifier* name, SourceLocation location, bool is_called);
Expr* check_member(Context& context, Expr* operand, Identifier* name, bool is_arrow, SourceLocation location);
Expr* check_subscript(Context& context, Expr* base, Expr* index, SourceLocation location);
Expr* check_dereference(Context& context, Expr* operand, SourceLocation location);
Expr* check_address(Context& context, Expr* operand, SourceLocation location);
/// `part` is Real or Imaginary.
Expr* check_complex_part(Context& context, Operator part, Expr* operand, SourceLocation location);

/// The size of a complete type, as a size_t; for a variable-length array, the product that computes it.
Expr* size_of(Context& context, const Type* type, SourceLocation location);
Expr* check_size_of_type(Context& context, const Type* type, SourceLocation location);
Expr* check_size_of_value(Context& context, Expr* operand, SourceLocation location);
Expr* check_alignment_of_type(Context& context, const Type* type, bool is_preferred, SourceLocation location);
Expr* check_alignment_of_value(Context& context, const Expr* operand, SourceLocation location);

/// The member of a complete record that is called `name`, or the anonymous one that holds it; null if there is none.
const Field* find_member(const Context& context, const Type* record, const Identifier* name);

/// Binds a name that has had its error, so that its uses cause no more.
void declare_placeholder(Context& context, Identifier* name, SourceLocation location);

/// Reports the use of something deprecated or unavailable.
void check_availability(Context& context, const Entity& entity, SourceLocation location);

}  // namespace prism::frontend
