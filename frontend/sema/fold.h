// Arithmetic on constants of C's real types. A number is its bits: an integer extended to 128 of them as its type
// says, or a float's pattern. Each function gives nothing where the result is undefined.
#pragma once

#include <optional>

#include "frontend/sema/expression.h"

namespace prism::frontend {

/// Cuts a value down to an integer or pointer type, and extends it again.
inline Uint128 wrap_integer(Uint128 value, const Type* type) {
  const unsigned unused = 128 - (type->is(TypeKind::NullPointer) ? 1 : type->width());
  return type->is_signed() ? static_cast<Int128>(value << unused) >> unused : value << unused >> unused;
}

inline bool is_negative(Uint128 bits, const Type* type) { return type->is_signed() && static_cast<Int128>(bits) < 0; }

/// Whether an integer of the type `from` keeps its value as a `to`.
inline bool is_representable(Uint128 bits, const Type* from, const Type* to) {
  return wrap_integer(bits, to) == bits && is_negative(bits, from) == is_negative(bits, to);
}

inline bool is_nonzero(Uint128 bits, const Type* type) {
  return type->is_floating() ? !ExactFloat{type->format, bits}.is_zero() : bits != 0;
}

/// `type` is that of the left operand. A comparison gives 0 or 1. Signed overflow wraps, as does gcc's.
std::optional<Uint128> fold_binary(Operator op, const Type* type, Uint128 left, Uint128 right);
Uint128 fold_negation(const Type* type, Uint128 bits);
/// A float that is too large for an integer type gives the nearest value of that type.
Uint128 fold_conversion(const Type* from, const Type* to, Uint128 bits);

/// Whether the exact result of a signed Add, Subtract or Multiply lies outside its type.
bool overflows(Operator op, const Type* type, Uint128 left, Uint128 right);

}  // namespace prism::frontend
