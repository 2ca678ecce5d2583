// Appends machine instructions to a list. A pass that changes a block builds its new list with one of these.
#pragma once

#include <utility>
#include <vector>

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

class MachineBuilder {
 public:
  MachineBuilder(MachineFunction& function, std::vector<Instruction>& out) : function_(function), out_(&out) {}

  MachineFunction& function() const { return function_; }

  /// New instructions take the position of this IR instruction.
  ValueId source;

  /// Takes all of the row's operands, defs too. The reference holds until the next instruction is added.
  Instruction& emit(RowId row, Operands operands) { return append(function_.make(row, operands, source)); }
  Instruction& emit(RowId row, std::initializer_list<Operand> operands = {}) { return emit(row, Operands(operands)); }
  Instruction& emit_copy(Operand to, Operand from, Type type) {
    return append(function_.make_copy(to, from, type, source));
  }
  void bind(LabelId label) { emit(Generic::Label, {Operand::label(label)}); }

  /// Appends an instruction as it is, after the notes that are waiting for one.
  Instruction& append(Instruction instruction) {
    if (waiting_) instruction.before = function_.join_notes(std::exchange(waiting_, {}), instruction.before);
    return out_->emplace_back(instruction);
  }
  Instruction& last() const { return out_->back(); }
  /// Leaves an instruction out. The notes before it wait for the next one.
  void drop(const Instruction& instruction) { waiting_ = function_.join_notes(waiting_, instruction.before); }
  /// Adds a note before the next instruction.
  void note(const Note& note) { function_.add_note(waiting_, note); }

  // Unwind information. Each holds from the end of the instruction before it. Offsets of saves are from the CFA.

  void define_cfa(RegisterId base, int64_t offset) { unwind(assembler::FrameOperation::DefineCfa, base, offset); }
  void define_cfa_offset(int64_t offset) { unwind({{}, assembler::FrameOperation::DefineCfaOffset, 0, offset}); }
  void saved_at(RegisterId reg, int64_t offset) { unwind(assembler::FrameOperation::SavedAt, reg, offset); }
  void saved_in(RegisterId reg, RegisterId holder) {
    unwind(assembler::FrameOperation::SavedIn, reg, function_.chunk.machine().dwarf_number(holder));
  }
  void restored(RegisterId reg) { unwind(assembler::FrameOperation::Restore, reg, 0); }
  void unwind(assembler::FrameDirective directive);

 protected:
  void write_to(std::vector<Instruction>& out) { out_ = &out; }
  std::vector<Instruction>& output() const { return *out_; }

  MachineFunction& function_;

 private:
  void unwind(assembler::FrameOperation operation, RegisterId reg, int64_t offset) {
    unwind({{}, operation, function_.chunk.machine().dwarf_number(reg), offset});
  }

  std::vector<Instruction>* out_;
  NoteId waiting_;
};

inline void MachineBuilder::unwind(assembler::FrameDirective directive) {
  // Waiting notes belong before the next real instruction.
  const Operand index = Operand::immediate(static_cast<int64_t>(function_.frame_directives.size()));
  out_->push_back(function_.make(Generic::Unwind, {&index, 1}, source));
  function_.frame_directives.push_back(std::move(directive));
}

}  // namespace prism::codegen
