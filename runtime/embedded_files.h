// The files of this folder, which embed.py puts into the binary.
#pragma once

#include <span>

#include "frontend/preprocessor/options.h"

namespace prism::runtime {

/// include/: the compiler's own headers.
std::span<const frontend::EmbeddedHeader> headers();

/// builtins/: a source for each member of libgcc.a, and the headers that they share.
std::span<const frontend::EmbeddedHeader> builtins();

/// start/: a source for each of crtbegin.o and its like.
std::span<const frontend::EmbeddedHeader> start_files();

}  // namespace prism::runtime
