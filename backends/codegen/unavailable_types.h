// Where options take a target's float registers away and its ABI has no other place for their values, as on x86.
#pragma once

#include "middle/ir/function.h"

namespace prism {
class Diagnostics;
}

namespace prism::codegen {

/// Reports the first use of a floating type that the target's facts rule out, and returns whether there was one. Uses
/// that optimization has removed do no harm.
bool report_unavailable_types(const ir::Function& function, Diagnostics& diagnostics);

}  // namespace prism::codegen
