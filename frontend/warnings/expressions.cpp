#include "frontend/warnings/expressions.h"

#include <optional>

#include "frontend/sema/type_names.h"
#include "frontend/sema/type_relations.h"
#include "frontend/warnings/comparisons.h"
#include "frontend/warnings/marks.h"

namespace prism::frontend {
namespace {

/// How far down an operand is searched for a variable.
constexpr unsigned deepest_search = 6;

/// The operator at the top of an operand that has no parentheses.
std::optional<Operator> bare_operator(const Expr* operand) {
  const bool is_binary = operand->is(ExprKind::Binary) || (operand->is_number() && operand->left && operand->right);
  return is_binary && !operand->is_parenthesized ? std::optional(operand->op) : std::nullopt;
}

/// Whether readers often take `outer` to bind more tightly than `inner`.
bool has_surprising_precedence(Operator outer, Operator inner) {
  const bool adds = inner == Operator::Add || inner == Operator::Subtract;
  if (is_shift(outer)) return adds;
  if (is_comparison(outer)) return is_comparison(inner);
  if (outer < Operator::And) return false;
  return adds || is_comparison(inner) || (inner >= Operator::And && inner != outer);
}

void check_precedence(Context& context, Operator op, const Expr* operand, SourceLocation location) {
  const std::optional<Operator> inner = bare_operator(operand);
  if (!inner || !has_surprising_precedence(op, *inner) || operand->type->is_vector()) return;
  if (op >= Operator::Less) {
    context.warning(Warning::Parentheses, marks(location, operand),
                    "comparisons like 'X<=Y<=Z' do not have their mathematical meaning");
  } else {
    context.warning(Warning::Parentheses, marks(location, operand), "suggest parentheses around '", spelling_of(*inner),
                    "' in operand of '", spelling_of(op), "'");
  }
}

/// `!a == b` and `!a & b` negate `a` alone.
void check_negated_operand(Context& context, Operator op, const Expr* left, const Expr* right,
                           SourceLocation location) {
  if (left->is_parenthesized || is_truth_value(left->left) || is_truth_value(right)) return;
  if (right->is_number() && right->bits <= 1) return;
  if (right->is(ExprKind::Binary) && is_truth_value(as_written(right->left))) return;
  if (is_comparison(op)) {
    context.warning(Warning::LogicalNotParentheses, marks(location, left),
                    "logical not is only applied to the left hand side of comparison");
  } else if (op == Operator::And && right->is_number()) {
    context.warning(Warning::Parentheses, marks(location, left),
                    "suggest parentheses around operand of '!' or change '&' to '&&' or '!' to '~'");
  }
}

const Expr* measured_operand(const Expr* size) {
  return size->is(ExprKind::Integer) && size->op == Operator::SizeOf ? size->left : nullptr;
}

void check_element_count(Context& context, const Expr* left, const Expr* right, SourceLocation location) {
  const Expr* whole = measured_operand(left);
  const Expr* part = measured_operand(right);
  if (!whole || !part || !whole->type->is_pointer() || !are_compatible(whole->type->element, part->type)) return;
  if (whole->is(ExprKind::Local) && whole->local->was_array) return;
  context.warning(Warning::SizeofPointerDiv, marks(location, left, right), "division 'sizeof (", whole->type,
                  ") / sizeof (", part->type, ")' does not compute the number of array elements");
}

bool is_store(const Expr* expression) {
  return expression->kind >= ExprKind::Assign && expression->kind <= ExprKind::PostModify;
}

/// Whether `matches` holds anywhere in an operand, short of what has sequence points of its own.
template <class Predicate>
bool any_unsequenced(const Expr* operand, const Predicate& matches, unsigned depth = 0) {
  if (!operand || depth > deepest_search) return false;
  if (matches(operand)) return true;
  const bool has_operands = operand->kind >= ExprKind::Dereference && operand->kind <= ExprKind::Binary;
  if (!has_operands || operand->is(ExprKind::Address)) return false;
  return any_unsequenced(operand->left, matches, depth + 1) || any_unsequenced(operand->right, matches, depth + 1);
}

/// A variable that `writer` changes and `other` uses, or null.
const Entity* find_race(const Expr* writer, const Expr* other) {
  const Entity* changed = nullptr;
  const auto uses_it = [&](const Expr* node) { return entity_of(is_store(node) ? node->left : node) == changed; };
  const auto races = [&](const Expr* node) {
    changed = is_store(node) ? entity_of(node->left) : nullptr;
    return changed && any_unsequenced(other, uses_it);
  };
  return writer->has_effects && any_unsequenced(writer, races) ? changed : nullptr;
}

}  // namespace

void warn_about_binary(Context& context, Operator op, const Expr* left, const Expr* right, const Expr* result,
                       SourceLocation location) {
  if (result->is_error()) return;
  if (context.may_warn(Warning::Parentheses)) {
    check_precedence(context, op, left, location);
    check_precedence(context, op, right, location);
  }
  if (left->is(ExprKind::Not)) check_negated_operand(context, op, left, right, location);
  if (context.dead_depth) return;
  if (op == Operator::Divide) check_element_count(context, left, right, location);
  if (is_comparison(op) && result->is(ExprKind::Binary)) warn_about_comparison(context, left, right, result);
  if (result->has_effects) warn_about_order(context, left, right, location);
  if (context.may_warn(Warning::DoublePromotion) && result->is(ExprKind::Binary) &&
      result->left->type->is(TypeKind::Double) &&
      (left->type->is(TypeKind::Float) || right->type->is(TypeKind::Float))) {
    context.warning(Warning::DoublePromotion, marks(location, left, right),
                    "implicit conversion from 'float' to 'double' to match other operand of binary expression");
  }
}

void warn_about_logical(Context& context, bool is_or, const Expr* left, const Expr* right, SourceLocation location) {
  for (const Expr* operand : {left, right}) {
    warn_about_truth(context, operand, location);
    if (is_or && operand->is(ExprKind::LogicalAnd) && !operand->is_parenthesized &&
        context.may_warn(Warning::Parentheses))
      context.warning(Warning::Parentheses, marks(operand), "suggest parentheses around '&&' within '||'");
  }
}

void warn_about_complement(Context& context, const Expr* operand, SourceLocation location) {
  if (is_truth_value(operand) && !operand->is_number())
    context.warning(Warning::BoolOperation, marks(location, operand), "'~' on a boolean expression").suggest("!");
}

void warn_about_truth(Context& context, const Expr* value, SourceLocation tester) {
  if (!context.may_warn(Warning::Address) || context.dead_depth) return;
  if (const Entity* entity = never_null_entity(value);
      entity && context.diagnostics.is_enabled(Warning::Address, tester))
    context.warning(Warning::Address, marks(value), "the address of '", entity->name,
                    "' will always evaluate as 'true'");
}

void warn_about_order(Context& context, const Expr* first, const Expr* second, SourceLocation location) {
  if (!context.may_warn(Warning::SequencePoint) || context.dead_depth) return;
  const Entity* raced = find_race(first, second);
  if (!raced) raced = find_race(second, first);
  if (raced) {
    context.warning(Warning::SequencePoint, marks(location, first, second), "operation on '", raced->name,
                    "' may be undefined");
  }
}

void warn_about_cast(Context& context, const Type* type, const Expr* value, SourceLocation location) {
  if (!context.may_warn(Warning::CastQual) || !type->is_pointer() || !value->type->is_pointer()) return;
  const Type* from = value->type->element;
  if (from->is_array() || type->element->is_function()) return;
  const Qualifiers lost = from->qualifiers & ~type->element->qualifiers;
  if (!(lost & (qualifier::is_const | qualifier::is_volatile))) return;
  context.warning(Warning::CastQual, marks(location, value), "cast discards '",
                  lost & qualifier::is_const ? "const" : "volatile", "' qualifier from pointer target type");
}

}  // namespace prism::frontend
