// #embed and __has_embed.
#pragma once

#include "frontend/preprocessor/directive_reader.h"

namespace prism::frontend {

/// Reads the rest of the directive, and inserts the resource's bytes as a list of numbers.
void run_embed(const DirectiveReader& reader, Token name);

/// Reads what follows `__has_embed(`. Gives 0 for not found or not supported, 1 for found, and 2 for empty.
int has_embed(const DirectiveReader& reader);

}  // namespace prism::frontend
