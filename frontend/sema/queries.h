// Questions about the form of a typed expression, which checks, warnings and lowering all ask.
#pragma once

#include "frontend/sema/expression.h"

namespace prism::frontend {

/// A pointer without the conversions that made it from other pointers.
inline const Expr* without_pointer_casts(const Expr* pointer) {
  while (pointer->is(ExprKind::Convert) && pointer->left->type->is_pointer()) pointer = pointer->left;
  return pointer;
}

/// The Local or Global expression whose address a pointer is, or null.
inline const Expr* named_pointee(const Expr* pointer) {
  if (!pointer->is(ExprKind::Address)) return nullptr;
  return pointer->left->is(ExprKind::Local) || pointer->left->is(ExprKind::Global) ? pointer->left : nullptr;
}

/// The function that a Call names, or null.
inline const Global* callee_of(const Expr* call) {
  const Expr* callee = call->left;
  return callee->is(ExprKind::Address) && callee->left->is(ExprKind::Global) ? callee->left->global.entity : nullptr;
}

/// The variable or function that an expression is the name of, or null.
inline const Entity* entity_of(const Expr* expression) {
  const Entity* entity = nullptr;
  if (expression->is(ExprKind::Local)) entity = expression->local;
  if (expression->is(ExprKind::Global)) entity = expression->global.entity;
  return entity && entity->name ? entity : nullptr;
}

inline bool is_register_variable(const Expr* expression) {
  return expression->is(ExprKind::Local) && expression->local->is_register;
}

inline bool is_builtin_call(const Expr* expression, Builtin builtin) {
  return expression->is(ExprKind::Builtin) && expression->builtin == builtin;
}

/// Where a member, or a part of a complex number, lies in the outermost object around it.
struct Subobject {
  const Expr* whole;
  uint64_t offset;
};

inline Subobject locate_subobject(const Expr* part) {
  uint64_t offset = 0;
  for (; part->is(ExprKind::Member) || part->is(ExprKind::ComplexPart); part = part->left) {
    if (part->is(ExprKind::Member)) offset += part->field->offset;
    if (part->is(ExprKind::ComplexPart) && part->op == Operator::Imaginary) offset += part->type->size();
  }
  return {part, offset};
}

}  // namespace prism::frontend
