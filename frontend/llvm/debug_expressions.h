// What the operands and the DIExpression of a debug record come to. An optimizer that deletes `%y = add i32 %x, 1` says
// that y is `%x` with `DW_OP_plus_uconst, 1`, and here that becomes an addition again.
#pragma once

#include <span>
#include <vector>

#include "frontend/llvm/body.h"

namespace prism::llvm {

struct Description {
  ValueId value;  ///< None if it is unknown, or cannot be said in the IR.
  bool is_address = false;
  uint32_t piece_offset = 0, piece_size = 0;
};

/// One value or a DIArgList. Gives none at all unless each is known, and is one value of the IR.
std::vector<Value> read_debug_operands(Body& body);

/// `is_address` tells that the expression gives the variable's address, and not its value.
Description describe(Body& body, std::span<const Value> operands, const Node& expression, bool is_address);

}  // namespace prism::llvm
