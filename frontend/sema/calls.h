// Calls, both to functions and to builtins.
#pragma once

#include <span>

#include "frontend/sema/builtins.h"

namespace prism::frontend {

/// The arguments are converted in place.
Expr* check_call(Context& context, Expr* callee, std::span<Expr*> arguments, SourceLocation location);

/// Calls a function of a run-time library with arguments that need no conversion.
Expr* call_helper(Context& context, std::string_view name, const Type* result, std::span<Expr* const> arguments,
                  SourceLocation location);

/// Calls a function that builtins.def lists as the library's, as if the program had written `__builtin_NAME`.
Expr* call_library(Context& context, std::string_view name, std::span<Expr* const> arguments, SourceLocation location);

/// A call to a builtin, whose arguments are already converted if it has a signature.
struct BuiltinCall {
  Context& context;
  const BuiltinDescription& description;
  std::span<Expr*> arguments;
  const Type* result;
  SourceLocation location;
  /// What the rewritten call must evaluate first.
  Expr* effects = nullptr;

  bool check_argument_count(size_t least, size_t most) const;
  /// Reports that an argument, counted from 0, is not `what` it must be.
  Expr* bad_argument(size_t index, std::string_view what) const;

  // Shorthands for rewriting.
  Expr* integer(Uint128 value) const { return context.make_integer(context.types.int_type(), value, location); }
  Expr* binary(Operator op, Expr* left, Expr* right) const;
  Expr* choose(Expr* condition, Expr* if_true, Expr* if_false) const;
  Expr* node(Builtin builtin, const Type* type, std::initializer_list<Expr*> operands) const {
    return context.make_builtin(builtin, type, location, operands);
  }
  /// The same, for an operation with an effect.
  Expr* action(Builtin builtin, const Type* type, std::initializer_list<Expr*> operands) const;
  /// Evaluates a value now, so that it may be used several times.
  Expr* keep(Expr* value);
  /// Evaluates a value now, if it has effects.
  void drop(Expr* value);
};

/// Each gives what the call stands for, or null where the library's function is to be called after all.
Expr* rewrite_builtin(BuiltinCall& call);
Expr* rewrite_floating_builtin(BuiltinCall& call);
Expr* fold_string_builtin(const BuiltinCall& call);
Expr* rewrite_atomic_builtin(BuiltinCall& call);

Expr* check_va_argument(Context& context, Expr* list, const Type* type, SourceLocation location);
Expr* check_vector_conversion(Context& context, Expr* vector, const Type* type, SourceLocation location);

/// The text of a narrow string literal up to its first zero, if `pointer` points to one.
std::optional<std::string_view> literal_text(const Expr* pointer);

}  // namespace prism::frontend
