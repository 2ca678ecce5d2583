// Layout: chooses the form of every branch, and then fills in the references that stay within a piece.
//
// Branches start in their shortest form. A round computes all offsets and lets each branch that cannot reach its
// label take its next form; that may push other labels out of reach, so rounds repeat until none grows. Forms
// never shrink, so this ends. A contrived chain could need a round for each branch, so every few rounds the
// offsets are computed as if all branches had their longest form, which settles all doubtful ones at once.
#include <algorithm>

#include "assembler/chunk.h"
#include "assembler/draft.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

constexpr unsigned hopeful_rounds = 16;

bool lies_in(const Label& label, PieceId piece) { return label.anchor == Label::Anchor::Piece && label.piece == piece; }

/// Whether a relocation to a label of its own piece is just a distance to fill in.
bool is_distance(const Machine& machine, RelocationType type, const Label& target) {
  const bool is_plain = target.facts.binding == Binding::Local && target.facts.type == SymbolType::None;
  return machine.describe(type).pc_relative && (is_plain || !machine.leaves_to_linker(type, target.facts));
}

class Relaxer {
 public:
  Relaxer(const Machine& machine, const IdVector<LabelId, Label>& labels, Draft& draft, PieceId piece)
      : machine_(machine), labels_(labels), draft_(draft), piece_(piece), fragments_(draft.pieces[piece].fragments) {}

  void relax() {
    for (unsigned round = 1;; ++round) {
      const bool assume_largest = round % hopeful_rounds == 0;
      measure(assume_largest);
      bool has_grown = false;
      for (uint32_t index = 0; index < fragments_.size(); ++index) {
        for (; !reaches(index); has_grown = true) grow(fragments_[index]);
      }
      if (!has_grown && !assume_largest) return;
    }
  }

  /// Merges the fragments into the piece's bytes.
  void merge_into(Piece& piece) const {
    for (Fixup& fixup : piece.fixups) fixup.offset += shift(fixup.fragments_before);
    piece.bytes.resize(piece.size());
    piece.trailing_zeros = 0;
    std::vector<uint8_t> merged(piece.bytes.size() + shift(fragments_.size()));
    uint8_t* next = merged.data();
    uint32_t copied = 0;
    for (const Fragment& fragment : fragments_) {
      next = std::copy(piece.bytes.begin() + copied, piece.bytes.begin() + fragment.position, next);
      copied = fragment.position;
      if (fragment.row == 0 && fragment.size != 0)
        fill_padding(*fragment.machine, piece.section, fragment.fill, {next, fragment.size});
      if (fragment.row != 0) std::copy_n(&draft_.bytes[fragment.first_byte], fragment.size, next);
      for (const Encoding::Reference& reference : references(fragment)) {
        // The last round has filled in those that are near.
        if (!is_near(reference) || !has_fallback(fragment)) {
          piece.fixups.push_back(make_fixup(reference, next - merged.data(), 0, fragment.origin));
        }
      }
      next += fragment.size;
    }
    std::copy(piece.bytes.begin() + copied, piece.bytes.end(), next);
    piece.bytes = std::move(merged);
  }

 private:
  uint32_t shift(size_t fragments_before) const {
    return fragments_before == 0 ? 0 : fragments_[fragments_before - 1].shift;
  }
  int64_t offset(LabelId id) const {
    return static_cast<int64_t>(labels_[id].offset + shift(labels_[id].fragments_before));
  }
  bool has_fallback(const Fragment& fragment) const {
    return !fragment.is_last_form && machine_.instructions.row(fragment.row).fallback != 0;
  }
  Operands operands(const Fragment& fragment) const {
    return {&draft_.operands[fragment.first_operand], machine_.instructions.row(fragment.row).operand_count};
  }
  std::span<const Encoding::Reference> references(const Fragment& fragment) const {
    return {draft_.references.data() + fragment.first_reference, fragment.reference_count};
  }

  void measure(bool assume_largest) {
    uint32_t total = 0;
    for (Fragment& fragment : fragments_) {
      if (fragment.alignment != 0) {
        const uint64_t start = fragment.position + total;
        const uint64_t padding = align_up(start, fragment.alignment) - start;
        fragment.size = padding <= fragment.max_padding ? padding : 0;
      }
      total += assume_largest && fragment.row != 0 ? largest_size(*fragment.machine, fragment.row, operands(fragment))
                                                   : fragment.size;
      fragment.shift = total;
    }
  }

  bool is_near(const Encoding::Reference& reference) const {
    if (reference.target.kind != OperandKind::Label) return false;
    const Label& label = labels_[reference.target.label_id()];
    return lies_in(label, piece_) && is_distance(machine_, reference.type, label);
  }

