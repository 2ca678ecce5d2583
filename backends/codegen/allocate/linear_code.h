// A function's instructions in one numbered sequence, as the greedy allocator sees them.
#pragma once

#include <cstdint>
#include <vector>

#include "backends/codegen/allocate/live_set.h"
#include "backends/codegen/machine/function.h"

namespace prism::codegen {

/// Takes the instructions out of their blocks. Two things change on the way:
///  - A tied use is first copied to its def: `d = sub a, b` becomes `d = copy a; d = sub d, b`. The coalescer removes
///    most of these copies again.
///  - An instruction that only holds notes is left out, so that -g moves no position.
struct LinearCode {
  explicit LinearCode(MachineFunction& function);

  /// The instructions from the first branch on all stand at one position, so that nothing is put between them.
  struct Block {
    uint32_t first = 0;
    uint32_t first_branch = 0;
    uint32_t count = 0;
    float frequency = 1;  ///< What an instruction costs here, where one at the entry costs 1.

    Position start() const { return read_position(first); }
    Position end() const { return read_position(first_branch + 1); }
  };

  const Block& block_at(Position position) const { return blocks[block_id_at(position)]; }
  MachineBlockId block_id_at(Position position) const { return owners[instruction_at(position)]; }
  Position end() const { return read_position(instructions.size()); }
  bool is_tie_copy(const Instruction& instruction) const {
    return instruction.is(Generic::Copy) && instruction.first_operand >= first_added_operand;
  }

  std::vector<Instruction> instructions;
  std::vector<MachineBlockId> owners;  ///< Of each instruction.
  IdVector<MachineBlockId, Block> blocks;
  uint32_t first_added_operand;
};

}  // namespace prism::codegen
