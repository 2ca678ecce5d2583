// Machine code before it is encoded: blocks of rows from the family's instruction table.
//
// Selection leaves it in this form, which the allocator relies on:
//  - A virtual register may have several definitions. A physical one that the allocator may use lives only within a
//    block, between a Copy and the instruction that needs it there; in the entry block it may be live from the start.
//  - Flags live only between neighbours. What the allocator puts between them, a Copy or a rematerialized
//    instruction, leaves the flags alone.
//  - A block ends in a Jump, a return, a Stop or another barrier, perhaps after conditional branches.
//  - No edge is critical: code for an edge goes before its block's only Jump, or at the start of its target.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "assembler/call_frames.h"
#include "assembler/chunk.h"
#include "assembler/instruction_set.h"
#include "backends/codegen/frame/frame.h"
#include "middle/ir/function.h"

namespace prism::codegen {

class Target;

using assembler::LabelId;
using assembler::Operand;
using assembler::OperandKind;
using assembler::Operands;
using assembler::Property;
using assembler::RegisterClassId;
using assembler::RegisterId;
using assembler::RegisterSet;
using assembler::RowId;
using ir::SlotId;
using ir::Type;
using ir::ValueId;

using MachineBlockId = Id<struct MachineBlockTag>;
using VirtualId = Id<struct VirtualTag>;
using NoteId = Id<struct NoteTag>;

/// The rows that every family shares.
struct Generic {
  enum : RowId {
    Nothing,   ///< Holds notes where no instruction is left to hold them.
    Copy,      ///< To, from: each a register or a slot. `type` says how much is copied.
    Undefine,  ///< Defines its operand without giving it a value.
    Jump,      ///< To a block.
    Stop,      ///< Control never gets here.
    Label,     ///< Binds a label.
    Unwind,    ///< Its immediate is an index into `frame_directives`.
    Assembly,  ///< An `asm` statement, which `source` is. It has one operand for each register that it involves.
    Keep,      ///< Reads its operand, in a register or in memory, and does nothing. It is gone after expansion.
    Pause,     ///< A no-op, unless an instruction follows before the next Pause or the end of the block.
  };
};

/// `Operand::flags` of a register. Its `extra` is the class that it must be in, or `no_class`.
struct Role {
  enum : uint8_t {
    Use = 1 << 0,
    Def = 1 << 1,
    Early = 1 << 2,     ///< With Def: written before the uses are read.
    Tied = 1 << 3,      ///< A def and a use that must be one register. The `value` of each is the other's index.
    Implicit = 1 << 4,  ///< A physical register past the row's own operands.
  };
};

constexpr Operand virtual_operand(VirtualId id) { return {.kind = OperandKind::VirtualRegister, .id = id.index}; }
constexpr Operand block_operand(MachineBlockId id) { return {.kind = OperandKind::Block, .id = id.index}; }
/// Stands for the slot's address where a row takes a base register, and for its contents in a Copy.
constexpr Operand slot_operand(SlotId id, int64_t offset = 0) {
  return {.kind = OperandKind::Slot, .id = id.index, .value = offset};
}
constexpr bool is_virtual(const Operand& operand) { return operand.kind == OperandKind::VirtualRegister; }
constexpr bool is_slot(const Operand& operand) { return operand.kind == OperandKind::Slot; }
constexpr bool is_block(const Operand& operand) { return operand.kind == OperandKind::Block; }
constexpr bool is_def(const Operand& operand) { return operand.flags & Role::Def; }
constexpr bool is_use(const Operand& operand) { return operand.flags & Role::Use; }
/// Whether two operands are the same register or the same place in a slot, whatever their roles.
constexpr bool same_place(const Operand& one, const Operand& other) {
  return one.kind == other.kind && one.id == other.id && (!is_slot(one) || one.value == other.value);
}

struct Instruction {
  RowId row = Generic::Nothing;
  uint8_t operand_count = 0;
  Type type = Type::Void;  ///< Of a Copy.
  uint32_t first_operand = 0;
  ValueId source;   ///< The IR instruction whose position it has. None in the prologue.
  ValueId defines;  ///< The IR value that its first operand holds afterwards, if any. Only debug information reads it.
  NoteId before;    ///< Belong to this place in the code: they stay when the instruction moves or goes.
  NoteId after;     ///< Tell what the instruction did, and go with it.

  bool is(RowId other) const { return row == other; }
};

/// Something that only the debugger is told. Notes exist only under -g, and are never operands, so they cannot
/// change the code. A NoteId in an instruction is the last of a ring.
struct Note {
  enum class Kind : uint8_t {
    Record,  ///< An IR debug record stands here.
    Holds,   ///< `to` holds `value`.
    Copied,  ///< `to` holds what `from` holds.
    /// Code that several paths had in common, and now share. The variable of `record` is unknown from here on; without
    /// a record, the next instruction belongs to no one line.
    Merged,
    PrologueEnd,
    EpilogueBegin,
  };

