// Flags are never values, so each user of a comparison was selected with one of its own:
//
//     cmp a, b;  beq same;  cmp a, b;  blt less        =>        cmp a, b;  beq same;  blt less
#include "backends/codegen/emit/repeated_comparisons.h"

#include <algorithm>

#include "backends/codegen/machine/entries.h"

namespace prism::codegen {
namespace {

bool is_same(const MachineFunction& function, const Instruction& one, const Instruction& other) {
  const auto are_equal = [](const Operand& left, const Operand& right) {
    return same_place(left, right) && left.value == right.value && left.modifier == right.modifier;
  };
  return one.row == other.row && std::ranges::equal(function.operands(one), function.operands(other), are_equal);
}

bool outdates(const MachineFunction& function, const Instruction& instruction, const Instruction& comparison) {
  if (function.has(instruction, Property::SetsFlags | Property::SideEffects | Property::Call | Property::Pseudo))
    return true;
  return std::ranges::any_of(function.operands(instruction), [&](const Operand& written) {
    return is_def(written) && std::ranges::any_of(function.operands(comparison),
                                                  [&](const Operand& read) { return same_place(read, written); });
  });
}

}  // namespace

void drop_repeated_comparisons(MachineFunction& function, std::span<const RowId> comparisons) {
  const IdVector<MachineBlockId, Entries> entries = find_entries(function);
  IdVector<MachineBlockId, const Instruction*> at_jump(function.blocks.size(), nullptr);
  const Instruction* current = nullptr;  // The comparison that the flags tell of.
  for (MachineBlockId block : function.order) {
    if (!entries[block].is_only_fallen_into()) current = entries[block].has_only_one_jump() ? at_jump[block] : nullptr;
    for (Instruction& instruction : function.blocks[block].instructions) {
      if (function.has(instruction, Property::SetsFlags) && std::ranges::count(comparisons, instruction.row) != 0) {
        if (current && is_same(function, *current, instruction)) {
          instruction = {.source = instruction.source, .before = instruction.before};
        } else {
          current = &instruction;
        }
      } else if (current && outdates(function, instruction, *current)) {
        current = nullptr;
      } else if (current && function.has(instruction, Property::Branch)) {
        if (const MachineBlockId target = branch_target(function, instruction)) at_jump[target] = current;
      }
    }
  }
}

}  // namespace prism::codegen
