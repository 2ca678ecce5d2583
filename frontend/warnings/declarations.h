// Warnings about declarations. Each is called before the declaration takes effect.
#pragma once

#include "frontend/sema/context.h"
#include "frontend/sema/declarators.h"

namespace prism::frontend {

/// For a variable, parameter or typedef of a block.
void warn_if_shadowing(Context& context, const Identifier* name, SourceLocation location);

/// For a function or an object with linkage.
void warn_about_linked(Context& context, const Specifiers& specifiers, const Declarator& declarator,
                       bool is_definition);

}  // namespace prism::frontend
