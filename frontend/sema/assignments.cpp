// The operators that store, choose or sequence: assignments, increments, `?:` and the comma.
#include "frontend/sema/conversions.h"
#include "frontend/sema/fold.h"
#include "frontend/sema/operators.h"
#include "frontend/sema/type_relations.h"
#include "frontend/warnings/expressions.h"
#include "frontend/warnings/marks.h"

namespace prism::frontend {
namespace {

void report_read_only(Context& context, const Expr* target, std::string_view action, SourceLocation location) {
  if (target->is(ExprKind::Local)) {
    context.error(marks(location, target), action, " of read-only ",
                  target->local->is_parameter ? "parameter '" : "variable '", target->local->name, "'");
  } else if (target->is(ExprKind::Global) && target->global.entity->name) {
    context.error(marks(location, target), action, " of read-only variable '", target->global.entity->name, "'");
  } else if (target->is(ExprKind::Member)) {
    context.error(marks(location, target), action, " of read-only member '", target->field->name, "'");
  } else {
    context.error(marks(location, target), action, " of read-only location");
  }
}

Expr* modify(Context& context, ExprKind kind, Operator op, Expr* target, Expr* value, SourceLocation location) {
  Expr* result = check_binary(context, op, target, value, location);
  if (result->is_error()) return result;
  const Type* type = target->type;
  const bool is_valid = type->is_pointer()  ? result->type->is_pointer()
                        : type->is_vector() ? result->type->is_vector()
                                            : result->type->is_arithmetic();
  if (!is_valid) {
    return context.invalid(location, "invalid operands to compound assignment (have '", type, "' and '", value->type,
                           "')");
  }
  Expr* made = context.make(kind, type->unqualified, location, target, result);
  made->has_effects = true;
  return made;
}

const Type* common_pointer_type(Context& context, const Expr* left, const Expr* right, SourceLocation location) {
  if (is_null_pointer_constant(right) && left->type->is_pointer()) return left->type->unqualified;
  if (is_null_pointer_constant(left) && right->type->is_pointer()) return right->type->unqualified;
  if (!left->type->is_pointer() || !right->type->is_pointer()) {
    if (left->type->is_pointer() ? !right->type->is_integer() : !right->type->is_pointer() || !left->type->is_integer())
      return nullptr;
    context.warning(Warning::Constraint, marks(location, left, right),
                    "pointer/integer type mismatch in conditional expression");
    return (left->type->is_pointer() ? left : right)->type->unqualified;
  }
  TypeTable& types = context.types;
  const Type* first = left->type->element;
  const Type* second = right->type->element;
  const Qualifiers qualifiers = first->qualifiers | second->qualifiers;
  if (are_compatible_unqualified(first, second)) {
    return types.pointer_to(types.qualified(composite_type(types, first, second), qualifiers));
  }
  if (!first->is_void() && !second->is_void()) {
    context.warning(Warning::Constraint, marks(location, left, right),
                    "pointer type mismatch in conditional expression");
    return types.void_pointer();
  }
  if (first->is_function() || second->is_function())
    context.extension(location, "ISO C forbids conditional expr between 'void *' and function pointer");
  return types.pointer_to(types.qualified(types.void_type(), qualifiers & ~qualifier::is_atomic));
}

/// The type of `?:` with these promoted operands, or null.
const Type* common_type(Context& context, const Expr* left, const Expr* right, SourceLocation location) {
  const Type* first = left->type->unqualified;
  const Type* second = right->type->unqualified;
  if (first->plain == second->plain) return first;
  if (first->is_real() && second->is_real()) return common_real_type(context.types, first, second);
  if (first->is_arithmetic() && second->is_arithmetic()) {
    return context.types.complex_of(common_real_type(context.types, first->is_complex() ? first->element : first,
                                                     second->is_complex() ? second->element : second));
  }
  if (first->is_void() || second->is_void()) {
    context.extension(location, "ISO C forbids conditional expr with only one void side");
    return context.types.void_type();
  }
  return common_pointer_type(context, left, right, location);
}

}  // namespace

bool check_modifiable(Context& context, const Expr* target, std::string_view action, SourceLocation location) {
  const Type* type = target->type;
  if (type->is_error()) return false;
  if (!target->is_lvalue) {
    context.error(marks(location, target), "lvalue required as operand of ", action);
  } else if (type->is_array()) {
    context.error(marks(location, target), action, " to expression with array type");
  } else if (!type->is_complete()) {
    context.error(location, "invalid use of incomplete type '", type, "'");
  } else if (type->is_const() || (type->tag && type->tag->has_const_member)) {
    report_read_only(context, target, action, location);
  } else {
    return true;
  }
  return false;
}

Expr* check_assignment(Context& context, Expr* target, Expr* value, SourceLocation location) {
  if (!check_modifiable(context, target, "assignment", location)) return context.error_expr(location);
  if (target->has_effects || value->has_effects) warn_about_order(context, target, value, location);
  if (target->type->is_atomic()) value_of(context, target);
  value = convert_as_if_assigned(context, value, target->type, {AssignmentSite::Kind::Assignment, location});
  if (value->is_error()) return value;
  Expr* made = context.make(ExprKind::Assign, target->type->unqualified, location, target, value);
  made->has_effects = true;
  return made;
}

Expr* check_compound_assignment(Context& context, Operator op, Expr* target, Expr* value, SourceLocation location) {
  if (!check_modifiable(context, target, "assignment", location)) return context.error_expr(location);
  return modify(context, ExprKind::Modify, op, target, value, location);
}

Expr* check_increment(Context& context, Operator op, bool is_postfix, Expr* target, SourceLocation location) {
  const std::string_view action = op == Operator::Add ? "increment" : "decrement";
  if (!check_modifiable(context, target, action, location)) return context.error_expr(location);
  if (!target->type->is_scalar() && !target->type->is_vector())
    return context.invalid(location, "wrong type argument to ", action);
  if (target->type->is_complex()) context.extension(location, "ISO C does not support '++' and '--' on complex types");
  Expr* one = context.make_integer(context.types.int_type(), 1, location);
  return modify(context, is_postfix ? ExprKind::PostModify : ExprKind::Modify, op, target, one, location);
}

Expr* check_conditional(Context& context, Expr* condition, Expr* left, Expr* right, SourceLocation location) {
  if (!left) {
    context.extension(location, "ISO C forbids omitting the middle term of a '?:' expression");
    condition = promote(context, condition);
  }
  condition = check_condition(context, condition);
  Expr* first = left ? promote(context, left) : condition;
  right = promote(context, right);
  if (condition->is_error() || first->is_error() || right->is_error()) return context.error_expr(location);
  const Type* type = common_type(context, first, right, location);
  if (!type)
    return context.invalid(marks(location, first, right), "type mismatch in conditional expression ('", first->type,
                           "' and '", right->type, "')");
  if (condition->is_number()) {
    Expr* chosen = convert_to_rvalue(context, is_nonzero(condition->bits, condition->type) ? first : right, type);
    chosen->is_loose_constant |=
        condition->is_loose_constant || !is_made_of_numbers(first) || !is_made_of_numbers(right);
    return chosen;
  }
  Expr* made = context.make(ExprKind::Conditional, type, location, left ? convert(context, first, type) : nullptr,
                            convert(context, right, type));
  made->condition = condition;
  made->has_effects |= condition->has_effects;
  return made;
}

Expr* check_comma(Context& context, Expr* left, Expr* right, SourceLocation location) {
  left = value_of(context, left);
  right = value_of(context, right);
  if (left->is_error() || right->is_error()) return context.error_expr(location);
  return context.make(ExprKind::Comma, right->type->unqualified, location, left, right);
}

bool is_made_of_numbers(const Expr* operand) {
  for (; operand->kind >= ExprKind::Convert && operand->kind <= ExprKind::Comma; operand = operand->left) {
    if (operand->right && !is_made_of_numbers(operand->right)) return false;
  }
  return operand->is_number() || (operand->is(ExprKind::Builtin) && !operand->has_effects);
}

Expr* sequence(Context& context, Expr* effects, Expr* value) {
  if (!effects || !value) return value ? value : effects;
  if (!value->is_lvalue)
    return context.make(ExprKind::Comma, value->type->unqualified, value->location, effects, value);
  return check_comma(context, effects, value, value->location);
}

Expr* keep_value(Context& context, Expr* value, Expr*& effects) {
  if (value->is_number() || value->is_error()) return value;
  Expr* temporary =
      context.refer_to(context.make_local(nullptr, value->type->unqualified, value->location), value->location);
  Expr* store = context.make(ExprKind::Assign, temporary->type, value->location, temporary, value);
  store->has_effects = value->has_effects;
  effects = sequence(context, effects, store);
  return temporary;
}

}  // namespace prism::frontend
