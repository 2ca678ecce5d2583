// Warnings about what is declared or computed, and never used.
#pragma once

#include "frontend/sema/context.h"

namespace prism::frontend {

/// For an expression whose value is dropped. An assignment among it stops counting as a use of its variable.
void check_discarded(Context& context, const Expr* value);

/// For what a block declared, when the block ends.
void warn_if_unused_in_block(Context& context, const Entity& entity);

/// For each function and static object, when the file ends.
void warn_if_unused_in_file(Context& context, const Global& global);

}  // namespace prism::frontend
