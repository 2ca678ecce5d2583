#include "frontend/sema/constants.h"

#include "frontend/sema/builtins.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/fold.h"
#include "frontend/sema/literals.h"
#include "frontend/sema/queries.h"
#include "frontend/sema/static_data.h"
#include "frontend/warnings/marks.h"
#include "support/small_vector.h"

namespace prism::frontend {
namespace {

using Result = std::optional<Constant>;

class Evaluator {
 public:
  Evaluator(Context& context, ConstantRules rules) : context_(context), rules_(rules) {}

  /// Walks down the left operands, and applies the operators on the way back up.
  Result value(const Expr* expression) {
    SmallVector<const Expr*, 8> chain;
    for (; is_chained(expression); expression = expression->left) chain.push_back(expression);
    Result result = leaf(expression);
    for (size_t index = chain.size(); result && index-- > 0;) result = apply(chain[index], *result);
    return result;
  }

  std::optional<ConstantObject> object(const Expr* expression) {
    while (expression->is(ExprKind::Convert) && !expression->left->type->is_scalar()) expression = expression->left;
    const Result place = expression->type->is_volatile() ? std::nullopt : address(expression);
    if (!place || !place->base || !is_readable(*place->base)) return std::nullopt;
    const uint64_t size = std::max(place->base->type->size(), place->base->flexible_size);
    if (place->bits > size || (!expression->is_bit_field() && expression->type->size() > size - place->bits))
      return std::nullopt;
    return ConstantObject{&place->base->data, static_cast<uint64_t>(place->bits)};
  }

 private:
  static bool is_chained(const Expr* expression) {
    using enum ExprKind;
    const ExprKind kind = expression->kind;
    return (kind >= Convert && kind <= LogicalOr) || kind == MakeComplex ||
           (kind == ComplexPart && !expression->is_lvalue);
  }

  bool is_readable(const Global& global) const {
    if (global.is_constexpr) return true;
    if (rules_ != ConstantRules::Initializer || !global.is_defined || global.is_function() || global.may_be_null())
      return false;
    return global.global_kind == GlobalKind::String || global.global_kind == GlobalKind::Literal ||
           (global.global_kind == GlobalKind::Object && global.type->is_const() &&
            !global.attributes.has(AttributeKind::Alias));
  }

  static std::optional<bool> truth(const Constant& constant, const Type* type) {
    if (constant.subtracted || (constant.base && constant.base->may_be_null())) return std::nullopt;
    if (type->is_complex())
      return is_nonzero(constant.bits, type->element) || is_nonzero(constant.imaginary, type->element);
    return constant.base || is_nonzero(constant.bits, type);
  }

  std::optional<bool> truth(const Expr* expression) {
    const Result constant = value(expression);
    return constant ? truth(*constant, expression->type) : std::nullopt;
  }

  static Result from_truth(std::optional<bool> truth) { return truth ? Result(Constant{*truth}) : std::nullopt; }

  Result leaf(const Expr* expression) {
    while (expression->is(ExprKind::Conditional)) {
      const std::optional<bool> is_true = truth(expression->condition);
      if (!is_true) return std::nullopt;
      if (*is_true)
        return expression->left ? value(expression->left)
                                : convert(value(expression->condition), expression->condition->type, expression->type);
      expression = expression->right;
      if (is_chained(expression)) return value(expression);
    }
    switch (expression->kind) {
      case ExprKind::Integer:
      case ExprKind::Floating: return Constant{expression->bits};
      case ExprKind::Address: return address(expression->left);
      case ExprKind::Builtin: return builtin(expression);
      case ExprKind::Comma: {
        // The length in a cast such as `(int (*)[n])` does not change the address.
        const bool is_cast = expression->right->is_explicit && expression->type->is_variably_modified;
        return is_cast && rules_ == ConstantRules::Initializer ? value(expression->right) : std::nullopt;
      }
      case ExprKind::Local:
        if (rules_ != ConstantRules::Initializer || !expression->local->constant) return std::nullopt;
        return Constant{expression->local->constant->bits};
      default: return expression->is_lvalue && expression->type->is_scalar() ? read(expression) : std::nullopt;
    }
  }

  Result builtin(const Expr* call) {
    if (call->builtin == Builtin::Expect) return value(call->arguments[0]);
    if (rules_ == ConstantRules::Strict) return std::nullopt;
    if (call->builtin == Builtin::IsConstant) return Constant{0};
    if (call->builtin != Builtin::ObjectSize) return std::nullopt;
    return Constant{wrap_integer(call->arguments[1]->bits < 2 ? -1 : 0, call->type)};
  }

