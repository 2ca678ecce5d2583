#pragma once

#include <span>

#include "frontend/preprocessor/options.h"

namespace prism::runtime {

/// The files of runtime/include/, which embed.py puts into the binary.
std::span<const frontend::EmbeddedHeader> headers();

}  // namespace prism::runtime
