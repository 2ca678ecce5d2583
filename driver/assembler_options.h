// The options of GNU as, which builds pass with -Wa, and -Xassembler.
#pragma once

#include <span>
#include <string>

#include "driver/invocation.h"

namespace prism::driver {

/// Throws an Error for one that the integrated assembler cannot honour.
void read_assembler_options(std::span<const std::string> words, Invocation& invocation);

}  // namespace prism::driver
