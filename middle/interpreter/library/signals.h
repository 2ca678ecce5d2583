#pragma once

#include <string>

#include "middle/interpreter/library/call.h"

namespace prism::interpreter {

/// Raises SIGABRT, and stops the program with the message if a handler returns or there is none.
[[noreturn]] void abort_with(Call& call, std::string message);

}  // namespace prism::interpreter
