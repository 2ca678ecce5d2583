#include "backends/arm/switch_tables.h"

#include <algorithm>
#include <map>

#include "backends/arm/thumb1/finish.h"
#include "backends/codegen/machine/utilities.h"

namespace prism::arm {
namespace {

using codegen::JumpTable;

// The operands of `switch_table`.
constexpr size_t scratch_operand = 0, index_operand = 1, label_operand = 2, entry_size_operand = 3;
constexpr uint64_t branch_size = 4;
/// A double, and the jump and padding of a pool that holds nothing else.
constexpr uint64_t largest_literal = 16;

const JumpTable& table_of(const MachineFunction& function, Operands operands) {
  return *std::ranges::lower_bound(function.jump_tables, operands[label_operand].label_id(), {}, &JumpTable::label);
}

/// An upper bound on the position in a function. Literals may be placed anywhere after their load.
struct Extent {
  uint64_t code = 0;
  uint64_t literals = 0;

  void add(const MachineFunction& function, const Instruction& instruction) {
    switch (instruction.row) {
      case Generic::Nothing:
      case Generic::Unwind:
      case Generic::Stop: break;
      case Generic::Assembly: code += assembly_text(function, instruction).empty() ? 0 : 1 << 20; break;
      case Row::if_then: code += 2; break;
      case Row::move_if:
      case Row::set_if: code += 4; break;
      case Row::b_if:
      case Row::jump_if_saved:
      case Row::cbz:
      case Row::cbnz: code += 6; break;
      case Row::switch_table:
      case Row::switch_table_narrow:
        code += 14 + (2 + branch_size) * table_of(function, function.operands(instruction)).targets.size();
        break;
      case Row::load_literal:
      case Row::load_relative:
      case Row::load_indirect:
      case Row::load_float32:
      case Row::load_float64:
        code += 10;
        literals += largest_literal;
        break;
      default:
        code += function.has(instruction, Trait::narrow) ? 2 : function.has(instruction, Property::Pseudo) ? 48 : 4;
    }
  }
};

void encode_branches(MachineFunction& function, const JumpTable& table, Operands operands) {
  assembler::Chunk& chunk = function.chunk;
  const Operand index = operands[index_operand], scratch = operands[scratch_operand], pc = reg(Reg::pc);
  const bool is_thumb = machine_of(function).is_thumb();
  chunk.keep_together(8 + branch_size * table.targets.size());
  if (is_thumb) {
    chunk.emit(Row::lsl_imm, {scratch, index, immediate(2), Operand::none()});
    chunk.emit(Row::add_high_narrow, {pc, pc, scratch, Operand::none()});
  } else {
    chunk.emit(Row::add_shift, {pc, pc, index, shift_operand(ShiftType::Left, 2), Operand::none()});
  }
  chunk.emit(Row::nop, {});  // The program counter has read past this.
  chunk.bind(table.label);
  for (MachineBlockId target : table.targets) {
    chunk.emit(is_thumb ? Row::b_wide : Row::b, {Operand::label(function.blocks[target].label)});
  }
}

//   add r0, pc; ldrb r0, [r0, #4]; lsls r0, #1; add pc, r0       the program counter reads 2 past the table's start
void jump_by_narrow_table(assembler::Chunk& chunk, Operand index, uint8_t entry_size) {
  const Operand pc = reg(Reg::pc), always = Operand::none();
  if (entry_size > 1) chunk.emit(Row::lsls_imm_narrow, {index, index, immediate(entry_size / 2), always});
  if (entry_size == 4) chunk.align(4);
  chunk.emit(Row::add_high_narrow, {index, index, pc, always});
  const RowId load = entry_size == 1 ? Row::ldrb_narrow : entry_size == 2 ? Row::ldrh_narrow : Row::ldr_narrow;
  chunk.emit(load, {index, index, immediate(4), always});
  chunk.emit(Row::lsls_imm_narrow, {index, index, immediate(1), always});
  chunk.emit(Row::add_high_narrow, {pc, pc, index, always});
}

void encode_distances(MachineFunction& function, const JumpTable& table, Operand index, uint8_t entry_size) {
  assembler::Chunk& chunk = function.chunk;
  const bool is_thumb1 = settings_of(function).is_thumb1();
  chunk.keep_together((is_thumb1 ? 12 : 4) + entry_size * table.targets.size());
  if (is_thumb1) {
    jump_by_narrow_table(chunk, index, entry_size);
  } else {
    chunk.emit(entry_size == 1 ? Row::tbb : Row::tbh, {index});
  }
  using Range = assembler::DataField::Range;
  const assembler::DataField field{entry_size, 1, entry_size == 4 ? Range::Signed : Range::Unsigned};
  chunk.bind(table.label);
  std::map<LabelId, LabelId> detours;
  for (MachineBlockId target : table.targets) {
    LabelId label = function.blocks[target].label;
    if (field.range == Range::Unsigned && chunk.label(label).anchor != assembler::Label::Anchor::Unbound) {
      LabelId& detour = detours[label];
      label = detour = detour ? detour : chunk.new_label();
    }
    chunk.add_value(Operand::label(label, is_thumb1 ? -2 : 0).minus(table.label), field);
  }
  if (table.targets.size() * entry_size % 2 != 0) chunk.add_zeros(1);
  for (const auto& [label, detour] : detours) {
    chunk.bind(detour);
    chunk.emit(local_jump_row(function), {Operand::label(label)});
  }
}

}  // namespace

void choose_table_forms(MachineFunction& function) {
  if (function.jump_tables.empty()) return;
  IdVector<MachineBlockId, Extent> starts(function.blocks.size());
  std::vector<std::pair<const Instruction*, Extent>> switches;
  Extent position;
  for (MachineBlockId block : function.order) {
    starts[block] = position;
    for (const Instruction& instruction : function.blocks[block].instructions) {
      position.add(function, instruction);
      if (instruction.is(Row::switch_table) || instruction.is(Row::switch_table_narrow))
        switches.emplace_back(&instruction, position);
    }
  }

  for (const auto& [instruction, end] : switches) {
    const std::span<Operand> operands = function.operands(*instruction);
    const JumpTable& table = table_of(function, operands);
    Extent farthest = end;
    uint64_t detours = 0;
    for (MachineBlockId target : table.targets) {
      if (starts[target].code < end.code) detours += branch_size;
      if (starts[target].code > farthest.code) farthest = starts[target];
    }
    const uint64_t beyond_entries = detours + (farthest.code - end.code) + farthest.literals;
    for (unsigned size : {2, 1}) {
      const uint64_t distance = align_up(size * table.targets.size(), 2) + beyond_entries;
      if (fits_unsigned(distance / 2, 8 * size)) operands[entry_size_operand].value = size;
    }
  }
}

void encode_switch(MachineFunction& function, Operands operands) {
  const JumpTable& table = table_of(function, operands);
  const int64_t entry_size = operands[entry_size_operand].value;
  if (entry_size == branch_size && !settings_of(function).is_thumb1())
    return encode_branches(function, table, operands);
  encode_distances(function, table, operands[index_operand], entry_size);
}

}  // namespace prism::arm
