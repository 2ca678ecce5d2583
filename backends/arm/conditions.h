// Questions about the condition of a machine instruction, for the passes that run after expansion.
#pragma once

#include "backends/arm/target.h"

namespace prism::arm {

/// Its last operand, if that makes it conditional. A conditional branch has a condition of another kind.
inline Condition predicate_of(const MachineFunction& function, const Instruction& instruction) {
  if (instruction.row < assembler::first_row) return Condition::Always;
  const auto infos = function.set.operands(instruction.row);
  if (infos.empty()) return Condition::Always;
  const bool is_predicable = infos.back().kind == Kind::cond || infos.back().kind == Kind::inside;
  return is_predicable ? condition_of(function.operands(instruction)[infos.size() - 1]) : Condition::Always;
}

inline bool reads_flags(const MachineFunction& function, const Instruction& instruction) {
  return function.has(instruction, Property::ReadsFlags) || predicate_of(function, instruction) != Condition::Always;
}

}  // namespace prism::arm
