// Warnings about how statements are laid out, and about the cases of a switch.
#pragma once

#include "frontend/preprocessor/token.h"
#include "frontend/sema/context.h"

namespace prism::frontend {

/// For a body without braces. `guard` is its `if`, `else`, `while` or `for`, and `next` the token after the body.
void warn_about_indentation(Context& context, const Token& guard, const Token& body, const Token& next);

/// `written` is the value before its promotion.
void warn_about_switch(Context& context, const SwitchStatement& statement, const Expr* written);

/// For a case that control can flow into from the statement before it. `previous_case` is where that run began.
void warn_about_fallthrough(Context& context, const Statement& before, const LabelStatement& label,
                            SourceLocation previous_case);

}  // namespace prism::frontend
