// Small questions and edits that the families' passes share, once registers are allocated.
#pragma once

#include <algorithm>
#include <string>

#include "backends/codegen/machine/builder.h"

namespace prism::codegen {

template <class Test>
bool any_instruction(const MachineFunction& function, Test test) {
  return std::ranges::any_of(function.order, [&](MachineBlockId block) {
    return std::ranges::any_of(function.blocks[block].instructions, test);
  });
}

inline bool names_register(const MachineFunction& function, const Instruction& instruction, RegisterId reg) {
  return std::ranges::any_of(function.operands(instruction),
                             [&](const Operand& each) { return each.is_register() && each.id == reg; });
}

/// Of a `Generic::Assembly`, before its operands are filled in.
inline const std::string& assembly_text(const MachineFunction& function, const Instruction& statement) {
  return function.source.assemblies[function.source[statement.source].assembly()].text;
}

/// Null if the frame does not save the register.
inline const Frame::Save* find_save(const Frame& frame, RegisterId reg) {
  const auto found = std::ranges::find(frame.saves, reg, &Frame::Save::reg);
  return found == frame.saves.end() ? nullptr : &*found;
}

/// The address `offset` bytes from a slot, or from where a register points.
inline FrameAddress resolve_address(const MachineFunction& function, const Operand& base, int64_t offset) {
  FrameAddress address = is_slot(base) ? address_of(function, base) : FrameAddress{base.register_id(), 0};
  address.offset += offset;
  return address;
}

/// Gives an instruction another row and other operands. Its position and its notes stay.
inline void change_form(MachineFunction& function, Instruction& instruction, RowId row, Operands operands) {
  const Instruction made = function.make(row, operands, instruction.source);
  instruction.row = made.row;
  instruction.operand_count = made.operand_count;
  instruction.first_operand = made.first_operand;
}

/// Replaces each instruction of a block with what `rewrite(out, instruction)` appends, which takes its position.
template <class Rewrite>
void rewrite_block(MachineFunction& function, MachineBlockId block, Rewrite rewrite) {
  const std::vector<Instruction> old = std::exchange(function.blocks[block].instructions, {});
  function.blocks[block].instructions.reserve(old.size());
  MachineBuilder out(function, function.blocks[block].instructions);
  for (const Instruction& instruction : old) {
    out.source = instruction.source;
    rewrite(out, instruction);
  }
}

}  // namespace prism::codegen
