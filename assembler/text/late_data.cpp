// Data whose values or sizes are known only after layout. Sizes and layout depend on each other, so the chunk is
// measured until no gap wants another size.
#include <algorithm>

#include "assembler/draft.h"
#include "assembler/state_bit.h"
#include "assembler/text/assembly.h"
#include "assembler/text/expression.h"
#include "assembler/text/limits.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

using SizeKind = LateSize::Kind;

constexpr unsigned bits_per_group = 7;

/// The number that a gap stands for. For an origin it is the offset in the gap's piece.
std::optional<int64_t> number_of(Assembly& assembly, const LateSize& late) {
  const std::optional<Value> value = assembly.names.resolve(late.value);
  if (!value || value->minus || value->modifier != 0) return std::nullopt;
  if (!value->plus) return value->addend;
  const Name& name = assembly.names[value->plus];
  const bool is_near = name.kind == Name::Kind::Label && assembly.chunk().label(name.label).piece == late.gap.piece;
  if (late.kind != SizeKind::Origin || !is_near) return std::nullopt;
  return assembly.chunk().measured_offset(name.label) + value->addend;
}

/// A number of variable length never shrinks, so that layout ends.
int64_t wanted_size(const LateSize& late, int64_t number, int64_t offset) {
  if (late.kind == SizeKind::Origin) return number - offset;
  if (late.kind == SizeKind::Repeat) return std::clamp<int64_t>(number, -1, INT32_MAX + int64_t{1}) * late.unit;
  unsigned size = late.size;
  const auto fits = [&](unsigned bits) {
    return bits >= 64 || (late.kind == SizeKind::Signed128 ? fits_signed(number, bits) : fits_unsigned(number, bits));
  };
  while (!fits(size * bits_per_group)) ++size;
  return size;
}

uint8_t* bytes_at(Chunk& chunk, LabelId id) {
  return chunk.pieces()[chunk.label(id).piece].bytes.data() + chunk.offset(id);
}

void fill_gap(Assembly& assembly, const LateSize& late) {
  const std::optional<int64_t> number = number_of(assembly, late);
  if (!number) throw StatementError{nullptr, "the expression is not a constant"};
  if (wanted_size(late, *number, static_cast<int64_t>(assembly.chunk().offset(late.label))) != late.size) {
    throw StatementError{nullptr, late.kind == SizeKind::Origin ? "'.org' cannot move backwards or that far"
                                                                : "the size is out of range, or depends on itself"};
  }
  const std::span bytes(bytes_at(assembly.chunk(), late.label), late.size);
  if (late.kind >= SizeKind::Repeat)
    return store_pattern(bytes, late.pattern, late.unit, assembly.machine().byte_order);
  constexpr uint8_t continues = 1U << bits_per_group;
  Int128 rest = late.kind == SizeKind::Signed128 ? Int128{*number} : Int128{static_cast<uint64_t>(*number)};
  for (uint8_t& byte : bytes) {
    byte = static_cast<uint8_t>(rest) | continues;
    rest >>= bits_per_group;
  }
  bytes.back() &= continues - 1;
}

bool is_left_for_state_bit(Assembly& assembly, const LateValue& late) {
  if (late.size != 4 || !late.value.plus || !late.value.minus) return false;
  const Name& base = assembly.names[late.value.minus];
  return base.kind == Name::Kind::Label && needs_state_bit(assembly.names[late.value.plus].facts, base.facts) &&
         assembly.chunk().label(base.label).piece == assembly.chunk().label(late.label).piece;
}

void fill_value(Assembly& assembly, const LateValue& late) {
  Chunk& chunk = assembly.chunk();
  const std::optional<Value> value =
      is_left_for_state_bit(assembly, late) ? late.value : assembly.names.resolve(late.value);
  if (value && value->is_constant()) {
    const int64_t number = fold_modifier(assembly.dialect(), *value);
    check_fit(number, late.size);
    return store_integer(bytes_at(chunk, late.label), number, late.size, assembly.machine().byte_order);
  }
  if (!value || !value->is_reference())
    throw StatementError{nullptr, "the expression is neither a constant nor an address"};
  const Operand target = assembly.operand_for(*value);
  const Label& label = chunk.label(late.label);
  chunk.pieces()[label.piece].fixups.push_back(
      {target, static_cast<uint32_t>(label.offset), 0, 0, {late.size}, late.place});
}

