#pragma once

#include <string>

#include "support/source_location.h"

namespace prism::codegen {

/// Any pass may throw this for what the source asks and the machine cannot do, such as an impossible `asm` statement.
/// It is reported, and the function is given up.
struct CodeError {
  SourceLocation location;
  std::string message;
};

}  // namespace prism::codegen
