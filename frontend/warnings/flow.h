// The warnings that depend on where control can go: a missing return, falling into a case, reading a variable that
// has no value, and a constant index outside its array. They are the same at every level of optimization.
#pragma once

#include "frontend/sema/context.h"

namespace prism::frontend {

/// For the function being checked, once its body is complete.
void warn_about_flow(Context& context);

}  // namespace prism::frontend
