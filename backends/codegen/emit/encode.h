#pragma once

#include <vector>

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

struct EncodedFunction {
  assembler::PieceId code;
  LabelId end;
  /// Under -g: a label before each instruction and one after it, counted through the blocks in their order.
  /// They have consecutive numbers from these two on.
  LabelId first_instruction, first_end;
};

/// Puts the finished code, its jump tables and its unwind information in the function's chunk, and lays that out.
EncodedFunction encode(MachineFunction& function);

}  // namespace prism::codegen
