#include "backends/codegen/emit/encode.h"

#include <algorithm>

#include "assembler/listing/transcript.h"
#include "backends/codegen/assembly/function_text.h"
#include "backends/codegen/assembly/statement.h"
#include "backends/codegen/frame/landing.h"
#include "backends/codegen/target.h"
#include "support/text.h"

namespace prism::codegen {
namespace {

using assembler::FrameOperation;

/// A loop is aligned if it is expected to run this often for each call.
constexpr float hot_loop_frequency = 4;

class Encoder {
 public:
  Encoder(MachineFunction& function, FunctionText* text)
      : function_(function), target_(function.target), options_(target_.options), chunk_(function.chunk), text_(text) {}

  EncodedFunction run() {
    EncodedFunction encoded{chunk_.open(assembler::Section::text())};
    chunk_.align(target_.function_alignment);
    if (text_) text_->add_header();
    chunk_.bind(function_.start);
    if (options_.debug_level)
      next_label_ = encoded.first_instruction = chunk_.new_labels(count_instructions() + function_.order.size());
    is_outside_ = function_.blocks[function_.order.front()].framing == Framing::Outside;
    for (MachineBlockId block : function_.order) encode_block(function_.blocks[block]);
    chunk_.flush_literals();
    encoded.end = chunk_.here();

    chunk_.define({function_.source.symbol, function_.start, encoded.end, function_.symbol_other});
    define_labels();
    for (const JumpTable& table : function_.jump_tables) target_.encode_jump_table(function_, table);
    text_ ? text_->layout() : chunk_.layout();
    const bool needs_eh_frame =
        (options_.unwind_tables || function_.landing.pad) && !target_.encode_unwind_table(function_);
    encoded.has_debug_frame = !needs_eh_frame && options_.debug_level;
    if (needs_eh_frame || encoded.has_debug_frame) {
      add_frame(needs_eh_frame ? assembler::FrameSection::EhFrame : assembler::FrameSection::DebugFrame, encoded.end);
    }
    if (text_) text_->add_trailer(encoded.end);
    return encoded;
  }

 private:
  void add_frame(assembler::FrameSection section, LabelId end) {
    const bool has_table = section == assembler::FrameSection::EhFrame && function_.landing.pad;
    const assembler::FrameTraits traits = has_table ? add_exception_table(function_) : assembler::FrameTraits();
    if (chunk_.transcript) return chunk_.transcript->add_frame(function_.start, end, directives_, traits);
    assembler::add_frame_entry(chunk_, section, function_.start, end, directives_, traits);
  }

  uint32_t count_instructions() const {
    uint32_t count = 0;
    for (MachineBlockId block : function_.order) count += function_.blocks[block].instructions.size();
    return count;
  }

  void bind_next() {
    if (next_label_) chunk_.bind(LabelId(next_label_.index++));
  }

  void encode_block(const MachineBlock& block) {
    const bool enters_loop = block.loop_depth > std::exchange(loop_depth_, block.loop_depth);
    if (enters_loop && block.frequency >= hot_loop_frequency && target_.loop_alignment > 1 &&
        options_.optimizes_speed()) {
      chunk_.align(target_.loop_alignment, target_.loop_alignment * 2 / 3);
    }
    chunk_.bind(block.label);
    describe_frame_at(block);
    for (const Instruction& instruction : block.instructions) {
      bind_next();
      const std::span<const Instruction> rest(&instruction + 1, block.instructions.data() + block.instructions.size());
      if (has_text(function_, instruction)) {
        text_->add_statement(directives_, rest.empty() || !rest.front().is(Generic::Stop));
      } else if (function_.landing.pad && lands(function_, instruction)) {
        encode_call_site(instruction);
      } else if (!instruction.is(Generic::Pause)) {
        encode_instruction(instruction);
      } else if (!has_code(rest)) {
        chunk_.emit(nop_row(), {});
      }
    }
    bind_next();
    if (!block.instructions.empty() && function_.has(block.instructions.back(), Property::Barrier))
      chunk_.offer_pool_position();
  }