  Result read(const Expr* lvalue) {
    const std::optional<ConstantObject> source = object(lvalue);
    if (!source) return std::nullopt;
    const Field* field = lvalue->is_bit_field() ? lvalue->field : nullptr;
    return read_constant(context_.target, *source->data, source->offset, lvalue->type, field);
  }

  Result address(const Expr* lvalue) {
    const auto [whole, offset] = locate_subobject(lvalue);
    Result base;
    if (whole->is(ExprKind::Dereference)) base = value(whole->left);
    if (whole->is(ExprKind::Global) && !whole->global.entity->is_thread_local)
      base = Constant{.base = whole->global.entity};
    if (base) base->bits = wrap_integer(base->bits + offset, context_.types.size_type());
    return base;
  }

  Result convert(Result operand, const Type* from, const Type* to) const {
    if (!operand || !to->is_scalar() || !from->is_scalar()) return std::nullopt;
    if (to->is_bool()) return from_truth(truth(*operand, from));
    if (operand->base) {
      const bool holds_it = operand->subtracted || to->size() == context_.target.pointer_size;
      return holds_it && (to->is_pointer() || to->is_integer()) ? operand : std::nullopt;
    }
    const Type* from_part = from->is_complex() ? from->element : from;
    const Type* to_part = to->is_complex() ? to->element : to;
    Constant result{fold_conversion(from_part, to_part, operand->bits)};
    if (from->is_complex() && to->is_complex())
      result.imaginary = fold_conversion(from_part, to_part, operand->imaginary);
    return result;
  }

  Result apply(const Expr* expression, const Constant& left) {
    const Type* type = expression->type;
    if (expression->is(ExprKind::Convert)) return convert(left, expression->left->type, type);
    if (expression->is(ExprKind::Binary)) return binary(expression, left);
    if (expression->is(ExprKind::Not) || expression->is(ExprKind::LogicalAnd) || expression->is(ExprKind::LogicalOr)) {
      const std::optional<bool> is_true = truth(left, expression->left->type);
      if (!is_true) return std::nullopt;
      if (expression->is(ExprKind::Not)) return Constant{!*is_true};
      return from_truth(*is_true == expression->is(ExprKind::LogicalOr) ? is_true : truth(expression->right));
    }
    if (left.base || type->is_vector()) return std::nullopt;
    switch (expression->kind) {
      case ExprKind::ComplexPart: return Constant{expression->op == Operator::Real ? left.bits : left.imaginary};
      case ExprKind::Negate:
        if (!type->is_complex()) return Constant{fold_negation(type, left.bits)};
        return Constant{fold_negation(type->element, left.bits), fold_negation(type->element, left.imaginary)};
      case ExprKind::Complement:
        return type->is_complex() ? Constant{left.bits, fold_negation(type->element, left.imaginary)}
                                  : Constant{wrap_integer(~left.bits, type)};
      default:
        const Result imaginary = value(expression->right);
        return imaginary && !imaginary->base ? Result(Constant{left.bits, imaginary->bits}) : std::nullopt;
    }
  }

  Result binary(const Expr* expression, const Constant& left) {
    const Result right = value(expression->right);
    if (!right) return std::nullopt;
    const Type* type = expression->left->type;
    if (type->is_complex() || expression->right->type->is_complex()) return complex_binary(expression, left, *right);
    if (left.base || right->base) return address_binary(expression->op, type, left, *right);
    const std::optional<Uint128> bits = fold_binary(expression->op, type, left.bits, right->bits);
    return bits ? Result(Constant{*bits}) : std::nullopt;
  }

  /// Where a constant is required, two names are taken to be two things, although the linker could make them one.
  bool are_distinct(const Constant& left, const Constant& right) const {
    const auto is_inside_own_object = [](const Constant& address) {
      const Global* base = address.base;
      return base && base->name && !base->may_be_null() && !base->attributes.has(AttributeKind::Alias) &&
             base->assembler_name.empty() && (address.bits == 0 || address.bits < base->type->size());
    };
    return rules_ != ConstantRules::Strict && is_inside_own_object(left) && is_inside_own_object(right);
  }

