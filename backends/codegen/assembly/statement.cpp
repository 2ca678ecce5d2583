// The allocator takes an `asm goto` to leave at the end of its block, and may put copies and spills after it. Since it
// really leaves from the middle, each of its labels starts with a duplicate of that code:
//
//     asm "jz %l1"               asm "jz block2"
//     rbx = rax           =>     rbx = rax
//     jump block1                jump block1
//                             block2:
//                                rbx = rax
#include "backends/codegen/assembly/statement.h"

#include <vector>

#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

/// The frame pointer is preferred, as the text may push and pop.
void resolve_slots(MachineFunction& function, const Instruction& instruction) {
  const Frame& frame = function.frame;
  const std::span<Operand> operands = function.operands(instruction);
  for (size_t index = 0; index < operands.size(); ++index) {
    if (!is_slot(operands[index])) continue;
    FrameAddress address = address_of(function, operands[index]);
    if (frame.has_frame_pointer && address.base == function.target.registers.stack_pointer) {
      address = {function.target.registers.frame_pointer, address.offset - frame.size - frame.frame_pointer_offset};
    }
    operands[index] = Operand::reg(address.base);
    operands[index].flags = Role::Use;
    operands[index].extra = assembler::no_class;
    operands[index + 1].value += address.offset;
  }
}

void duplicate_for_labels(MachineFunction& function, const MachineBlock& block, size_t position) {
  const Operands listed = function.operands(block.instructions[position]);
  const std::vector<Operand> operands(listed.begin(), listed.end());
  for (const Operand& label : operands) {
    if (!is_block(label)) continue;
    std::vector<Instruction> duplicates;
    for (size_t index = position + 1; index + 1 < block.instructions.size(); ++index) {
      duplicates.push_back(function.clone(block.instructions[index]));
    }
    std::vector<Instruction>& code = function.blocks[MachineBlockId(label.id)].instructions;
    code.insert(code.begin(), duplicates.begin(), duplicates.end());
  }
}

}  // namespace

void settle_assembly(MachineFunction& function) {
  if (function.source.assemblies.size() == 0) return;
  for (MachineBlockId id : function.order) {
    const MachineBlock& block = function.blocks[id];
    for (size_t index = 0; index < block.instructions.size(); ++index) {
      if (!block.instructions[index].is(Generic::Assembly)) continue;
      resolve_slots(function, block.instructions[index]);
      duplicate_for_labels(function, block, index);
    }
  }
}

}  // namespace prism::codegen
