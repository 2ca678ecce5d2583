// The interpreter's inner loop.
#pragma once

#include "middle/interpreter/routine.h"

namespace prism::interpreter {

/// Runs the steps after `step`, and gives the first that the machine must look at. `budget` is how many more
/// instructions may be counted.
const Step* run_quick_steps(const Routine& routine, const Step* step, Cell* cells, const Object* objects,
                            uint64_t& budget);

}  // namespace prism::interpreter