  Result address_binary(Operator op, const Type* type, const Constant& left, const Constant& right) const {
    const bool share_base = left.base == right.base && left.subtracted == right.subtracted;
    if (is_comparison(op)) {
      if (share_base) return Constant{*fold_binary(op, type, left.bits, right.bits)};
      const Constant& other = left.base ? right : left;
      const bool is_against_null = !other.base && other.bits == 0 && truth(left.base ? left : right, type);
      if (op > Operator::NotEqual || (!is_against_null && !are_distinct(left, right))) return std::nullopt;
      return Constant{op == Operator::NotEqual};
    }
    if (op > Operator::Subtract) return std::nullopt;
    Constant result = left.base ? left : right;
    result.bits = *fold_binary(op, type, left.bits, right.bits);
    if (op == Operator::Add) return left.base && right.base ? std::nullopt : Result(result);
    if (share_base) return Constant{result.bits};
    if (!right.base) return result;
    const auto is_label = [](const Constant& constant) {
      return constant.base && !constant.subtracted && constant.base->global_kind == GlobalKind::Label;
    };
    result.subtracted = right.base;
    return is_label(left) && is_label(right) ? Result(result) : std::nullopt;
  }

  /// Floating parts are computed in the widest format, so that each rounds about once.
  static Result complex_binary(const Expr* expression, Constant left, Constant right) {
    const bool left_is_real = expression->left->type->is_real(), right_is_real = expression->right->type->is_real();
    const Type* part = (left_is_real ? expression->right : expression->left)->type->element;
    const Operator op = expression->op;
    if (is_comparison(op)) {
      const bool are_equal = *fold_binary(Operator::Equal, part, left.bits, right.bits) &&
                             *fold_binary(Operator::Equal, part, left.imaginary, right.imaginary);
      return Constant{are_equal == (op == Operator::Equal)};
    }
    Type wide = *part;
    const bool is_product = op >= Operator::Multiply && !left_is_real && !right_is_real;
    if (is_product && part->is_floating()) wide.format = FloatFormat::Quad;
    bool is_defined = true;
    const auto compute = [&](Operator step, Uint128 first, Uint128 second) {
      const std::optional<Uint128> bits = fold_binary(step, &wide, first, second);
      is_defined &= bits.has_value();
      return bits.value_or(0);
    };
    const auto widen = [&](Uint128 bits) { return fold_conversion(part, &wide, bits); };
    const Uint128 a = widen(left.bits), b = widen(left.imaginary), c = widen(right.bits), d = widen(right.imaginary);
    using enum Operator;
    Constant result{is_product ? 0 : compute(op, a, c)};
    if (op <= Subtract) {
      result.imaginary = right_is_real ? b : !left_is_real ? compute(op, b, d) : op == Add ? d : fold_negation(part, d);
    } else if (!is_product) {
      result.imaginary = right_is_real ? compute(op, b, c) : compute(op, a, d);
    } else if (op == Multiply) {
      result = {compute(Subtract, compute(Multiply, a, c), compute(Multiply, b, d)),
                compute(Add, compute(Multiply, a, d), compute(Multiply, b, c))};
    } else {
      const Uint128 norm = compute(Add, compute(Multiply, c, c), compute(Multiply, d, d));
      result = {compute(Divide, compute(Add, compute(Multiply, a, c), compute(Multiply, b, d)), norm),
                compute(Divide, compute(Subtract, compute(Multiply, b, c), compute(Multiply, a, d)), norm)};
    }
    if (!is_defined) return std::nullopt;
    return Constant{fold_conversion(&wide, part, result.bits), fold_conversion(&wide, part, result.imaginary)};
  }

  Context& context_;
  ConstantRules rules_;
};

}  // namespace

std::optional<Constant> evaluate(Context& context, const Expr* value, ConstantRules rules) {
  if (value->is_number()) return Constant{value->bits};
  return value->type->is_scalar() ? Evaluator(context, rules).value(value) : std::nullopt;
}

std::optional<ConstantObject> find_constant_object(Context& context, const Expr* value, ConstantRules rules) {
  return Evaluator(context, rules).object(value);
}

Expr* fold_to_integer(Context& context, Expr* operand) {
  Expr* value = value_of(context, operand);
  if (!value->type->is_integer()) return nullptr;
  if (value->is_number()) return value;
  // When it optimizes, gcc reads const variables here too, so programs come to depend on that.
  const bool reads_variables = context.language.optimize && context.is_in_function();
  const Result constant =
      evaluate(context, value, reads_variables ? ConstantRules::Initializer : ConstantRules::Integer);
  return constant && !constant->base ? context.make_integer(value->type->unqualified, constant->bits, value->location)
                                     : nullptr;
}

Expr* require_integer_constant(Context& context, Expr* operand, std::string_view what) {
  Expr* value = fold_to_integer(context, operand);
  if (!value && !operand->is_error()) context.error(marks(operand), what, " is not an integer constant");
  const bool is_strict =
      operand->is_number() ? !operand->is_loose_constant : operand->is_lvalue || operand->is(ExprKind::Conditional);
  if (value && !is_strict) context.extension(operand->location, what, " is not an integer constant expression");
  return value;
}

}  // namespace prism::frontend
