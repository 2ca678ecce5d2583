// Filling a chunk with labels, instructions and data.
#include "assembler/chunk.h"

#include <algorithm>
#include <bit>

#include "assembler/draft.h"
#include "assembler/listing/transcript.h"
#include "assembler/printer.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

/// Whether it holds the distance to a label, which may turn out too long.
bool measures_to_label(const Machine& machine, const Encoding& encoding) {
  const auto references = std::span(encoding.references).first(encoding.reference_count);
  return std::any_of(references.begin(), references.end(), [&](const Encoding::Reference& reference) {
    return reference.target.is_label() && machine.describe(reference.type).pc_relative;
  });
}

void pad(const Machine& machine, Piece& piece, uint64_t padding, Fill fill) {
  if (!piece.section.has(SectionFlag::Execute) && fill.pattern == 0) {
    piece.trailing_zeros += padding;
    return;
  }
  piece.bytes.resize(piece.size() + padding);
  piece.trailing_zeros = 0;
  fill_padding(machine, piece.section, fill, std::span(piece.bytes).last(padding));
}

}  // namespace

RowId encode_first_fit(const Machine& machine, RowId row, Operands operands, Encoding& encoding) {
  for (; row != 0; row = machine.instructions.row(row).fallback) {
    encoding.size = encoding.reference_count = 0;
    if (machine.encode_row(row, operands, encoding)) break;
  }
  return row;
}

uint32_t largest_size(const Machine& machine, RowId row, Operands operands) {
  uint32_t largest = 0;
  Encoding encoding;
  while ((row = encode_first_fit(machine, row, operands, encoding)) != 0) {
    largest = std::max(largest, encoding.size);
    row = machine.instructions.row(row).fallback;
  }
  return largest;
}

Fixup make_fixup(const Encoding::Reference& reference, uint64_t start, uint32_t fragments_before, uint32_t origin) {
  Operand target = reference.target;
  if (reference.bias != 0) {
    const LabelId base = target.base();
    const int64_t addend = target.addend() + reference.bias;
    target = target.is_symbol() ? Operand::symbol(target.symbol_id(), addend, target.modifier)
                                : Operand::label(target.label_id(), addend, target.modifier);
    if (base) target = target.minus(base);
  }
  return {target, static_cast<uint32_t>(start + reference.offset), fragments_before, reference.type, {}, origin};
}

void fill_padding(const Machine& machine, const Section& section, Fill fill, std::span<uint8_t> bytes) {
  if (fill.size == 0) {
    if (section.has(SectionFlag::Execute)) machine.fill_with_nops(bytes);
    return;
  }
  for (size_t offset = bytes.size() % fill.size; offset < bytes.size(); offset += fill.size) {
    store_integer(&bytes[offset], fill.pattern, fill.size, machine.byte_order);
  }
}

void Draft::set_form(Fragment& fragment, RowId row, const Encoding& encoding) {
  fragment.row = row;
  fragment.size = encoding.size;
  fragment.first_byte = bytes.size();
  fragment.first_reference = references.size();
  fragment.reference_count = encoding.reference_count;
  bytes.insert(bytes.end(), encoding.bytes.begin(), encoding.bytes.begin() + encoding.size);
  references.insert(references.end(), encoding.references.begin(),
                    encoding.references.begin() + encoding.reference_count);
}

Chunk::Chunk(const Machine& machine) : machine_(&machine) {}
Chunk::Chunk(Chunk&&) noexcept = default;
Chunk& Chunk::operator=(Chunk&&) noexcept = default;
Chunk::~Chunk() = default;

Draft& Chunk::draft() {
  if (!draft_) draft_ = std::make_unique<Draft>();
  if (!draft_->pieces.contains(current_)) draft_->pieces.resize(current_.index + 1);
  return *draft_;
}

uint32_t Chunk::fragment_count() const {
  return draft_ && draft_->pieces.contains(current_) ? draft_->pieces[current_].fragments.size() : 0;
}

PieceId Chunk::open(const Section& section) {
  const auto holds_it = [&](PieceId piece) {
    return pieces_[piece].section.is_same(section) && pieces_[piece].section.subsection == section.subsection;
  };
  if (current_ && holds_it(current_)) return current_;
  for (uint32_t index = laid_out_; index < pieces_.size(); ++index) {
    if (holds_it(PieceId(index))) return current_ = PieceId(index);
  }
  return add_piece(section);
}

