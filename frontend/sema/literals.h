// The types and values of constants and string literals.
#pragma once

#include <span>

#include "frontend/preprocessor/token.h"
#include "frontend/sema/context.h"

namespace prism::frontend {

Expr* check_number(Context& context, Token token);
Expr* check_character(Context& context, Token token);
/// Joins adjacent String tokens.
Expr* check_string(Context& context, std::span<const Token> tokens);
Expr* make_string(Context& context, std::string_view text, SourceLocation location);

/// The object behind a String expression. Equal literals share one.
Expr* string_object(Context& context, const Expr* string);

/// Whether the target has a floating type of this kind.
bool has_floating_type(const TargetFacts& target, TypeKind kind);

}  // namespace prism::frontend
