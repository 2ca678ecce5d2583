#pragma once

#include "middle/ir/function.h"

namespace prism::ir {

using UseCounts = IdVector<ValueId, uint32_t>;

/// Calls `visit` with each operand of an instruction that stands in a block, and with a terminator's edge arguments.
template <class FunctionType, class Visitor>
void for_each_use(FunctionType& function, ValueId value, Visitor visit) {
  for (auto& operand : function.operands(value)) visit(operand);
  if (!has_trait(function[value].opcode, trait::Terminator)) return;
  for (auto& edge : function[function.block_of(value)].edges) {
    for (auto& argument : edge.arguments) visit(argument);
  }
}

/// Debug records are not uses.
inline UseCounts count_uses(const Function& function) {
  UseCounts counts(function.value_count(), 0);
  for (BlockId block : function.blocks()) {
    for (ValueId value : function.instructions(block)) {
      for_each_use(function, value, [&](ValueId used) { ++counts[used]; });
    }
  }
  return counts;
}

}  // namespace prism::ir
