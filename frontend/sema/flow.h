#pragma once

#include "frontend/sema/context.h"

namespace prism::frontend {

/// Whether control can reach the closing brace of the function being checked. It errs towards no, since the answer
/// only decides a warning, and a false one breaks a build under -Werror.
bool may_reach_end(Context& context, const BlockStatement& body);

}  // namespace prism::frontend
