#pragma once

#include <vector>

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

class FunctionText;

struct EncodedFunction {
  assembler::PieceId code;
  LabelId end;
  /// Under -g: a label before each instruction and one after each block's last, through the blocks in their order.
  /// They have consecutive numbers from this one on.
  LabelId first_instruction;
  bool has_debug_frame = false;
};

/// Puts the finished code, its jump tables and its unwind information in the function's chunk, and lays that out.
/// `text` is needed if it has assembly text or a transcript.
EncodedFunction encode(MachineFunction& function, FunctionText* text = nullptr);

}  // namespace prism::codegen
