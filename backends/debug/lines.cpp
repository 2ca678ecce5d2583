// A row of the line table says where in the source the instructions from its address on come from. Rows that are
// marked as statements are where `break` and `next` stop. In optimized code only a statement's own marker makes one,
// since its instructions may be scattered; without optimization so does each new line of a long expression.
#include "backends/debug/lines.h"

#include "assembler/line_table.h"
#include "backends/codegen/target.h"

namespace prism::debug {
namespace {

using codegen::Note;

class LineRows {
 public:
  LineRows(const CodeMap& code, const SourceManager& sources)
      : code_(code), function_(code.function()), source_(function_.source), cursor_(sources) {}

  void run() {
    add_row(function_.start, source_.position.location, true);
    codegen::MachineBlockId previous;
    for (codegen::MachineBlockId id : function_.order) {
      // Markers that no instruction followed would stop every path into this block, not only their own,
      // or show the state after their statement.
      const codegen::MachineBlock& block = function_.blocks[id];
      if (block.predecessors.size() != 1 || block.predecessors.front() != previous || has_taken_effect_)
        statements_.clear();
      uint32_t number = code_.first_number(id);
      for (const codegen::Instruction& instruction : block.instructions) add_instruction(instruction, number++);
      previous = id;
    }
    assembler::add_line_sequence(function_.chunk, function_.start, code_.end(), rows_);
  }

 private:
  void read(const Note& note) {
    if (note.kind == Note::Kind::EpilogueBegin) begins_epilogue_ = true;
    if (note.kind != Note::Kind::Record) return;
    has_taken_effect_ = !starts_statement(note, source_);
    if (!has_taken_effect_) statements_.push_back(source_[note.record].position.location);
  }

  void add_instruction(const codegen::Instruction& instruction, uint32_t number) {
    function_.for_each_note(instruction.before, [&](const Note& note) { read(note); });
    if (code_.offset(number) == code_.end_offset(number)) return;

    // A debugger finds a caller's line just before the return address, so a delay slot belongs to its branch's line.
    if (std::exchange(awaits_delay_slot_, function_.has(instruction, codegen::Property::DelaySlot))) return;

    const assembler::LabelId label = code_.label(number);
    const size_t first_row = rows_.size();
    for (SourceLocation statement : statements_) {
      if (add_row(label, statement, true)) rows_.back().prologue_end = !std::exchange(is_past_prologue_, true);
    }
    // Where a statement starts, a debugger is to report that, whichever part of it the instruction is for.
    const SourceLocation location =
        instruction.source ? source_.position_of(instruction.source).location : SourceLocation();
    if (statements_.empty() && location != latest_ && is_past_prologue_) add_expression_row(label, location);
    statements_.clear();

    if (std::exchange(begins_epilogue_, false) && (rows_.size() > first_row || add_row(label, latest_, false))) {
      rows_.back().epilogue_begin = true;
    }
  }

  void add_expression_row(assembler::LabelId label, SourceLocation location) {
    const uint32_t previous_line = rows_.back().line;
    if (!add_row(label, location, false)) return;
    rows_.back().is_statement = !function_.target.options.optimize && rows_.back().line != previous_line;
  }

  bool add_row(assembler::LabelId label, SourceLocation location, bool is_statement) {
    if (!location) return false;
    const SourcePosition position = cursor_.position(latest_ = location);
    rows_.push_back(
        {label, file_number(position.file, function_.target.options), position.line, position.column, is_statement});
    return true;
  }

  const CodeMap& code_;
  const codegen::MachineFunction& function_;
  const ir::Function& source_;
  SourceManager::Cursor cursor_;
  std::vector<assembler::LineEntry> rows_;
  std::vector<SourceLocation> statements_;  ///< Those that start at the next instruction.
  SourceLocation latest_;
  bool has_taken_effect_ = false;  ///< Whether a variable has changed since the last of them.
  bool is_past_prologue_ = false;
  bool begins_epilogue_ = false;
  bool awaits_delay_slot_ = false;
};

}  // namespace

void add_lines(const CodeMap& code, const SourceManager& sources) { LineRows(code, sources).run(); }

}  // namespace prism::debug
