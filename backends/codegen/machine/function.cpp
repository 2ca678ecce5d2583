#include "backends/codegen/machine/function.h"

#include <algorithm>

#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

bool takes_a_role(const Operand& operand) { return operand.is_register() || is_virtual(operand); }

Operand with_role(Operand operand, uint8_t role, RegisterClassId register_class = assembler::no_class) {
  const bool is_register = takes_a_role(operand);
  operand.flags = is_register ? role : 0;
  operand.extra = is_register ? register_class : assembler::no_class;
  if (is_register) operand.value = 0;
  return operand;
}

Operand with_role(const Operand& operand, const assembler::OperandInfo& info, const Registers& registers) {
  uint8_t role = info.is_def() ? Role::Def : Role::Use;
  if (info.role == assembler::Role::EarlyDef) role |= Role::Early;
  if (info.is_tied()) role |= Role::Tied;
  const bool is_narrowed = info.register_class == registers.narrowed_class;
  Operand result = with_role(operand, role, is_narrowed ? registers.narrowed_to : info.register_class);
  if (result.flags & Role::Tied) result.value = info.tied_to;
  return result;
}

}  // namespace

MachineFunction::MachineFunction(ir::Function& source, const Target& target, assembler::Chunk& chunk)
    : source(source),
      target(target),
      set(target.machine().instructions),
      chunk(chunk),
      start(chunk.new_label()),
      keeps_notes_(target.options.debug_level > 0) {
  operands_.reserve(size_t{4} * source.value_count());
}

Instruction MachineFunction::make(RowId row, Operands given, ValueId source_value) {
  // `given` may be another instruction's operands, so the old array outlives this call if it has to grow.
  std::vector<Operand> outgrown;
  if (operands_.size() + given.size() > operands_.capacity()) {
    outgrown.reserve(2 * operands_.size() + given.size());
    outgrown.assign(operands_.begin(), operands_.end());
    outgrown.swap(operands_);
  }
  Instruction instruction{row, static_cast<uint8_t>(given.size()), Type::Void, static_cast<uint32_t>(operands_.size()),
                          source_value};
  if (row < assembler::first_row) {
    for (size_t index = 0; index < given.size(); ++index) {
      operands_.push_back(with_role(given[index], index == 0 && row != Generic::Keep ? Role::Def : Role::Use));
    }
    return instruction;
  }

  const auto infos = set.operands(row);
  const bool omits_last = given.size() + 1 == infos.size() && infos.back().optional;
  if (given.size() < infos.size() && !omits_last)
    internal_error(std::string("too few operands for ") += set.row_name(row));
  instruction.operand_count = infos.size();
  for (size_t index = 0; index < infos.size(); ++index) {
    operands_.push_back(
        with_role(index < given.size() ? given[index] : Operand::none(), infos[index], target.registers));
  }
  if (set.row(row).implicit_defs | set.row(row).implicit_uses) {
    for (RegisterId reg : set.implicit_defs(row)) add_implicit(instruction, reg, Role::Def);
    for (RegisterId reg : set.implicit_uses(row)) add_implicit(instruction, reg, Role::Use);
  }
  return instruction;
}

Instruction MachineFunction::make_copy(Operand to, Operand from, Type type, ValueId source_value) {
  Instruction copy = make(Generic::Copy, std::array{to, from}, source_value);
  copy.type = type;
  return copy;
}

Instruction MachineFunction::clone(const Instruction& instruction) {
  Instruction copy = instruction;
  copy.first_operand = operands_.size();
  for (unsigned index = 0; index < instruction.operand_count; ++index) {
    operands_.push_back(operands_[instruction.first_operand + index]);
  }
  copy.before = clone_notes(instruction.before);
  copy.after = clone_notes(instruction.after);
  return copy;
}

void MachineFunction::add_operand(Instruction& instruction, Operand operand) {
  PRISM_CHECK(instruction.operand_count < UINT8_MAX);
  if (instruction.first_operand + instruction.operand_count != operands_.size()) {
    const uint32_t first = std::exchange(instruction.first_operand, operands_.size());
    for (unsigned index = 0; index < instruction.operand_count; ++index) operands_.push_back(operands_[first + index]);
  }
  operands_.push_back(operand);
  ++instruction.operand_count;
}

void MachineFunction::add_implicit(Instruction& instruction, RegisterId reg, uint8_t role) {
  add_operand(instruction, with_role(Operand::reg(reg), role | Role::Implicit));
}

MachineBlockId MachineFunction::add_block(float frequency, uint16_t loop_depth) {
  return blocks.add({.label = chunk.new_label(), .frequency = frequency, .loop_depth = loop_depth});
}

void MachineFunction::add_edge(MachineBlockId from, MachineBlockId to) {
  blocks[from].successors.push_back(to);
  blocks[to].predecessors.push_back(from);
}

Operand MachineFunction::add_virtual(Type type, RegisterClassId register_class) {
  return virtual_operand(virtuals.add({ir::is_integer(type) ? source.word_type() : type, register_class}));
}

SlotId MachineFunction::add_spill_slot(Type type) {
  const uint32_t size = std::bit_ceil(source.size_of(type));
  return source.slots.add({size, std::min(size, target.stack_alignment)});
}

void MachineFunction::add_note(NoteId& ring, const Note& note) {
  if (!keeps_notes_) return;
  const NoteId added = notes_.add(note);
  notes_[added].next = added;
  ring = join_notes(ring, added);
}

NoteId MachineFunction::join_notes(NoteId first, NoteId second) {
  if (first && second) std::swap(notes_[first].next, notes_[second].next);
  return second ? second : first;
}

NoteId MachineFunction::clone_notes(NoteId ring) {
  NoteId copy;
  for_each_note(ring, [&](Note note) { add_note(copy, note); });
  return copy;
}

}  // namespace prism::codegen