  /// Fills in the fragment's references as far as they reach. Its last form is left to `resolve`.
  bool reaches(uint32_t index) {
    const Fragment& fragment = fragments_[index];
    if (fragment.row == 0 || !has_fallback(fragment)) return true;
    const uint32_t start = fragment.position + shift(index);
    for (const Encoding::Reference& reference : references(fragment)) {
      if (!reference.target.is_label()) continue;
      if (!is_near(reference)) return false;
      const uint32_t place = start + reference.offset;
      const int64_t value = offset(reference.target.label_id()) + reference.target.value + reference.bias - place;
      uint8_t* field = &draft_.bytes[fragment.first_byte + reference.offset];
      if (!machine_.patch(reference.type, field, value, place)) return false;
    }
    return true;
  }

  void grow(Fragment& fragment) {
    Encoding encoding;
    const RowId next = machine_.instructions.row(fragment.row).fallback;
    const RowId row = encode_first_fit(*fragment.machine, next, operands(fragment), encoding);
    fragment.is_last_form = row == 0;
    if (row != 0) draft_.set_form(fragment, row, encoding);
  }

  const Machine& machine_;
  const IdVector<LabelId, Label>& labels_;
  Draft& draft_;
  PieceId piece_;
  std::vector<Fragment>& fragments_;
};

/// Fills in a fixup if its value does not depend on where the pieces go. Returns whether it did.
bool resolve(const Machine& machine, const IdVector<LabelId, Label>& labels, PieceId piece_id, Piece& piece,
             const Fixup& fixup, std::vector<LayoutFault>& faults) {
  if (!fixup.target.is_label()) return false;
  const Label& target = labels[fixup.target.label_id()];
  const LabelId base = fixup.target.base();
  if (!lies_in(target, base ? labels[base].piece : piece_id)) return false;
  if (base && labels[base].anchor != Label::Anchor::Piece) return false;
  const bool is_data = fixup.type == 0;
  if (is_data ? !base || fixup.target.modifier != 0 : !is_distance(machine, fixup.type, target)) return false;

  const uint64_t origin = base ? labels[base].offset : fixup.offset;
  const int64_t value = static_cast<int64_t>(target.offset - origin) + fixup.target.addend();
  uint8_t* field = &piece.bytes[fixup.offset];
  const bool fits = is_data ? store_difference(field, value, fixup.data, machine.byte_order)
                            : machine.patch(fixup.type, field, value, fixup.offset);
  if (fits) return true;
  if (fixup.origin == 0) internal_error(concat("the distance ", value, " does not fit a field of type ", fixup.type));
  faults.push_back({fixup.origin, value});
  return true;
}

}  // namespace

bool store_difference(uint8_t* bytes, int64_t value, DataField field, ByteOrder order) {
  const int64_t scaled = value >> field.shift;
  const bool fits = (field.range != DataField::Range::Unsigned && fits_signed(scaled, 8 * field.size)) ||
                    (field.range != DataField::Range::Signed && fits_unsigned(scaled, 8 * field.size));
  store_integer(bytes, scaled, field.size, order);
  return fits && zero_extend(value, field.shift) == 0;
}

void Chunk::measure() {
  if (!draft_) return;
  for (PieceId piece : draft_->pieces.ids()) {
    current_ = piece;
    flush_literals();
    if (fragment_count() != 0) Relaxer(*machine_, labels_, *draft_, piece).relax();
  }
}

uint64_t Chunk::measured_offset(LabelId id) const {
  const Label& label = labels_[id];
  if (label.fragments_before == 0) return label.offset;
  return label.offset + draft_->pieces[label.piece].fragments[label.fragments_before - 1].shift;
}

void Chunk::layout() {
  if (draft_) {
    measure();
    for (PieceId piece : draft_->pieces.ids()) {
      if (draft_->pieces[piece].fragments.empty()) continue;
      Relaxer(*machine_, labels_, *draft_, piece).merge_into(pieces_[piece]);
    }
    for (Label& label : labels_) {
      if (label.fragments_before == 0) continue;
      label.offset += draft_->pieces[label.piece].fragments[label.fragments_before - 1].shift;
      label.fragments_before = 0;
    }
    draft_.reset();
  }
  for (; laid_out_ < pieces_.size(); ++laid_out_) {
    const PieceId id(laid_out_);
    Piece& piece = pieces_[id];
    std::erase_if(piece.fixups,
                  [&](const Fixup& fixup) { return resolve(*machine_, labels_, id, piece, fixup, faults_); });
  }
  current_ = {};
}

}  // namespace prism::assembler
