#include "frontend/warnings/comparisons.h"

#include <optional>

#include "frontend/sema/conversions.h"
#include "frontend/sema/fold.h"
#include "frontend/sema/type_names.h"
#include "frontend/warnings/marks.h"

namespace prism::frontend {
namespace {

constexpr unsigned deepest_search = 8;

/// Whether an integer may well be below zero. In doubt the answer is no, which gives no warning.
bool may_be_negative(const Expr* value, unsigned depth = 0) {
  if (!value->type->is_integer()) return true;
  if (!value->type->is_signed() || is_truth_value(value) || depth > deepest_search) return false;
  const auto left = [&] { return may_be_negative(value->left, depth + 1); };
  const auto right = [&] { return may_be_negative(value->right, depth + 1); };
  switch (value->kind) {
    case ExprKind::Integer: return is_negative(value->bits, value->type);
    case ExprKind::Local:
    case ExprKind::Global: {
      const Entity* entity = entity_of(value);
      return entity && (!entity->constant || may_be_negative(entity->constant));
    }
    case ExprKind::Convert:
      return left() || (!value->left->is_bit_field() && value->type->width() <= value->left->type->width() &&
                        !is_truth_value(value->left));
    case ExprKind::Binary:
      if (value->op == Operator::And) return left() && right();
      if (value->op == Operator::Remainder || is_shift(value->op)) return left();
      return value->op == Operator::Subtract || left() || right();
    case ExprKind::Conditional:
      return value->left && !value->left->is(ExprKind::Negate) && !value->right->is(ExprKind::Negate) && left() &&
             right();
    case ExprKind::Comma:
    case ExprKind::Assign: return right();
    case ExprKind::Builtin:
    case ExprKind::Statements: return false;
    default: return true;
  }
}

Operator mirrored(Operator op) {
  switch (op) {
    case Operator::Less: return Operator::Greater;
    case Operator::LessEqual: return Operator::GreaterEqual;
    case Operator::Greater: return Operator::Less;
    case Operator::GreaterEqual: return Operator::LessEqual;
    default: return op;
  }
}

/// What `x op constant` gives for every x from `low` to `high`, if that is one answer.
std::optional<bool> fixed_result(Operator op, const Expr* constant, Uint128 low, Uint128 high) {
  const auto holds = [&](Operator test, Uint128 x) {
    return *fold_binary(test, constant->type, x, constant->bits) != 0;
  };
  if (op > Operator::NotEqual) return holds(op, low) == holds(op, high) ? std::optional(holds(op, low)) : std::nullopt;
  if (holds(Operator::Greater, low) || holds(Operator::Less, high)) return op == Operator::NotEqual;
  return std::nullopt;
}

class ComparisonCheck {
 public:
  ComparisonCheck(Context& context, const Expr* left, const Expr* right, const Expr* comparison)
      : context_(context), left_(left), right_(right), comparison_(comparison), op_(comparison->op) {}

  void run() {
    const Type* type = comparison_->left->type;
    if (context_.may_warn(Warning::TautologicalCompare) && type->is_simple() && !type->is_floating()) check_same();
    if (type->is_pointer() && context_.may_warn(Warning::Address) && op_ <= Operator::NotEqual) {
      check_address(left_, right_);
      check_address(right_, left_);
    }
    if (type->is_floating() && op_ <= Operator::NotEqual && context_.may_warn(Warning::FloatEqual))
      warn(Warning::FloatEqual, "comparing floating-point with '==' or '!=' is unsafe");
    if (!type->is_integer()) return;

    if (left_->type->tag && right_->type->tag && left_->type->tag != right_->type->tag)
      warn(Warning::EnumCompare, "comparison between '", left_->type, "' and '", right_->type, "'");
    if (!type->is_signed() && context_.may_warn(Warning::SignCompare)) check_signs();
    if (context_.may_warn(Warning::TypeLimits) || context_.may_warn(Warning::BoolCompare)) {
      check_range(op_, left_, comparison_->right);
      check_range(mirrored(op_), right_, comparison_->left);
    }
  }

 private:
  template <class... Parts>
  void warn(Warning warning, const Parts&... parts) {
    context_.warning(warning, marks(comparison_->location, left_, right_), parts...);
  }