  /// The unwinder reads the directives in the order of their addresses, whichever way control comes to the block.
  void describe_frame_at(const MachineBlock& block) {
    if (std::exchange(follows_epilogue_, false)) directives_.push_back({block.label, FrameOperation::RestoreState});
    const bool starts_outside = block.framing != Framing::Inside;
    if (std::exchange(is_outside_, block.framing == Framing::Outside) == starts_outside) return;

    const assembler::FrameConventions& entry = target_.machine().frame;
    if (starts_outside)
      directives_.push_back({block.label, FrameOperation::DefineCfa, entry.stack_pointer, entry.pushed_by_call});
    const Frame& frame = function_.frame;
    for (const assembler::FrameDirective& step :
         std::span(function_.frame_directives)
             .subspan(frame.first_prologue_directive, frame.prologue_directive_count)) {
      if (!starts_outside) {
        directives_.emplace_back(step).label = block.label;
      } else if (step.operation == FrameOperation::SavedAt) {
        directives_.push_back({block.label, FrameOperation::Restore, step.reg});
      }
    }
  }

  void encode_call_site(const Instruction& call) {
    const LabelId start = chunk_.here();
    encode_instruction(call);
    const uint8_t slot_size = function_.has(call, Property::DelaySlot) ? 4 : 0;
    function_.landing.sites.push_back({start, chunk_.here(), slot_size});
  }

  /// Whether any of these takes room before the next Pause.
  bool has_code(std::span<const Instruction> instructions) const {
    const auto found = std::ranges::find_if(instructions, [&](const Instruction& each) {
      return each.row >= assembler::first_row || has_text(function_, each) || each.is(Generic::Pause);
    });
    return found != instructions.end() && !found->is(Generic::Pause);
  }

  /// Every family has a row of this name.
  RowId nop_row() {
    while (function_.set.row_name(nop_row_) != "nop") PRISM_CHECK(++nop_row_ < function_.set.rows.size());
    return nop_row_;
  }

  void encode_instruction(const Instruction& instruction) {
    const std::span<Operand> operands = function_.operands(instruction);
    switch (instruction.row) {
      case Generic::Nothing:
      case Generic::Stop:
      case Generic::Assembly: return;
      case Generic::Label: return chunk_.bind(operands[0].label_id());
      case Generic::Unwind:
        directives_.push_back(function_.frame_directives[operands[0].value]);
        directives_.back().label = chunk_.here();
        follows_epilogue_ |= directives_.back().operation == FrameOperation::RememberState;
        return;
      default: PRISM_CHECK(instruction.row >= assembler::first_row);
    }
    for (Operand& operand : operands) {
      if (is_block(operand))
        operand = Operand::label(function_.blocks[MachineBlockId(operand.id)].label, operand.value, operand.modifier);
    }
    if (function_.has(instruction, Property::Pseudo))
      return target_.encode_pseudo(function_, instruction.row, operands);
    chunk_.emit(instruction.row, operands);
  }

  /// Data may hold the address of a label whose block is gone. Nothing jumps there, so any address will do.
  void define_labels() {
    if (function_.source.labels.empty()) return;
    std::vector<SymbolId> defined;
    for (const MachineBlock& block : function_.blocks) {
      if (!block.symbol) continue;
      chunk_.define({block.symbol, block.label});
      defined.push_back(block.symbol);
    }
    std::ranges::sort(defined);
    for (SymbolId label : function_.source.labels) {
      if (!std::ranges::binary_search(defined, label)) chunk_.define({label, function_.start});
    }
  }

  MachineFunction& function_;
  const Target& target_;
  const Options& options_;
  assembler::Chunk& chunk_;
  FunctionText* text_;
  std::vector<assembler::FrameDirective> directives_;
  LabelId next_label_;
  RowId nop_row_ = assembler::first_row;
  uint16_t loop_depth_ = 0;
  bool follows_epilogue_ = false;
  bool is_outside_ = false;  ///< Whether the directives so far describe no frame.
};

}  // namespace

EncodedFunction encode(MachineFunction& function, FunctionText* text) { return Encoder(function, text).run(); }

void Target::encode_pseudo(MachineFunction& function, RowId row, Operands /*operands*/) const {
  internal_error(concat(function.set.row_name(row), " was not expanded"));
}

void Target::encode_jump_table(MachineFunction& function, const JumpTable& table) const {
  assembler::Chunk& chunk = function.chunk;
  chunk.open(assembler::Section::read_only());
  chunk.align(4);
  chunk.bind(table.label);
  for (MachineBlockId target : table.targets)
    chunk.add_value(Operand::label(function.blocks[target].label).minus(table.label), 4);
}

}  // namespace prism::codegen
