// Turning an expression into a value, and a value into another type.
#pragma once

#include "frontend/sema/context.h"

namespace prism::frontend {

/// An operand as it is used for its value: arrays and functions decay. Its type may keep qualifiers.
Expr* value_of(Context& context, Expr* operand);

/// A value with the integer promotions applied.
Expr* promote(Context& context, Expr* operand);
/// A value as it is passed where no prototype says how.
Expr* promote_argument(Context& context, Expr* operand);

/// Converts a value, folding constants. The conversion must be one that a cast allows.
Expr* convert(Context& context, Expr* value, const Type* type);
/// The same, but the result is never an lvalue or a bit-field.
Expr* convert_to_rvalue(Context& context, Expr* value, const Type* type);

/// Where a conversion as if by assignment happens, for messages.
struct AssignmentSite {
  enum class Kind : uint8_t { Assignment, Initialization, Return, Argument };
  Kind kind;
  SourceLocation location;
  unsigned argument = 0;  ///< From 1.
  const Identifier* callee = nullptr;
};

Expr* convert_as_if_assigned(Context& context, Expr* operand, const Type* type, const AssignmentSite& site);
Expr* check_cast(Context& context, const Type* type, Expr* operand, SourceLocation location);
/// A scalar that is tested against zero.
Expr* check_condition(Context& context, Expr* operand);

bool is_null_pointer_constant(const Expr* value);
/// The bit-field whose value an expression has, or null.
const Field* bit_field_of(const Expr* value);

/// The address of an lvalue, a function, or an aggregate value, as a pointer of the given type.
Expr* address_of(Context& context, Expr* object, const Type* pointer, SourceLocation location);

}  // namespace prism::frontend
