#pragma once

#include <memory>

#include "backends/backend.h"

namespace prism::powerpc {

/// For 64 bits with the ELFv2 ABI, and for 32 bits with the System V one.
std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options);

}  // namespace prism::powerpc