void Chunk::resume(PieceId piece) {
  PRISM_CHECK(piece.index >= laid_out_ && pieces_.contains(piece));
  current_ = piece;
}

LabelId Chunk::new_labels(uint32_t count) {
  const LabelId first(labels_.size());
  labels_.resize(first.index + count);
  return first;
}

void Chunk::bind(LabelId label) {
  PRISM_CHECK(current_ && labels_[label].anchor == Label::Anchor::Unbound);
  labels_[label] = {pieces_[current_].size(), current_, fragment_count(), Label::Anchor::Piece};
  if (transcript) transcript->note_label(label);
}

void Chunk::equate(LabelId label, LabelId other, int64_t distance) {
  PRISM_CHECK(labels_[other].anchor == Label::Anchor::Piece);
  const Label& known = labels_[other];
  labels_[label] = {known.offset + distance, known.piece, known.fragments_before, known.anchor, labels_[label].facts};
}

LabelId Chunk::here() {
  const LabelId label = new_label();
  bind(label);
  return label;
}

LabelId Chunk::anchor_label(const Section& section, Label::Anchor anchor) {
  const PieceId before = current_;
  const LabelId label = labels_.add({.piece = open(section), .anchor = anchor});
  current_ = before;
  return label;
}

LabelId Chunk::section_start(const Section& section) { return anchor_label(section, Label::Anchor::SectionStart); }
LabelId Chunk::section_end(const Section& section) { return anchor_label(section, Label::Anchor::SectionEnd); }

Piece& Chunk::begin_content(bool is_code) {
  PRISM_CHECK(current_);
  Piece& piece = pieces_[current_];
  if (piece.trailing_zeros != 0) {
    piece.bytes.resize(piece.size());
    piece.trailing_zeros = 0;
  }
  if (!machine_->code_mapping_symbol.empty() && piece.section.has(SectionFlag::Execute)) {
    const std::string_view symbol = is_code ? machine_->code_mapping_symbol : "$d";
    if (std::exchange(draft().pieces[current_].mapping_symbol, symbol) != symbol) mappings_.push_back({here(), symbol});
  }
  return piece;
}

void Chunk::emit(RowId row, Operands operands) {
  if (try_emit(row, operands)) return;
  std::string text;
  if (operands.size() >= machine_->instructions.row(row).operand_count) {
    Printer(machine_->instructions, text).instruction(row, operands);
  }
  internal_error(concat("cannot encode '", text, "' as ", machine_->instructions.row_name(row)));
}

bool Chunk::try_emit(RowId row, Operands operands) {
  Encoding encoding;
  row = encode_first_fit(*machine_, row, operands, encoding);
  if (row == 0) return false;
  if (machine_->jump_row != 0) flush_literals_if_due(Encoding::max_size);
  if (transcript) here();
  if (machine_->instructions.row(row).fallback != 0 && measures_to_label(*machine_, encoding)) {
    add_fragment(row, operands, encoding);
  } else {
    add_encoding(encoding);
  }
  if (transcript) transcript->note_instruction(*this, row, operands);
  return true;
}

void Chunk::emit_encoding(const Encoding& encoding) {
  if (machine_->jump_row != 0) flush_literals_if_due(Encoding::max_size);
  add_encoding(encoding);
}

void Chunk::add_encoding(const Encoding& encoding) {
  Piece& piece = begin_content(true);
  for (unsigned index = 0; index < encoding.reference_count; ++index) {
    piece.fixups.push_back(make_fixup(encoding.references[index], piece.bytes.size(), fragment_count(), origin_));
  }
  piece.bytes.insert(piece.bytes.end(), encoding.bytes.begin(), encoding.bytes.begin() + encoding.size);
}

void Chunk::add_fragment(RowId row, Operands operands, const Encoding& encoding) {
  const Piece& piece = begin_content(true);
  Draft& state = draft();
  PieceDraft& piece_draft = state.pieces[current_];
  Fragment& fragment = piece_draft.fragments.emplace_back();
  fragment.position = piece.bytes.size();
  fragment.origin = origin_;
  fragment.machine = machine_;
  fragment.first_operand = state.operands.size();
  operands = operands.first(machine_->instructions.row(row).operand_count);
  state.operands.insert(state.operands.end(), operands.begin(), operands.end());
  state.set_form(fragment, row, encoding);
  LiteralPool& pool = piece_draft.pool;
  if (!pool.literals.empty() || worst_offset() < pool.held_until) pool.growth += largest_size(*machine_, row, operands);
}

