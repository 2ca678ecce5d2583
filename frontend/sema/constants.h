// The values of constant expressions. Arithmetic on plain numbers is folded when it is checked; this handles the
// rest: addresses, complex numbers, operations that raise exceptions, and what gcc folds beyond the standard.
#pragma once

#include <optional>

#include "frontend/sema/context.h"

namespace prism::frontend {

/// A number, or an address `base + bits`, or the distance `base - subtracted + bits` between two labels.
struct Constant {
  Uint128 bits = 0;
  Uint128 imaginary = 0;
  Global* base = nullptr;
  Global* subtracted = nullptr;
};

enum class ConstantRules : uint8_t {
  Strict,       ///< No variable is read.
  Initializer,  ///< A const variable with a known value may be, and `__builtin_constant_p` gives up.
  Integer,      ///< As Strict, but `__builtin_constant_p` gives up.
};

std::optional<Constant> evaluate(Context& context, const Expr* value, ConstantRules rules);

/// The operand as an Integer expression, or null if it is not an integer constant expression.
Expr* fold_to_integer(Context& context, Expr* operand);
/// The same, but reports "`what` is not an integer constant".
Expr* require_integer_constant(Context& context, Expr* operand, std::string_view what);

/// Where the value of a constant aggregate lies.
struct ConstantObject {
  const StaticData* data;
  uint64_t offset;
};
std::optional<ConstantObject> find_constant_object(Context& context, const Expr* value, ConstantRules rules);

}  // namespace prism::frontend
