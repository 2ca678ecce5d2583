// What the command line means for files of LLVM's IR, and they for it.
#pragma once

#include <span>
#include <string>

#include "driver/invocation.h"
#include "frontend/llvm/reader.h"

namespace prism::driver {

/// The triple of the first such input, if that is a known target. The input keeps its text, since a pipe is read once.
std::string triple_of_llvm_inputs(std::span<Input> inputs);

llvm::Options llvm_options(const Invocation& invocation);

}  // namespace prism::driver
