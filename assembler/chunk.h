// A self-contained unit of code and data, such as a function with its jump tables, constants and debug data.
// One thread builds it and lays it out, touching nothing shared; then it is appended to the Object.
//
//   Chunk chunk(machine);
//   chunk.open(Section::text());
//   chunk.align(16);
//   const LabelId start = chunk.here();
//   chunk.emit(Row::ret, {});
//   chunk.define({symbol, start, chunk.here()});
//   chunk.layout();
#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "assembler/byte_writer.h"
#include "assembler/machine.h"
#include "assembler/section.h"

namespace prism::assembler {

/// A chunk's contribution to one section.
using PieceId = Id<struct PieceTag>;

/// The format of a reference in data.
struct DataField {
  enum class Range : uint8_t { Either, Signed, Unsigned };
  uint8_t size = 0;
  uint8_t shift = 0;  ///< A difference within one section is stored divided by `1 << shift`.
  Range range = Range::Either;
};

/// A field that holds a reference.
struct Fixup {
  Operand target;
  uint32_t offset = 0;
  uint32_t fragments_before = 0;  ///< Until layout: how many fragments lie before it.
  RelocationType type = 0;        ///< 0 for data, whose relocation the machine chooses.
  DataField data;
  uint32_t origin = 0;  ///< See `Chunk::set_origin`.
};

struct Piece {
  Section section;
  uint64_t alignment = 1;
  std::vector<uint8_t> bytes;
  uint64_t trailing_zeros = 0;  ///< Follow the bytes and take no memory. A NoBits section has nothing else.
  std::vector<Fixup> fixups;    ///< After layout: those that the chunk could not fill in by itself.
  bool needs_header = false;    ///< Whether it holds frame entries that rely on the common one.

  uint64_t size() const { return bytes.size() + trailing_zeros; }
};

struct Label {
  enum class Anchor : uint8_t { Unbound, Piece, SectionStart, SectionEnd, Symbol };
  uint64_t offset = 0;  ///< In its piece; or the number of the symbol that it stands for.
  PieceId piece;
  uint32_t fragments_before = 0;  ///< Until layout.
  Anchor anchor = Anchor::Unbound;
  SymbolFacts facts;  ///< Of the symbol that assembly text defined here.
};

/// Gives a symbol its address and, if there is an `end`, its size.
struct Definition {
  SymbolId symbol;
  LabelId start;
  LabelId end;
  uint8_t other = 0;  ///< Bits of st_other that depend on the code, such as PowerPC's local entry point.
};

/// Where code gives way to data or data to code, for the families that mark it.
struct Mapping {
  LabelId label;
  std::string_view symbol;
};

/// What padding consists of: a pattern of `size` bytes, or with a size of 0 no-ops in code and zeros in data.
struct Fill {
  uint32_t pattern = 0;
  uint8_t size = 0;
};

/// Zeros whose number is chosen during layout.
struct Gap {
  PieceId piece;
  uint32_t fragment = 0;
};

/// A distance that does not fit its field.
struct LayoutFault {
  uint32_t origin;
  int64_t distance;
};

struct Draft;
class Transcript;

class Chunk {
 public:
  explicit Chunk(const Machine& machine);
  Chunk(Chunk&&) noexcept;
  Chunk& operator=(Chunk&&) noexcept;
  ~Chunk();

  const Machine& machine() const { return *machine_; }
  /// For what follows, as when assembly text changes the mode. All machines of a chunk agree on relocations.
  void set_machine(const Machine& machine) { machine_ = &machine; }
  /// Numbers the statement of assembly text that what follows comes from. While that is not 0, a label out of reach is
  /// one of the `faults` rather than an internal error.
  void set_origin(uint32_t origin) { origin_ = origin; }

  /// Under -S: is told of the instructions and the padding, which the bytes alone do not show.
  std::shared_ptr<Transcript> transcript;
  /// The registers that its code names, where the family keeps count of them for the linker.
  RegisterSet named_registers;

  // Sections.

  /// Continues the piece that this chunk has in the section, unless that is laid out; else starts one.
  PieceId open(const Section& section);
  /// Starts a piece without looking for one.
  PieceId add_piece(const Section& section) { return current_ = pieces_.add({.section = section}); }
  PieceId current_piece() const { return current_; }
  void resume(PieceId piece);

  // Labels and symbols.

