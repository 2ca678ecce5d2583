// `beq s, t, target; SLOT` becomes
//
//        bne s, t, 1f;  SLOT;  j target;  nop
//     1:
//
// Position-independent code has no `j`, and computes the target from its own address instead. That overwrites `ra`,
// which is in the frame wherever there is a branch, so the unwind information stays true:
//
//        bal 0f;  lui at, %hi(target - 0f)
//     0: addiu at, at, %lo(target - 0b);  addu at, at, ra;  jr at;  nop
#include "backends/mips/far_branches.h"

#include <algorithm>
#include <cstdlib>

#include "backends/codegen/machine/utilities.h"
#include "backends/mips/liveness.h"

namespace prism::mips {
namespace {

constexpr int64_t reach = (1 << 17) - 8;
constexpr int64_t instruction_size = 4;
// In instructions, at most.
constexpr int64_t far_branch_length = 8, atomic_loop_length = 8, assembler_macro_length = 8;
constexpr int64_t expansion_length = 16, epilogue_length = 64;

/// As for gcc, text that repeats itself or reserves space is beyond this estimate.
int64_t assembly_length(const MachineFunction& function, const Instruction& statement) {
  const std::string& text = assembly_text(function, statement);
  return assembler_macro_length * (1 + std::ranges::count(text, '\n') + std::ranges::count(text, ';'));
}

int64_t largest_size(const MachineFunction& function, const Instruction& instruction) {
  if (instruction.is(Generic::Assembly)) return instruction_size * assembly_length(function, instruction);
  if (instruction.row < assembler::first_row) return instruction.is(Generic::Pause) ? instruction_size : 0;
  if (function.has(instruction, Property::Branch)) return instruction_size * far_branch_length;
  return instruction_size * (function.has(instruction, Property::Pseudo) ? atomic_loop_length : 1);
}

void jump_far(MachineBuilder& out, const Target& target, MachineBlockId block) {
  if (!target.settings.is_position_independent()) {
    out.emit(Row::j, {codegen::block_operand(block)});
    out.emit(Row::nop);
    return;
  }
  MachineFunction& function = out.function();
  PRISM_CHECK(find_save(function.frame, Reg::ra) != nullptr);
  const Operand at = reg(Reg::at);
  const LabelId origin = function.chunk.new_label();
  const Operand distance = Operand::label(function.blocks[block].label).minus(origin);
  out.emit(Row::find_self, {Operand::label(origin)});
  out.emit(Row::lui, {at, with_modifier(distance, Modifier::hi)});
  out.bind(origin);
  out.emit(Row::addiu, {at, at, with_modifier(distance, Modifier::lo)});
  out.emit(target.word.add, {at, at, reg(Reg::ra)});
  out.emit(Row::jr, {at});
  out.emit(Row::nop);
}

void lengthen(MachineBuilder& out, const Target& target, Instruction branch, const Instruction& slot) {
  MachineFunction& function = out.function();
  const MachineBlockId block = branch_target(function, branch);
  out.source = branch.source;
  if (branch.is(Row::b)) {
    out.append(slot);
    out.drop(branch);
    return jump_far(out, target, block);
  }
  const LabelId skipped = function.chunk.new_label();
  branch.row = opposite_branch(branch.row);
  *std::ranges::find_if(function.operands(branch), codegen::is_block) = Operand::label(skipped);
  out.append(branch);
  out.append(slot);
  jump_far(out, target, block);
  out.bind(skipped);
}

}  // namespace

bool may_need_far_branches(const MachineFunction& function) {
  int64_t length = epilogue_length;
  for (MachineBlockId block : function.order) {
    for (const Instruction& instruction : function.blocks[block].instructions) {
      length += instruction.is(Generic::Assembly)             ? assembly_length(function, instruction)
                : function.has(instruction, Property::Return) ? epilogue_length
                                                              : expansion_length;
    }
  }
  return length * instruction_size >= reach;
}

void lengthen_far_branches(MachineFunction& function, const Target& target) {
  IdVector<MachineBlockId, int64_t> starts(function.blocks.size(), 0);
  int64_t offset = 0;
  for (MachineBlockId block : function.order) {
    starts[block] = offset;
    for (const Instruction& instruction : function.blocks[block].instructions)
      offset += largest_size(function, instruction);
  }
  if (offset < reach) return;

  std::vector<Instruction> rebuilt;
  for (MachineBlockId block : function.order) {
    std::vector<Instruction>& instructions = function.blocks[block].instructions;
    rebuilt.clear();
    MachineBuilder out(function, rebuilt);
    offset = starts[block];
    for (size_t index = 0; index < instructions.size(); ++index) {
      const Instruction& instruction = instructions[index];
      const MachineBlockId aim =
          function.has(instruction, Property::DelaySlot) ? branch_target(function, instruction) : MachineBlockId();
      const bool is_far = aim && std::abs(starts[aim] - offset) >= reach;
      offset += largest_size(function, instruction);
      if (is_far) {
        offset += instruction_size;
        lengthen(out, target, instruction, instructions[++index]);
      } else {
        out.append(instruction);
      }
    }
    instructions.swap(rebuilt);
  }
}

}  // namespace prism::mips
