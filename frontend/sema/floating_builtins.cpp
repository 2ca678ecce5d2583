// The builtins for floating-point and complex numbers. Most become comparisons, and so fold as those do:
//
//     __builtin_isfinite(x)      fabs(x) < infinity
#include <charconv>

#include "frontend/sema/access.h"
#include "frontend/sema/calls.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/operators.h"

namespace prism::frontend {
namespace {

Expr* infinity(const BuiltinCall& call, const Type* type) {
  return call.context.make_floating(type->unqualified, ExactFloat::infinity(type->format), call.location);
}

Expr* smallest_normal(const BuiltinCall& call, const Type* type) {
  constexpr std::string_view by_format[] = {"0x1p-126", "0x1p-1022", "0x1p-16382", "0x1p-16382", "0x1p-969"};
  const ExactFloat value = *ExactFloat::parse(type->format, by_format[static_cast<size_t>(type->format)]);
  return call.context.make_floating(type->unqualified, value, call.location);
}

Expr* not_a_number(const BuiltinCall& call) {
  std::optional<std::string_view> text = literal_text(call.arguments[0]);
  uint64_t payload = 0;
  if (text && !text->empty()) {
    const int base = text->starts_with("0x") || text->starts_with("0X") ? 16 : text->starts_with('0') ? 8 : 10;
    const char* end = text->data() + text->size();
    if (std::from_chars(text->data() + (base == 16 ? 2 : 0), end, payload, base).ptr != end) text.reset();
  }
  if (!text)
    return call.description.is_library() ? nullptr : call.bad_argument(0, "a string literal that holds a number");
  const bool quiet_bit =
      (call.description.operation == Builtin::QuietNan) != call.context.target.quiet_nan_bit_is_clear;
  // With the quiet bit clear, some other bit must tell the NaN from an infinity.
  Uint128 bits = payload;
  if (!quiet_bit && payload == 0 && call.description.operation == Builtin::QuietNan) bits = ~Uint128{0};
  return call.context.make_floating(call.result, ExactFloat::nan(call.result->format, quiet_bit, bits), call.location);
}

Expr* absolute(const BuiltinCall& call, Expr* value) {
  const Type* type = value->type->unqualified;
  if (!value->is_number()) return call.node(Builtin::Absolute, type, {value});
  const ExactFloat number = value->floating();
  return call.context.make_floating(type, number.is_negative() ? -number : number, call.location);
}

Expr* sign_bit(const BuiltinCall& call, Expr* value) {
  if (value->is_number()) return call.integer(value->floating().is_negative());
  return call.node(Builtin::SignBit, call.context.types.int_type(), {value});
}

Expr* both(const BuiltinCall& call, Expr* left, Expr* right) {
  return check_logical(call.context, ExprKind::LogicalAnd, left, right, call.location);
}

Expr* either(const BuiltinCall& call, Expr* left, Expr* right) {
  return check_logical(call.context, ExprKind::LogicalOr, left, right, call.location);
}

Expr* copy_sign(BuiltinCall& call) {
  Expr* magnitude = call.keep(absolute(call, call.arguments[0]));
  return call.choose(sign_bit(call, call.arguments[1]), check_negation(call.context, magnitude, call.location),
                     magnitude);
}

/// The arguments are the results for a NaN, an infinity, a normal number, a subnormal one and zero; then the number.
Expr* classify(BuiltinCall& call, Expr* value) {
  for (size_t index = 0; index < 5; ++index) {
    if (!call.arguments[index]->is_integer_constant()) return call.bad_argument(index, "an integer constant");
  }
  Expr* size = call.keep(absolute(call, value));
  Expr* kind = call.choose(call.binary(Operator::Equal, size, call.integer(0)), call.arguments[4], call.arguments[3]);
  kind = call.choose(call.binary(Operator::GreaterEqual, size, smallest_normal(call, size->type)), call.arguments[2],
                     kind);
  kind = call.choose(call.binary(Operator::Equal, size, infinity(call, size->type)), call.arguments[1], kind);
  return call.choose(call.binary(Operator::NotEqual, size, size), call.arguments[0], kind);
}

Expr* examine(BuiltinCall& call) {
  const size_t count = call.description.operation == Builtin::ClassifyFloat ? 6 : 1;
  if (!call.check_argument_count(count, count)) return call.context.error_expr(call.location);
  Expr* value = value_of(call.context, call.arguments.back());
  const Type* type = value->type;
  if (!type->is_floating()) return call.bad_argument(count - 1, "a floating-point number");
  switch (call.description.operation) {
    case Builtin::ClassifyFloat: return classify(call, value);
    case Builtin::SignBit: return sign_bit(call, value);
    case Builtin::IsFinite: return call.binary(Operator::Less, absolute(call, value), infinity(call, type));
    case Builtin::IsNan: value = call.keep(value); return call.binary(Operator::NotEqual, value, value);
    case Builtin::IsNormal:
      value = call.keep(absolute(call, value));
      return both(call, call.binary(Operator::GreaterEqual, value, smallest_normal(call, type)),
                  call.binary(Operator::Less, value, infinity(call, type)));
    default:
      if (std::string_view(call.description.name) == "__builtin_isinf") {
        return call.binary(Operator::Equal, absolute(call, value), infinity(call, type));
      }
      value = call.keep(value);
      Expr* lowest = check_negation(call.context, infinity(call, type), call.location);
      return call.binary(Operator::Subtract, call.binary(Operator::Equal, value, infinity(call, type)),
                         call.binary(Operator::Equal, value, lowest));
  }
}

Expr* compare(BuiltinCall& call) {
  if (!call.check_argument_count(2, 2)) return call.context.error_expr(call.location);
  Expr* left = value_of(call.context, call.arguments[0]);
  Expr* right = value_of(call.context, call.arguments[1]);
  if (!right->type->is_real()) return call.bad_argument(1, "a real number");
  if (!left->type->is_real() || (left->type->is_integer() && right->type->is_integer()))
    return call.bad_argument(0, "a floating-point number");
  if (call.description.operation == Builtin::CompareQuietly) return call.binary(call.description.op, left, right);
  left = call.keep(left);
  right = call.keep(right);
  if (call.description.operation == Builtin::IsLessOrGreater) {
    return either(call, call.binary(Operator::Less, left, right), call.binary(Operator::Greater, left, right));
  }
  return either(call, call.binary(Operator::NotEqual, left, left), call.binary(Operator::NotEqual, right, right));
}

Expr* make_complex(const BuiltinCall& call) {
  Context& context = call.context;
  if (!call.check_argument_count(2, 2)) return context.error_expr(call.location);
  Expr* real = value_of(context, call.arguments[0]);
  Expr* imaginary = value_of(context, call.arguments[1]);
  if (!real->type->is_floating()) return call.bad_argument(0, "a floating-point number");
  if (imaginary->type->plain != real->type->plain) return call.bad_argument(1, "of the type of the first");
  return context.make(ExprKind::MakeComplex, context.types.complex_of(real->type), call.location, real, imaginary);
}

Expr* complex_part(const BuiltinCall& call, Operator part) {
  return convert_to_rvalue(call.context, check_complex_part(call.context, part, call.arguments[0], call.location),
                           call.result);
}

/// For the functions that give a zero of either sign back.
Expr* fold_at_zero(const BuiltinCall& call) {
  Expr* argument = call.arguments[0];
  if (!argument->is_number()) return nullptr;
  const Expr* is_zero = call.binary(Operator::Equal, argument, call.integer(0));
  return is_zero->is_number() && is_zero->bits ? argument : nullptr;
}

/// `fmax` or `fmin`. Which of two zeros it gives, and what it makes of a NaN, is left to the library.
Expr* fold_extreme(const BuiltinCall& call) {
  Expr* first = call.arguments[0];
  Expr* second = call.arguments[1];
  if (!first->is_number() || !second->is_number()) return nullptr;
  const std::partial_ordering order = first->floating().compare(second->floating());
  if (order == std::partial_ordering::unordered || (order == 0 && first->bits != second->bits)) return nullptr;
  return convert_to_rvalue(
      call.context, (order > 0) == (call.description.operation == Builtin::Larger) ? first : second, call.result);
}

Expr* long_power(const BuiltinCall& call) {
  constexpr std::string_view by_format[] = {"__powisf2", "__powidf2", "__powixf2", "__powitf2", "__powitf2"};
  return call_helper(call.context, by_format[static_cast<size_t>(call.result->format)], call.result, call.arguments,
                     call.location);
}

}  // namespace

Expr* rewrite_floating_builtin(BuiltinCall& call) {
  using enum Builtin;
  switch (call.description.operation) {
    case Infinity: return infinity(call, call.result);
    case QuietNan:
    case SignalingNan: return not_a_number(call);
    case Absolute: return absolute(call, call.arguments[0]);
    case CopySign: return copy_sign(call);
    case KeepsZero: return fold_at_zero(call);
    case Larger:
    case Smaller: return fold_extreme(call);
    case LongPower: return long_power(call);
    case SquareRoot:
      if (!call.context.language.optimize || call.result->format > FloatFormat::Double) return nullptr;
      return call.node(SquareRoot, call.result, {call.arguments[0]});
    case ClassifyFloat:
    case SignBit:
    case IsFinite:
    case IsNormal:
    case IsInfinite:
    case IsNan: return examine(call);
    case IsUnordered:
    case IsLessOrGreater:
    case CompareQuietly: return compare(call);
    case Complex: return make_complex(call);
    case RealPart: return complex_part(call, Operator::Real);
    case ImaginaryPart: return complex_part(call, Operator::Imaginary);
    case Conjugate: return check_complement(call.context, call.arguments[0], call.location);
    default: return call.context.invalid(call.location, "invalid use of '", call.description.name, "'");
  }
}

}  // namespace prism::frontend