  void check_same() {
    const Entity* entity = entity_of(left_);
    if (!entity || entity != entity_of(right_) || comparison_->has_effects || entity->type->is_array() ||
        entity->type->is_function() || entity->constant)
      return;
    for (const Expr* operand : {left_, right_}) {
      if (!context_.diagnostics.is_enabled(Warning::TautologicalCompare, operand->location)) return;
    }
    const bool result = op_ == Operator::Equal || op_ == Operator::LessEqual || op_ == Operator::GreaterEqual;
    warn(Warning::TautologicalCompare, "self-comparison always evaluates to ", result ? "true" : "false");
  }

  void check_address(const Expr* operand, const Expr* other) {
    if (operand->is(ExprKind::String) && !other->is_number()) {
      warn(Warning::Address, "comparison with string literal results in unspecified behavior");
    } else if (const Entity* entity = never_null_entity(operand); entity && is_null_pointer_constant(other)) {
      warn(Warning::Address, "the comparison will always evaluate as '", op_ == Operator::Equal ? "false" : "true",
           "' for the address of '", entity->name, "' will never be NULL");
    }
  }

  /// The comparison is unsigned, so a negative operand counts as a huge one.
  void check_signs() {
    const bool is_left_signed = may_be_negative(left_);
    if (!is_left_signed && !may_be_negative(right_)) return;
    const Expr* other = is_left_signed ? right_ : left_;
    const Entity* entity = entity_of(other);
    if (entity && entity->constant) other = entity->constant;
    const bool could_be_signed = other->is_number() && other->bits >> (comparison_->left->type->width() - 1) == 0;
    if (op_ <= Operator::NotEqual && could_be_signed) return;
    warn(Warning::SignCompare, "comparison of integer expressions of different signedness: '", left_->type->unqualified,
         "' and '", right_->type->unqualified, "'");
  }

  /// `constant` has the type in which the two are compared.
  void check_range(Operator op, const Expr* operand, const Expr* constant) {
    const Type* type = operand->type;
    const Entity* entity = entity_of(operand);
    if (!constant->is_number() || operand->is_number() || type->tag || (entity && entity->constant)) return;
    if (is_truth_value(operand)) {
      if (const std::optional<bool> result = fixed_result(op, constant, 0, 1))
        warn(Warning::BoolCompare, "comparison of a constant with a boolean expression is always ",
             *result ? "true" : "false");
      return;
    }
    if (bit_field_of(operand) || (type->is_signed() && !constant->type->is_signed())) return;
    if (!operand->is_lvalue && !operand->is(ExprKind::Call) && !operand->is(ExprKind::Assign)) return;

    const Uint128 high = ~Uint128{0} >> (128 - type->width() + type->is_signed());
    const std::optional<bool> result = fixed_result(op, constant, type->is_signed() ? ~high : 0, high);
    if (!result) return;
    if (type->width() < constant->type->width()) {
      warn(Warning::TypeLimits, "comparison is always ", *result ? "true" : "false",
           " due to limited range of data type");
    } else if (!type->is_signed() && constant->bits == 0) {
      warn(Warning::TypeLimits, "comparison of unsigned expression in ",
           *result ? "'>= 0' is always true" : "'< 0' is always false");
    }
  }

  Context& context_;
  const Expr* left_;
  const Expr* right_;
  const Expr* comparison_;
  Operator op_;
};

}  // namespace

void warn_about_comparison(Context& context, const Expr* left, const Expr* right, const Expr* comparison) {
  ComparisonCheck(context, left, right, comparison).run();
}

bool is_truth_value(const Expr* expression) {
  if (expression->is(ExprKind::Binary)) return is_comparison(expression->op) && !expression->type->is_vector();
  return expression->is(ExprKind::Not) || expression->is(ExprKind::LogicalAnd) || expression->is(ExprKind::LogicalOr) ||
         expression->type->is(TypeKind::Bool);
}

const Entity* never_null_entity(const Expr* operand) {
  const bool decays = operand->type->is_array() || operand->type->is_function();
  if (!decays && !operand->is(ExprKind::Address)) return nullptr;
  const Entity* entity = entity_of(decays ? operand : operand->left);
  const bool is_weak =
      entity && entity->kind == EntityKind::Global && static_cast<const Global*>(entity)->may_be_null();
  return is_weak ? nullptr : entity;
}

}  // namespace prism::frontend
