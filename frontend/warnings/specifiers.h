// Warnings about the words that start a declaration: those that the chosen standard lacks, and odd orders of them.
#pragma once

#include "frontend/preprocessor/token.h"
#include "frontend/sema/context.h"
#include "frontend/sema/declarators.h"

namespace prism::frontend {

inline bool may_warn_about_specifiers(const Context& context) {
  return context.may_warn(Warning::Pedantic) || context.may_warn(Warning::DuplicateDeclSpecifier) ||
         context.may_warn(Warning::OldStyleDeclaration);
}

/// `qualifiers` and `has_type` say what came before the word.
void warn_about_specifier(Context& context, const Token& word, Qualifiers qualifiers, bool has_type);

/// For specifiers that a semicolon follows at once.
void check_empty_declaration(Context& context, const Specifiers& specifiers);

}  // namespace prism::frontend
