// What vector.rules calls: constants and shuffles.
//
// A shuffle that one instruction makes is found by trying the few that there are, on the widest lanes that it keeps
// whole. Any other looks its bytes up with `tbl`.
#include <array>

#include "backends/aarch64/selector.h"

namespace prism::aarch64 {
namespace {

using ir::vector_size;

/// The rows for one size of lanes.
struct ShuffleRows {
  Lane lane;
  std::array<RowId, 2> zip, unzip, transpose;
  RowId duplicate, insert;
  RowId reverse;  ///< Within each half.
};

constexpr auto shuffle_rows = std::to_array<ShuffleRows>({
    // clang-format off
    {Lane::I64, {Row::zip1_2d, Row::zip2_2d}, {Row::uzp1_2d, Row::uzp2_2d}, {Row::trn1_2d, Row::trn2_2d},
     Row::dup_2d, Row::ins_d, Row::mov_vector},
    {Lane::I32, {Row::zip1_4s, Row::zip2_4s}, {Row::uzp1_4s, Row::uzp2_4s}, {Row::trn1_4s, Row::trn2_4s},
     Row::dup_4s, Row::ins_s, Row::rev64_4s},
    {Lane::I16, {Row::zip1_8h, Row::zip2_8h}, {Row::uzp1_8h, Row::uzp2_8h}, {Row::trn1_8h, Row::trn2_8h},
     Row::dup_8h, Row::ins_h, Row::rev64_8h},
    {Lane::I8, {Row::zip1_16b, Row::zip2_16b}, {Row::uzp1_16b, Row::uzp2_16b}, {Row::trn1_16b, Row::trn2_16b},
     Row::dup_16b, Row::ins_b, Row::rev64_16b},
    // clang-format on
});

}  // namespace

Operand Selector::vector_constant(Uint128 bits, Operand result) {
  if (bits == 0) return make_into(result, Row::zero_vector);
  if (bits == splat_bits(Lane::I8, static_cast<uint64_t>(bits)))
    return make_into(result, Row::movi_16b, lane_bits(bits, Lane::I8, 0), 0);
  for (Lane lane : {Lane::I16, Lane::I32}) {
    for (unsigned shift = 0; shift < 8 * size_of(lane); shift += 8) {
      const uint64_t byte = lane_bits(bits, Lane::I8, shift / 8), inverse = byte ^ UINT8_MAX;
      if (bits == splat_bits(lane, byte << shift))
        return make_into(result, lane == Lane::I16 ? Row::movi_8h : Row::movi_4s, byte, shift);
      if (~bits == splat_bits(lane, inverse << shift))
        return make_into(result, lane == Lane::I16 ? Row::mvni_8h : Row::mvni_4s, inverse, shift);
    }
  }
  return make_into(result, Row::load_pooled128, pooled(bits, vector_size));
}

void Selector::shuffle(ValueId left, ValueId right, Uint128 mask) {
  const Uint128 other_side = splat_bits(Lane::I8, vector_size);
  if (shuffle_at_once(left, right, mask) || shuffle_at_once(right, left, mask ^ other_side)) return;
  if (left == right) {
    make_into(destination(), Row::tbl_16b, left, vector_constant(mask & ~other_side));
    return;
  }
  // A table of two would need neighbouring registers. `tbx` keeps the bytes whose index is out of range.
  const Operand from_left = make(Row::tbl_16b, left, vector_constant(mask));
  make_into(destination(), Row::tbx_16b, from_left, right, vector_constant(mask ^ other_side));
}

bool Selector::shuffle_at_once(ValueId left, ValueId right, Uint128 mask) {
  const auto give_by = [&](RowId row, const auto&... inputs) {
    make_into(destination(), row, inputs...);
    return true;
  };
  for (const ShuffleRows& rows : shuffle_rows) {
    if (!shuffles_lanes(mask, rows.lane)) continue;
    const unsigned count = lane_count(rows.lane), period = left == right ? count : 2 * count;
    const auto source_of = [&](unsigned index) { return shuffled_lane(mask, rows.lane, index) % period; };
    // The first lane, from `start` on, that does not come from where `expected` says.
    const auto first_other = [&](auto expected, unsigned start = 0) {
      while (start < count && source_of(start) == expected(start) % period) ++start;
      return start;
    };
    const auto follows = [&](auto expected) { return first_other(expected) == count; };

    const unsigned first = source_of(0);
    if (first < count && follows([&](unsigned) { return first; })) return give_by(rows.duplicate, left, first);
    if (first < count && follows([&](unsigned index) { return first + index; }))
      return give_by(Row::ext_16b, left, right, first * size_of(rows.lane));
    if (follows([&](unsigned index) { return index ^ (count / 2 - 1); })) return give_by(rows.reverse, left);
    for (unsigned side : {0, 1}) {
      if (follows([&](unsigned index) { return (side * count + index) / 2 + index % 2 * count; }))
        return give_by(rows.zip[side], left, right);
      if (follows([&](unsigned index) { return 2 * index + side; })) return give_by(rows.unzip[side], left, right);
      if (follows([&](unsigned index) { return index - index % 2 + side + index % 2 * count; }))
        return give_by(rows.transpose[side], left, right);
    }
    const auto same = [](unsigned index) { return index; };
    if (const unsigned odd = first_other(same); odd < count && first_other(same, odd + 1) == count)
      return give_by(rows.insert, left, odd, source_of(odd) < count ? left : right, source_of(odd) % count);
  }
  return false;
}

}  // namespace prism::aarch64
