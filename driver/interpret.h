// --interpret: takes each source as far as optimized IR, and runs them together in this process.
#pragma once

#include "driver/cores.h"
#include "driver/invocation.h"
#include "driver/scheduler.h"
#include "driver/timeline.h"
#include "driver/toolchain.h"

namespace prism::driver {

/// Gives the program's exit status, or 1 if it does not compile.
int interpret(const Invocation& invocation, const Toolchain& toolchain, Scheduler& scheduler, Timeline& timeline,
              CoreBudget& cores);

}  // namespace prism::driver
