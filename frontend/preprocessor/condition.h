// The expressions of #if.
#pragma once

#include <optional>

#include "frontend/preprocessor/expander.h"

namespace prism::frontend {

/// Reads an expression and the token of kind `closer` that ends it. Gives nothing after an error.
std::optional<int64_t> evaluate_condition(Environment& environment, Expander& expander,
                                          TokenKind closer = TokenKind::EndOfLine);

}  // namespace prism::frontend
