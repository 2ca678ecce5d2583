#include "assembler/listing/transcript.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "assembler/byte_writer.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

/// The call frame instructions that have no directive of their own.
constexpr uint8_t define_cfa_expression = 0x0f, saved_at_expression = 0x10;

std::string escape_for(const FrameDirective& directive) {
  std::vector<uint8_t> bytes;
  ByteWriter out(bytes, ByteOrder::Little);
  if (directive.operation == FrameOperation::CfaExpression) out.u8(define_cfa_expression);
  if (directive.operation == FrameOperation::SavedAtExpression) {
    out.u8(saved_at_expression);
    out.uleb128(directive.reg);
  }
  if (directive.operation != FrameOperation::Escape) out.uleb128(directive.expression.size());
  out.bytes(directive.expression);
  std::string text = "escape ";
  for (size_t index = 0; index < bytes.size(); ++index) append(text, index == 0 ? "" : ", ", unsigned{bytes[index]});
  return text;
}

/// What follows ".cfi_".
std::string text_of(const FrameDirective& directive) {
  const unsigned reg = directive.reg;
  const int64_t offset = directive.offset;
  switch (directive.operation) {
    case FrameOperation::DefineCfa: return concat("def_cfa ", reg, ", ", offset);
    case FrameOperation::DefineCfaRegister: return concat("def_cfa_register ", reg);
    case FrameOperation::DefineCfaOffset: return concat("def_cfa_offset ", offset);
    case FrameOperation::AdjustCfaOffset: return concat("adjust_cfa_offset ", offset);
    case FrameOperation::SavedAt: return concat("offset ", reg, ", ", offset);
    case FrameOperation::SavedAtRegisterOffset: return concat("rel_offset ", reg, ", ", offset);
    case FrameOperation::SavedIn: return concat("register ", reg, ", ", offset);
    case FrameOperation::Restore: return concat("restore ", reg);
    case FrameOperation::SameValue: return concat("same_value ", reg);
    case FrameOperation::Undefined: return concat("undefined ", reg);
    case FrameOperation::RememberState: return "remember_state";
    case FrameOperation::RestoreState: return "restore_state";
    default: return escape_for(directive);
  }
}

}  // namespace

std::string Transcript::label_name(uint32_t number, LabelId label) { return concat(".L", number, '_', label.index); }

Transcript::Mark* Transcript::explain(Chunk& chunk, Mark::Bytes bytes, Operands operands) {
  if (is_muted_) return nullptr;
  chunk.here();
  Mark& mark = marks_.back();
  mark.bytes = bytes;
  mark.first_operand = operands_.size();
  operands_.insert(operands_.end(), operands.begin(), operands.end());
  return &mark;
}

void Transcript::explain_as_text(Chunk& chunk, std::string text) {
  Mark* mark = explain(chunk, Mark::Bytes::Text);
  if (!mark) return;
  mark->text = texts_.size();
  texts_.push_back(std::move(text));
}

void Transcript::note_instruction(Chunk& chunk, RowId row, Operands operands) {
  const size_t count = chunk.machine().instructions.row(row).operand_count;
  if (Mark* mark = explain(chunk, Mark::Bytes::Instruction, operands.first(count))) mark->row = row;
}

void Transcript::note_value(Chunk& chunk, const Operand& value, DataField field) {
  if (is_muted_) return;
  // A literal that verbatim text asked for is made again by whoever assembles that text.
  if (value.is_label() && std::ranges::any_of(verbatim_labels_, [&](auto range) {
        return range.first < value.label_id() && value.label_id() < range.second;
      }))
    return;
  if (Mark* mark = explain(chunk, Mark::Bytes::Value, {&value, 1})) mark->field = field;
}

void Transcript::note_padding(Chunk& chunk, uint64_t alignment, uint64_t max_padding) {
  const std::string limit = max_padding + 1 < alignment ? concat(",,", max_padding) : "";
  explain_as_text(chunk, concat("\t.p2align ", std::countr_zero(alignment), limit, '\n'));
}

void Transcript::begin_verbatim(Chunk& chunk) {
  const PieceId current = chunk.current_piece();
  for (PieceId piece : chunk.pieces().ids()) {
    chunk.resume(piece);
    chunk.here();
  }
  chunk.resume(current);
  is_muted_ = true;
  verbatim_labels_.emplace_back(chunk.new_label(), LabelId());
}

void Transcript::end_verbatim(Chunk& chunk, std::string text) {
  is_muted_ = false;
  verbatim_labels_.back().second = chunk.new_label();
  const PieceId current = chunk.current_piece();
  for (PieceId piece : chunk.pieces().ids()) {
    if (piece == current) continue;
    chunk.resume(piece);
    explain_as_text(chunk, {});
  }
  chunk.resume(current);
  explain_as_text(chunk, std::move(text));
}

void Transcript::add_lines(std::span<const LineEntry> entries) {
  // `is_stmt` lasts from one directive to the next, and through functions.
  std::optional<bool> is_statement;
  for (const LineEntry& entry : entries) {
    std::string text = concat("\t.loc ", entry.file, ' ', entry.line, ' ', entry.column);
    if (entry.prologue_end) text += " prologue_end";
    if (entry.epilogue_begin) text += " epilogue_begin";
    if (std::exchange(is_statement, entry.is_statement) != entry.is_statement)
      append(text, " is_stmt ", int{entry.is_statement});
    add_text(entry.label, text + '\n');
  }
}

void Transcript::add_frame(LabelId start, LabelId end, std::span<const FrameDirective> directives,
                           const FrameTraits& traits) {
  add_text(start, "\t.cfi_startproc\n");
  for (const auto& [name, pointer] :
       {std::pair("personality", traits.personality), std::pair("lsda", traits.language_data)}) {
    if (pointer.target.is_none()) continue;
    note_use(pointer.target);
    add_text(start, concat("\t.cfi_", name, ' ', unsigned{pointer.encoding}, ", ",
                           label_name(pointer.target.label_id()), '\n'));
  }
  for (const FrameDirective& directive : directives)
    add_text(directive.label, concat("\t.cfi_", text_of(directive), '\n'));
  add_text(end, "\t.cfi_endproc\n");
}

}  // namespace prism::assembler
