// 32-bit ARM, in A32, Thumb-2 or Thumb-1.
//
// The first two share rows, rules and frames. They differ in which constants and offsets fit, which the selector asks
// the machine, and in the last pass: Thumb gets `it` blocks and 16-bit forms there. Thumb-1 has arithmetic of its own,
// which thumb1/selector.h describes.
//
// r0 to r3 and s0 to s15 carry arguments (see abi.h); r4 to r11 and d8 to d15 are preserved; r12 and lr are not, and a
// linker's veneer may destroy r12 on the way to a callee. No register is set aside for the compiler's own use.
#pragma once

#include <memory>

#include "backends/codegen/options.h"
#include "middle/ir/module.h"

namespace prism::codegen {
class Target;
}

namespace prism::arm {

std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options);

}  // namespace prism::arm
