// Lowers calls: those of the program during ABI expansion, and those of helpers during legalization.
#pragma once

#include <span>

#include "backends/codegen/abi/calling_convention.h"
#include "middle/ir/rewriter.h"

namespace prism::codegen {

/// A signature with the registers and the stack of `assignment`, but with no parameter registers yet.
ir::Signature lowered_signature(const ir::Signature& source, const Assignment& assignment);

class CallExpander {
 public:
  CallExpander(ir::Builder& builder, const CallingConvention& convention)
      : builder_(builder), function_(builder.function()), convention_(convention) {}

  /// Builds a lowered call at the insertion point. `operands` are those of an unlowered one, and may not lie in the
  /// function, nor may `signature`. Returns the result if it is a scalar. With flag::Tail, it builds the Return too.
  ir::ValueId build(const ir::Signature& signature, const Assignment& assignment, std::span<const ir::ValueId> operands,
                    uint8_t flags);

 private:
  /// One value that the callee is given, with a by-reference one already reduced to its address.
  struct Argument {
    ir::ValueId value;
    const ir::Passing* passing;
    const Placement* placement;
  };

  ir::ValueId copy_for_callee(ir::ValueId value, const ir::Passing& passing, unsigned copy_index);
  ir::ValueId align_stack(uint32_t alignment);
  void store_on_stack(const Argument& argument, const Piece& piece, const Assignment& assignment);
  ir::ValueId receive_result(ir::ValueId call, const ir::Passing& passing, const Placement& placement,
                             ir::ValueId address);

  ir::Builder& builder_;
  ir::Function& function_;
  const CallingConvention& convention_;
  ir::SlotId outgoing_;
  uint32_t first_copy_group_ = 0;
};

}  // namespace prism::codegen
