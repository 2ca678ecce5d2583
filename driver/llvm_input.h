// What the command line means for files of LLVM's IR.
#pragma once

#include "driver/invocation.h"
#include "frontend/llvm/reader.h"

namespace prism::driver {

llvm::Options llvm_options(const Invocation& invocation);

}  // namespace prism::driver
