#include "frontend/sema/fold.h"

namespace prism::frontend {
namespace {

bool holds(Operator op, std::partial_ordering order) {
  switch (op) {
    case Operator::Equal: return order == 0;
    case Operator::NotEqual: return order != 0;
    case Operator::Less: return order < 0;
    case Operator::LessEqual: return order <= 0;
    case Operator::Greater: return order > 0;
    default: return order >= 0;
  }
}

std::optional<Uint128> fold_floating(Operator op, const ExactFloat& left, const ExactFloat& right) {
  switch (op) {
    case Operator::Add: return (left + right).bits;
    case Operator::Subtract: return (left - right).bits;
    case Operator::Multiply: return (left * right).bits;
    case Operator::Divide: return (left / right).bits;
    default: return holds(op, left.compare(right));
  }
}

Uint128 divide(bool wants_remainder, bool is_signed, Uint128 left, Uint128 right) {
  if (!is_signed) return wants_remainder ? left % right : left / right;
  const auto dividend = static_cast<Int128>(left), divisor = static_cast<Int128>(right);
  if (divisor == -1) return wants_remainder ? 0 : -left;
  return wants_remainder ? dividend % divisor : dividend / divisor;
}

Uint128 shift(Operator op, const Type* type, Uint128 value, Uint128 amount) {
  if (amount >= type->width()) return op == Operator::ShiftRight && is_negative(value, type) ? ~Uint128{0} : 0;
  if (op == Operator::ShiftLeft) return value << amount;
  return type->is_signed() ? static_cast<Int128>(value) >> amount : value >> amount;
}

Uint128 float_to_integer(const ExactFloat& value, const Type* to) {
  if (const auto exact = value.to_integer(to->width(), to->is_signed())) return wrap_integer(*exact, to);
  if (value.is_nan()) return 0;
  const Uint128 largest = ~Uint128{0} >> (128 - to->width() + to->is_signed());
  if (!value.is_negative()) return largest;
  return to->is_signed() ? ~largest : 0;
}

}  // namespace

std::optional<Uint128> fold_binary(Operator op, const Type* type, Uint128 left, Uint128 right) {
  if (type->is_floating()) return fold_floating(op, {type->format, left}, {type->format, right});
  switch (op) {
    case Operator::Add: return wrap_integer(left + right, type);
    case Operator::Subtract: return wrap_integer(left - right, type);
    case Operator::Multiply: return wrap_integer(left * right, type);
    case Operator::Divide:
    case Operator::Remainder:
      if (right == 0) return std::nullopt;
      return wrap_integer(divide(op == Operator::Remainder, type->is_signed(), left, right), type);
    case Operator::ShiftLeft:
    case Operator::ShiftRight:
      if (static_cast<Int128>(right) < 0) return std::nullopt;
      return wrap_integer(shift(op, type, left, right), type);
    case Operator::And: return left & right;
    case Operator::Or: return left | right;
    case Operator::Xor: return left ^ right;
    default:
      return holds(op, type->is_signed() ? static_cast<Int128>(left) <=> static_cast<Int128>(right) : left <=> right);
  }
}

Uint128 fold_negation(const Type* type, Uint128 bits) {
  return type->is_floating() ? (-ExactFloat{type->format, bits}).bits : wrap_integer(-bits, type);
}

Uint128 fold_conversion(const Type* from, const Type* to, Uint128 bits) {
  if (to->is_bool()) return is_nonzero(bits, from);
  if (from->is_floating()) {
    const ExactFloat value{from->format, bits};
    if (!to->is_floating()) return float_to_integer(value, to);
    return from->format == to->format ? bits : value.convert(to->format).bits;
  }
  if (to->is_floating()) return ExactFloat::from_integer(to->format, bits, from->is_signed()).bits;
  // As in gcc, a pointer widens by its sign.
  if (from->is_pointer()) bits = static_cast<Int128>(sign_extend(static_cast<uint64_t>(bits), from->width()));
  return wrap_integer(bits, to);
}

bool overflows(Operator op, const Type* type, Uint128 left, Uint128 right) {
  if (op > Operator::Multiply || !type->is_signed() || type->width() > 64) return false;
  const Uint128 exact = op == Operator::Add ? left + right : op == Operator::Subtract ? left - right : left * right;
  return wrap_integer(exact, type) != exact;
}

}  // namespace prism::frontend
