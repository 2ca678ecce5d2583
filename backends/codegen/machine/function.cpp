#include "backends/codegen/machine/function.h"

#include <algorithm>

#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

/// These change an operand where it lies: one that is built field by field and then copied stalls the processor.
void set_role(Operand& operand, uint8_t role, RegisterClassId register_class = assembler::no_class,
              int64_t tied_to = 0) {
  if (operand.is_register() || is_virtual(operand)) {
    operand.flags = role;
    operand.extra = register_class;
    operand.value = tied_to;
  } else {
    operand.flags = 0;
    operand.extra = assembler::no_class;
  }
}

void set_role(Operand& operand, const assembler::OperandInfo& info, const Registers& registers) {
  if (!operand.is_register() && !is_virtual(operand)) return set_role(operand, 0);
  uint8_t role = info.is_def() ? Role::Def : Role::Use;
  if (info.role == assembler::Role::EarlyDef) role |= Role::Early;
  if (info.is_tied()) role |= Role::Tied;
  const bool is_narrowed = info.register_class == registers.narrowed_class;
  set_role(operand, role, is_narrowed ? registers.narrowed_to : info.register_class, info.is_tied() ? info.tied_to : 0);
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
  if (keeps_notes_) notes_.reserve(source.records().count + source.value_count());
}

Instruction MachineFunction::make(RowId row, Operands given, ValueId source_value) {
  const bool is_generic = row < assembler::first_row;
  const auto infos = is_generic ? std::span<const assembler::OperandInfo>() : set.operands(row);
  const size_t first = operands_.size(), count = is_generic ? given.size() : infos.size();
  const bool omits_last = given.size() < count;
  if (omits_last && (given.size() + 1 < count || !infos.back().optional))
    internal_error(std::string("too few operands for ") += set.row_name(row));

  // `given` may be another instruction's operands, so the old array outlives this call if it has to grow.
  std::vector<Operand> outgrown;
  if (first + count > operands_.capacity()) {
    outgrown.reserve(2 * first + count);
    outgrown.assign(operands_.begin(), operands_.end());
    outgrown.swap(operands_);
  }
  for (const Operand& operand : given.first(count - omits_last)) operands_.push_back(operand);
  if (omits_last) operands_.push_back(Operand::none());

  Operand* const own = operands_.data() + first;
  Instruction instruction{row, static_cast<uint8_t>(count), Type::Void, static_cast<uint32_t>(first), source_value};
  if (is_generic) {
    for (size_t index = 0; index < count; ++index)
      set_role(own[index], index == 0 && row != Generic::Keep ? Role::Def : Role::Use);
    return instruction;
  }
  for (size_t index = 0; index < count; ++index) set_role(own[index], infos[index], target.registers);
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
  add_operand(instruction, Operand::reg(reg));
  set_role(operands_.back(), role | Role::Implicit);
}

MachineBlockId MachineFunction::add_block(float frequency, uint16_t loop_depth) {
  const MachineBlockId id = blocks.add();
  blocks[id].label = chunk.new_label();
  blocks[id].frequency = frequency;
  blocks[id].loop_depth = loop_depth;
  return id;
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
