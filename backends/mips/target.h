#pragma once

#include <memory>

#include "backends/backend.h"

namespace prism::mips {

/// For o32 in either byte order, and for n64.
std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options);

}  // namespace prism::mips
