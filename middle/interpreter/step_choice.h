// Chooses the step for an instruction that neither jumps nor calls.
#pragma once

#include "middle/interpreter/routine.h"

namespace prism::interpreter {

/// `step` comes with the cells of the result and the operands. It stays General if there is no quick way.
void choose_step(const ir::Function& function, Step& step);

}  // namespace prism::interpreter