  LabelId new_label() { return labels_.add({}); }
  /// Makes `count` labels with consecutive numbers and returns the first. In a new chunk that is number 0.
  LabelId new_labels(uint32_t count);
  void bind(LabelId label);
  /// A new label at the current position.
  LabelId here();
  /// Labels for the ends of the whole section in the finished object, over all chunks.
  LabelId section_start(const Section& section);
  LabelId section_end(const Section& section);
  /// A label that stands for a symbol of this object, as the base of a difference of two symbols.
  LabelId label_for(SymbolId symbol) { return labels_.add({.offset = symbol.index, .anchor = Label::Anchor::Symbol}); }
  /// Puts a label, bound or not, `distance` bytes after another.
  void equate(LabelId label, LabelId other, int64_t distance);
  void define(const Definition& definition) { definitions_.push_back(definition); }

  // Instructions. Operands past those of the row are ignored.

  /// Encodes the row, or else the first of its fallbacks that the operands fit. It is an internal error if none does.
  void emit(RowId row, Operands operands);
  void emit(RowId row, std::initializer_list<Operand> operands) { emit(row, Operands(operands)); }
  /// Likewise, but returns false and emits nothing if none fits.
  bool try_emit(RowId row, Operands operands);
  /// Appends an encoding as it is: layout does not replace it.
  void emit_encoding(const Encoding& encoding);
  /// Puts a relocation on whatever comes next, such as a hint for the linker on a call.
  void relocate(RelocationType type, const Operand& target);

  // Data.

  /// Appends to the current piece. It is valid until the next call that opens a piece, aligns or emits.
  ByteWriter data();
  void add_bytes(std::span<const uint8_t> bytes) { data().bytes(bytes); }
  void add_integer(uint64_t value, unsigned size) { data().integer(value, size); }
  void add_zeros(uint64_t count);
  /// An immediate, an address, or a difference whose base is in this section or in that of its target.
  void add_value(const Operand& value, DataField field);
  void add_value(const Operand& value, unsigned size) { add_value(value, DataField{static_cast<uint8_t>(size)}); }
  /// Like `add_value`, for a field that is already there, `offset` bytes after `label`.
  void set_value(LabelId label, uint64_t offset, const Operand& value, unsigned size);
  /// Pads, unless that would take more than `max_padding` bytes.
  void align(uint64_t alignment, uint64_t max_padding = UINT64_MAX, Fill fill = {});
  Gap add_gap();

  // Literal pools. A pool is placed, behind a jump, before the instruction that would push it out of reach.

  /// A label for `size` (4 or 8) bytes that hold `value`, at most `reach` bytes after the next instruction's start.
  LabelId literal(const Operand& value, unsigned size, uint32_t reach);
  /// Keeps pools out of the next `size` bytes, such as an IT block or a branch and its table.
  void keep_together(uint32_t size);
  /// Places the waiting literals now, behind a jump, unless they can wait for `upcoming` more bytes.
  void flush_literals_if_due(uint32_t upcoming);
  /// Says that control does not fall through here, so that a pool that is soon due needs no jump.
  void offer_pool_position();
  /// Places the waiting literals here, with no jump. `layout` does so for those that are left.
  void flush_literals();

  // Layout.

  /// Chooses forms as `layout` does, but gaps may still be resized. Nothing may be added afterwards.
  void measure();
  uint64_t measured_offset(LabelId label) const;
  void resize(Gap gap, uint32_t size);

  /// Chooses the form of each branch and fixes the offsets of all pieces so far. More pieces may follow, such as
  /// debug data that is computed from these offsets; they need another call.
  void layout();
  /// After layout: the distance of a label from the start of its piece.
  uint64_t offset(LabelId label) const { return labels_[label].offset; }

  const IdVector<PieceId, Piece>& pieces() const { return pieces_; }
  IdVector<PieceId, Piece>& pieces() { return pieces_; }
  const Label& label(LabelId id) const { return labels_[id]; }
  Label& label(LabelId id) { return labels_[id]; }
  std::span<const LayoutFault> faults() const { return faults_; }
  std::span<const Definition> definitions() const { return definitions_; }
  std::span<const Mapping> mappings() const { return mappings_; }
  bool is_laid_out() const { return laid_out_ == pieces_.size(); }

 private:
  Draft& draft();
  uint32_t fragment_count() const;
  LabelId anchor_label(const Section& section, Label::Anchor anchor);
  Piece& begin_content(bool is_code);
  void add_encoding(const Encoding& encoding);
  void add_fragment(RowId row, Operands operands, const Encoding& encoding);
  uint64_t worst_offset();

  const Machine* machine_;
  IdVector<PieceId, Piece> pieces_;
  IdVector<LabelId, Label> labels_;
  std::vector<Definition> definitions_;
  std::vector<Mapping> mappings_;
  std::vector<LayoutFault> faults_;
  std::unique_ptr<Draft> draft_;  ///< What is only needed until layout.
  PieceId current_;
  uint32_t origin_ = 0;
  uint32_t laid_out_ = 0;  ///< The pieces below this one are final.
};

}  // namespace prism::assembler