  Kind kind = Kind::Record;
  Type type = Type::Void;  ///< Of what was copied.
  NoteId next;
  ir::RecordId record;
  ValueId value;
  Operand to, from;  ///< Physical registers or slots.
};

/// How a block stands to the stack frame. All are Inside, unless frame/shrink_wrap.h finds paths that need none.
enum class Framing : uint8_t {
  Inside,   ///< If it jumps to a block that is Outside, an epilogue goes before the jump.
  Outside,  ///< The stack pointer and the callee-saved registers are as the caller left them.
  Opens,    ///< As Inside, but it is entered from Outside and starts with a prologue.
};

struct MachineBlock {
  std::vector<Instruction> instructions;
  SmallVector<MachineBlockId, 2> successors, predecessors;  ///< Without repeats.
  LabelId label;
  SymbolId symbol;  ///< The label of the source that stands for its address.
  float frequency = 1;
  uint16_t loop_depth = 0;
  bool is_edge = false;  ///< It was made for the copies on one edge of the IR.
  Framing framing = Framing::Inside;
};

struct VirtualRegister {
  Type type = Type::Void;  ///< What a copy or a spill moves. An integer's is always the word type.
  RegisterClassId register_class = assembler::no_class;  ///< Each operand may narrow it further.
  /// Its one definition reads no virtual register and sets no flags, so it may be repeated anywhere.
  bool is_rematerializable = false;
};

struct JumpTable {
  LabelId label;
  std::vector<MachineBlockId> targets;
};

/// Where an exception that passes through the function lands.
struct Landing {
  LabelId pad;  ///< None in a function without cleanups.
  SymbolId personality;
  SymbolId resume;  ///< The one callee whose exceptions do not land.
  struct CallSite {
    LabelId start, end;
    uint8_t beyond_end = 0;  ///< The size of a delay slot.
  };
  std::vector<CallSite> sites;  ///< Filled in as the code is encoded.
};

class MachineFunction {
 public:
  MachineFunction(ir::Function& source, const Target& target, assembler::Chunk& chunk);

  ir::Function& source;  ///< Legalized. Its slots are this function's.
  const Target& target;
  const assembler::InstructionSet& set;
  assembler::Chunk& chunk;  ///< Gives labels, and takes read-only data at any time. The code is added last.

  IdVector<MachineBlockId, MachineBlock> blocks;
  /// The blocks as they are laid out, the entry first. One that ends up with no code leaves this list, and branches go
  /// past it; it stays among the successors, for the sake of its notes. Predecessors are not kept after allocation.
  std::vector<MachineBlockId> order;
  IdVector<VirtualId, VirtualRegister> virtuals;
  std::vector<JumpTable> jump_tables;
  std::vector<assembler::FrameDirective> frame_directives;  ///< Their labels are bound when the code is encoded.
  LabelId start;                                            ///< The function's address.
  uint8_t symbol_other = 0;                                 ///< See `assembler::Definition`.
  Frame frame;
  Landing landing;

  /// Adding operands to any instruction may move them all.
  std::span<Operand> operands(const Instruction& instruction) {
    return {operands_.data() + instruction.first_operand, instruction.operand_count};
  }
  Operands operands(const Instruction& instruction) const {
    return {operands_.data() + instruction.first_operand, instruction.operand_count};
  }
  /// Whether the row has any of `properties`. Generic rows have the ones that one would expect.
  bool has(const Instruction& instruction, uint32_t properties) const {
    return (instruction.row < assembler::first_row ? generic_properties(instruction.row)
                                                   : set.row(instruction.row).properties) &
           properties;
  }

  /// Gives the operands their roles from the row, and adds its implicit ones.
  Instruction make(RowId row, Operands operands, ValueId source_value);
  Instruction make_copy(Operand to, Operand from, Type type, ValueId source_value);
  /// A duplicate with operands and notes of its own.
  Instruction clone(const Instruction& instruction);
  /// Appends an operand whose role is already set.
  void add_operand(Instruction& instruction, Operand operand);
  void add_implicit(Instruction& instruction, RegisterId reg, uint8_t role);

  MachineBlockId add_block(float frequency, uint16_t loop_depth);
  void add_edge(MachineBlockId from, MachineBlockId to);
  Operand add_virtual(Type type, RegisterClassId register_class);
  /// A slot that holds one value of the type.
  SlotId add_spill_slot(Type type);

  // Notes. Without -g nothing is added.

  const Note& operator[](NoteId note) const { return notes_[note]; }
  void add_note(NoteId& ring, const Note& note);
  /// The ring with the notes of `first` and then those of `second`.
  NoteId join_notes(NoteId first, NoteId second);
  template <class Visitor>
  void for_each_note(NoteId ring, Visitor visit) const {
    for (NoteId note = ring; ring;) {
      note = notes_[note].next;
      visit(notes_[note]);
      if (note == ring) break;
    }
  }

 private:
  static constexpr uint32_t generic_properties(RowId row) {
    switch (row) {
      case Generic::Jump: return Property::Branch | Property::Barrier;
      case Generic::Stop: return Property::Barrier;
      case Generic::Label:
      case Generic::Pause:
      case Generic::Unwind: return Property::SideEffects;
      case Generic::Assembly: return Property::SideEffects | Property::Loads | Property::Stores | Property::SetsFlags;
      default: return 0;
    }
  }
  NoteId clone_notes(NoteId ring);

  std::vector<Operand> operands_;
  IdVector<NoteId, Note> notes_;
  bool keeps_notes_;
};

}  // namespace prism::codegen