void add_relocation(Assembly& assembly, const LateRelocation& late) {
  Chunk& chunk = assembly.chunk();
  const std::optional<Value> position = assembly.names.resolve(late.position);
  const std::optional<Value> target = assembly.names.resolve(late.target);
  if (!position || !position->plus || position->minus || assembly.names[position->plus].kind != Name::Kind::Label) {
    throw StatementError{nullptr, "a relocation must lie at a label"};
  }
  if (!target || !target->plus || target->minus) throw StatementError{nullptr, "a relocation must refer to a symbol"};
  const Operand operand = assembly.operand_for(*target);
  const Label& label = chunk.label(assembly.names[position->plus].label);
  Piece& piece = chunk.pieces()[label.piece];
  const uint64_t offset = label.offset + position->addend;
  const unsigned size =
      late.relocation.size != 0 || late.relocation.type == 0 ? late.relocation.size : assembly.machine().unit_size;
  if (offset > piece.size() || offset + size > piece.size() || piece.size() > limits::assembly_section_bytes)
    throw StatementError{nullptr, "the relocation lies outside its section"};
  piece.bytes.resize(piece.size());
  piece.trailing_zeros = 0;
  piece.fixups.push_back({operand,
                          static_cast<uint32_t>(offset),
                          0,
                          late.relocation.type | verbatim_relocation,
                          {late.relocation.size},
                          late.place});
}

}  // namespace

void check_fit(int64_t value, unsigned size) {
  const auto bits = static_cast<uint64_t>(value);
  if (fits_unsigned(bits, 8 * size) || fits_unsigned(-bits, 8 * size)) return;
  throw StatementError{nullptr, concat("the value ", value, " does not fit in ", size, size == 1 ? " byte" : " bytes")};
}

void store_pattern(std::span<uint8_t> bytes, uint64_t pattern, unsigned unit, ByteOrder order) {
  for (size_t offset = 0; offset < bytes.size(); offset += unit) store_integer(&bytes[offset], pattern, unit, order);
}

bool resize_gaps(Assembly& assembly) {
  Chunk& chunk = assembly.chunk();
  // An origin must reckon with what the gaps before it have just grown by.
  IdVector<PieceId, int64_t> growth(chunk.pieces().size(), 0);
  IdVector<PieceId, int64_t> total(chunk.pieces().size(), 0);
  bool has_changed = false;
  for (LateSize& late : assembly.late.sizes) {
    std::optional<int64_t> number;
    try {
      number = number_of(assembly, late);
    } catch (const StatementError&) {
      continue;  // `fill_gap` reports it, if it lasts.
    }
    if (!number) continue;
    const int64_t offset = static_cast<int64_t>(chunk.measured_offset(late.label)) + growth[late.gap.piece];
    const int64_t size =
        std::clamp<int64_t>(wanted_size(late, *number, offset), 0, INT32_MAX / 2 - total[late.gap.piece]);
    total[late.gap.piece] += size;
    if (size == late.size) continue;
    growth[late.gap.piece] += size - late.size;
    chunk.resize(late.gap, late.size = size);
    has_changed = true;
  }
  return has_changed;
}

void fill_in_late_data(Assembly& assembly) {
  const LateData late = std::exchange(assembly.late, {});
  for (const LateSize& size : late.sizes) assembly.at_place(size.place, [&] { fill_gap(assembly, size); });
  for (const LateValue& value : late.values) assembly.at_place(value.place, [&] { fill_value(assembly, value); });
  for (const LateRelocation& relocation : late.relocations)
    assembly.at_place(relocation.place, [&] { add_relocation(assembly, relocation); });
}

}  // namespace prism::assembler