void Chunk::relocate(RelocationType type, const Operand& target) {
  PRISM_CHECK(current_ && type != 0 && target.is_reference());
  if (machine_->jump_row != 0) keep_together(1);
  Piece& piece = pieces_[current_];
  piece.fixups.push_back({target, static_cast<uint32_t>(piece.size()), fragment_count(), type, {}, origin_});
}

ByteWriter Chunk::data() { return {begin_content(false).bytes, machine_->byte_order}; }

void Chunk::add_zeros(uint64_t count) {
  PRISM_CHECK(current_);
  if (pieces_[current_].section.has(SectionFlag::Execute)) return data().zeros(count);
  pieces_[current_].trailing_zeros += count;
}

void Chunk::add_value(const Operand& value, DataField field) {
  if (value.is_immediate()) return add_integer(value.value, field.size);
  if (transcript) here();
  Piece& piece = begin_content(false);
  PRISM_CHECK(value.is_reference() && piece.size() <= UINT32_MAX);
  piece.fixups.push_back({value, static_cast<uint32_t>(piece.size()), fragment_count(), 0, field, origin_});
  piece.bytes.resize(piece.bytes.size() + field.size);
  if (transcript) transcript->note_value(*this, value, field);
}

void Chunk::set_value(LabelId label, uint64_t offset, const Operand& value, unsigned size) {
  const Label& start = labels_[label];
  PRISM_CHECK(start.anchor == Label::Anchor::Piece && start.piece.index >= laid_out_);
  Piece& piece = pieces_[start.piece];
  const uint64_t position = start.offset + offset;
  PRISM_CHECK(position + size <= std::min<uint64_t>(piece.size(), UINT32_MAX));
  if (position + size > piece.bytes.size()) {
    piece.trailing_zeros = piece.size() - (position + size);
    piece.bytes.resize(position + size);
  }
  if (value.is_immediate()) return store_integer(&piece.bytes[position], value.value, size, machine_->byte_order);
  piece.fixups.push_back(
      {value, static_cast<uint32_t>(position), start.fragments_before, 0, {static_cast<uint8_t>(size)}});
}

void Chunk::align(uint64_t alignment, uint64_t max_padding, Fill fill) {
  PRISM_CHECK(current_ && std::has_single_bit(alignment));
  Piece& piece = pieces_[current_];
  piece.alignment = std::max(piece.alignment, alignment);
  max_padding = std::min(max_padding, alignment - 1);
  if (fragment_count() != 0 && machine_->jump_row != 0) flush_literals_if_due(max_padding);
  // As in GNU as, the padding of assembly text is marked as code unless it has a pattern.
  if (origin_ != 0 && max_padding != 0 && piece.section.has(SectionFlag::Execute)) begin_content(fill.size == 0);
  const bool is_told = transcript && (piece.size() != 0 || fragment_count() != 0);
  if (is_told) here();
  if (fragment_count() != 0) {
    PieceDraft& piece_draft = draft().pieces[current_];
    piece_draft.fragments.push_back({.position = static_cast<uint32_t>(piece.size()),
                                     .alignment = static_cast<uint32_t>(alignment),
                                     .max_padding = static_cast<uint32_t>(max_padding),
                                     .fill = fill,
                                     .machine = machine_});
    piece_draft.pool.growth += max_padding;
  } else if (const uint64_t padding = align_up(piece.size(), alignment) - piece.size();
             padding != 0 && padding <= max_padding) {
    pad(*machine_, piece, padding, fill);
  }
  if (is_told) transcript->note_padding(*this, alignment, max_padding);
}

Gap Chunk::add_gap() {
  const auto position = static_cast<uint32_t>(begin_content(false).size());
  std::vector<Fragment>& fragments = draft().pieces[current_].fragments;
  fragments.push_back({.position = position, .fill = {0, 1}, .machine = machine_});
  return {current_, static_cast<uint32_t>(fragments.size() - 1)};
}

void Chunk::resize(Gap gap, uint32_t size) { draft_->pieces[gap.piece].fragments[gap.fragment].size = size; }

}  // namespace prism::assembler
