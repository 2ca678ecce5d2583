#include "backends/codegen/machine/entries.h"

#include <algorithm>

namespace prism::codegen {

IdVector<MachineBlockId, Entries> find_entries(const MachineFunction& function) {
  constexpr uint32_t unseen_jumps = 2;
  IdVector<MachineBlockId, Entries> entries(function.blocks.size());
  entries[function.order.front()].jumps = unseen_jumps;
  for (const JumpTable& table : function.jump_tables) {
    for (MachineBlockId block : table.targets) entries[block].jumps += unseen_jumps;
  }
  // A block whose address is taken may be gone, and have left its label to the block that it led to.
  std::vector<LabelId> taken;
  for (const MachineBlock& block : function.blocks) {
    if (block.symbol) taken.push_back(block.label);
  }
  std::sort(taken.begin(), taken.end());

  bool falls_through = false;
  for (MachineBlockId block : function.order) {
    entries[block].is_fallen_into = std::exchange(falls_through, true);
    if (std::binary_search(taken.begin(), taken.end(), function.blocks[block].label))
      entries[block].jumps += unseen_jumps;
    for (const Instruction& instruction : function.blocks[block].instructions) {
      if (instruction.is(Generic::Nothing)) continue;
      falls_through = !function.has(instruction, Property::Barrier);
      for (const Operand& operand : function.operands(instruction)) {
        if (is_block(operand)) ++entries[MachineBlockId(operand.id)].jumps;
      }
    }
  }
  return entries;
}

MachineBlockId branch_target(const MachineFunction& function, const Instruction& instruction) {
  for (const Operand& operand : function.operands(instruction)) {
    if (is_block(operand)) return MachineBlockId(operand.id);
  }
  return {};
}

}  // namespace prism::codegen
