// The output of -E.
#pragma once

#include <string>

#include "frontend/preprocessor/token_stream.h"

namespace prism::frontend {

/// Reads `stream` to its end, and gives text from which a compiler would read the same tokens on the same lines.
std::string print_tokens(TokenStream& stream);

/// Reads `stream` to its end, and gives a #define line for each macro that is then defined.
std::string print_definitions(TokenStream& stream);

}  // namespace prism::frontend
