// Warnings about the arguments of calls, by what attributes and the C library promise of their functions.
#pragma once

#include <span>

#include "frontend/sema/context.h"

namespace prism::frontend {

/// The arguments are converted already. `function` is null for a call through a pointer.
void warn_about_call(Context& context, const Global* function, const Type* type, std::span<Expr* const> arguments);

/// In `format (printf, 2, 3)`, `number` holds the 2, and the 3 shifted left by this.
constexpr unsigned first_argument_shift = 32;

}  // namespace prism::frontend
