// The state of a chunk that lasts only until layout.
#pragma once

#include <cstdint>
#include <vector>

#include "assembler/chunk.h"

namespace prism::assembler {

/// Marks the type of a fixup that `.reloc` asks for, which goes into the file as it is.
constexpr RelocationType verbatim_relocation = 1U << 31;

/// Something whose size depends on the layout: padding, a gap, or an instruction with a longer form. Its bytes are not
/// among those of its piece until the layout is final.
struct Fragment {
  uint32_t position = 0;  ///< How many of the piece's fixed bytes lie before it.
  uint32_t size = 0;
  uint32_t shift = 0;         ///< The total size of the piece's fragments up to and including this one.
  RowId row = 0;              ///< The current form, or 0 for padding or a gap.
  bool is_last_form = false;  ///< Whether none of its fallbacks can be encoded.
  uint8_t reference_count = 0;
  uint32_t first_operand = 0, first_byte = 0, first_reference = 0;  ///< In the arrays of the draft.
  uint32_t alignment = 0, max_padding = 0;                          ///< A gap has no alignment.
  Fill fill;
  uint32_t origin = 0;
  const Machine* machine = nullptr;
};

struct Literal {
  Operand value;
  unsigned size;
  LabelId label;
  uint32_t origin;  ///< Of the statement that asked for it, which is over by the time that it is placed.
};

/// Offsets here are the worst case: every fragment counts at its largest.
struct LiteralPool {
  std::vector<Literal> literals;
  uint64_t size = 0;
  uint64_t deadline = UINT64_MAX;  ///< The last offset at which the pool may start.
  uint64_t held_until = 0;         ///< No pool may start before this offset.
  uint64_t growth = 0;             ///< What the fragments may add, of those made while literals waited.
};

struct PieceDraft {
  std::vector<Fragment> fragments;
  LiteralPool pool;
  std::string_view mapping_symbol;  ///< The latest.
};

struct Draft {
  IdVector<PieceId, PieceDraft> pieces;
  std::vector<Operand> operands;
  std::vector<uint8_t> bytes;
  std::vector<Encoding::Reference> references;

  /// Makes `encoding` the fragment's current form.
  void set_form(Fragment& fragment, RowId row, const Encoding& encoding);
};

/// Encodes the first row that fits, from `row` on along its fallbacks. Returns that row, or 0.
RowId encode_first_fit(const Machine& machine, RowId row, Operands operands, Encoding& encoding);
/// The size of the last form that an instruction can grow into.
uint32_t largest_size(const Machine& machine, RowId row, Operands operands);
/// The fixup for a reference of an instruction that starts at `start`.
Fixup make_fixup(const Encoding::Reference& reference, uint64_t start, uint32_t fragments_before, uint32_t origin);
/// Fills padding, which starts out as zeros.
void fill_padding(const Machine& machine, const Section& section, Fill fill, std::span<uint8_t> bytes);
/// Stores a difference that is known. False if it does not fit the field.
bool store_difference(uint8_t* bytes, int64_t value, DataField field, ByteOrder order);

}  // namespace prism::assembler
