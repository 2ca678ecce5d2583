#include "backends/codegen/frame/expand.h"

#include <algorithm>

#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

class Expansion {
 public:
  explicit Expansion(MachineFunction& function)
      : function_(function), target_(function.target), out_(function, code_), draft_out_(function, draft_) {}

  void run() {
    const int64_t frame_size = function_.frame.size;
    for (MachineBlockId id : function_.order) {
      MachineBlock& block = function_.blocks[id];
      is_outside_ = block.framing == Framing::Outside;
      function_.frame.size = is_outside_ ? target_.machine().frame.pushed_by_call : frame_size;
      if (id == function_.order.front()) add_entry(block.instructions.front());
      if (block.framing == Framing::Opens) add_prologue(branch_into(block));
      for (const Instruction& instruction : block.instructions) add(instruction);
      block.instructions.assign(code_.begin(), code_.end());
      code_.clear();
    }
    function_.frame.size = frame_size;
  }

 private:
  /// The parameters are already in their registers on entry, so the first notes go ahead of the prologue.
  void add_entry(Instruction& first) {
    NoteId later;
    bool in_body = false;
    function_.for_each_note(std::exchange(first.before, {}), [&](Note note) {
      in_body |=
          note.kind == Note::Kind::Record && function_.source[note.record].kind == ir::DebugRecord::Kind::Statement;
      in_body ? function_.add_note(later, note) : out_.note(note);
    });
    first.before = later;
    if (!function_.source.attributes.is_naked) {
      target_.emit_entry(draft_out_);
      is_outside_ ? add_draft() : add_prologue({});
    }
    out_.note({.kind = Note::Kind::PrologueEnd});
  }

  /// To a debugger, a prologue on an edge is a part of the branch.
  ValueId branch_into(const MachineBlock& block) const {
    return function_.blocks[block.predecessors.front()].instructions.back().source;
  }

  void add_prologue(ValueId source) {
    Frame& frame = function_.frame;
    draft_out_.source = source;
    frame.first_prologue_directive = function_.frame_directives.size();
    target_.emit_prologue(draft_out_);
    frame.prologue_directive_count = function_.frame_directives.size() - frame.first_prologue_directive;
    add_draft();
  }

  bool leaves_frame(const Instruction& instruction) const {
    if (is_outside_) return false;
    if (!instruction.is(Generic::Jump)) return function_.has(instruction, Property::Return);
    return function_.blocks[MachineBlockId(function_.operands(instruction)[0].id)].framing == Framing::Outside;
  }

  void add(Instruction instruction) {
    out_.drop(instruction);
    instruction.before = {};
    const NoteId after = std::exchange(instruction.after, {});
    const size_t start = code_.size();
    draft_out_.source = instruction.source;

    if (instruction.is(Generic::Copy)) {
      const Operand to = function_.operands(instruction)[0], from = function_.operands(instruction)[1];
      if (!same_place(to, from)) {
        target_.emit_copy(draft_out_, to, from, instruction.type);
        add_draft();
        add_note_after(start, {.kind = Note::Kind::Copied, .type = instruction.type, .to = to, .from = from});
      }
    } else if (leaves_frame(instruction)) {
      add_epilogue(instruction);
    } else if (!instruction.is(Generic::Undefine) && !instruction.is(Generic::Keep)) {
      add_expanded(instruction);
    }

    if (!target_.options.debug_level) return;
    function_.for_each_note(after, [&](Note note) { add_note_after(start, note); });
    if (instruction.defines && !instruction.is(Generic::Undefine)) {
      const Operand place = function_.operands(instruction)[0];
      add_note_after(start, {.kind = Note::Kind::Holds, .value = instruction.defines, .to = place});
    }
  }

  /// On the last instruction since `start`; if there is none, the note already holds at this place.
  void add_note_after(size_t start, const Note& note) {
    if (code_.size() == start) return out_.note(note);
    function_.add_note(code_.back().after, note);
  }

  void add_epilogue(const Instruction& exit) {
    if (function_.source.attributes.is_naked) {
      out_.append(function_.make(Generic::Stop, {}, exit.source));
      return;
    }
    target_.emit_epilogue(draft_out_, exit);
    if (std::ranges::any_of(draft_, [](const Instruction& each) { return each.is(Generic::Unwind); })) {
      out_.unwind({.operation = assembler::FrameOperation::RememberState});
    }
    out_.note({.kind = Note::Kind::EpilogueBegin});
    add_draft();
  }

  void add_draft() {
    for (const Instruction& instruction : draft_) {
      if (instruction.is(Generic::Unwind)) {
        code_.push_back(instruction);
      } else {
        add_expanded(instruction);
      }
    }
    draft_.clear();
  }

  void add_expanded(const Instruction& instruction) {
    const Operands operands = function_.operands(instruction);
    const bool is_generic = instruction.row < assembler::first_row;
    if (!is_generic && (function_.has(instruction, Property::Pseudo) || std::ranges::any_of(operands, is_slot))) {
      const SmallVector<Operand, assembler::max_operands> copied(operands.begin(), operands.end());
      out_.source = instruction.source;
      if (target_.expand(out_, instruction.row, as_span(copied))) return;
    }
    out_.append(instruction);
  }

  MachineFunction& function_;
  const Target& target_;
  std::vector<Instruction> code_, draft_;  ///< A draft is what the target made and is yet to be expanded.
  MachineBuilder out_, draft_out_;
  bool is_outside_ = false;
};

}  // namespace

void expand(MachineFunction& function) { Expansion(function).run(); }

}  // namespace prism::codegen
