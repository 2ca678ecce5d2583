// Making a constant in a register, and adding one to a register.
//
// A constant is one `orr` if it is a bitmask. Otherwise `movz` or `movn` sets one halfword and fills the others with
// zeros or ones, whichever are more common, and a `movk` follows for each halfword that is still wrong.
#include <algorithm>

#include "backends/aarch64/target.h"

namespace prism::aarch64 {
namespace {

constexpr uint64_t halfword_mask = 0xffff;

struct Recipe {
  unsigned width;  ///< A 32-bit instruction clears the upper half.
  uint64_t filler = 0;
  unsigned count = 0;
  bool is_bitmask = false;
};

unsigned count_other_halfwords(uint64_t value, unsigned width, uint64_t filler) {
  unsigned count = 0;
  for (unsigned shift = 0; shift < width; shift += 16) count += (value >> shift & halfword_mask) != filler;
  return std::max(count, 1U);
}

Recipe recipe_for(uint64_t value) {
  const unsigned width = fits_unsigned(value, 32) ? 32 : 64;
  const unsigned from_zeros = count_other_halfwords(value, width, 0);
  const unsigned from_ones = count_other_halfwords(value, width, halfword_mask);
  if (from_zeros > 1 && from_ones > 1 && Bitmask{width}.encode(Operand::immediate(static_cast<int64_t>(value)))) {
    return {.width = width, .count = 1, .is_bitmask = true};
  }
  return from_zeros <= from_ones ? Recipe{width, 0, from_zeros} : Recipe{width, halfword_mask, from_ones};
}

}  // namespace

unsigned constant_cost(uint64_t value) { return recipe_for(value).count; }

void load_constant(MachineBuilder& out, Operand to, uint64_t value) {
  const Recipe recipe = recipe_for(value);
  const bool is_wide = recipe.width == 64;
  if (recipe.is_bitmask) {
    emit(out, is_wide ? Row::orr64_imm : Row::orr32_imm, to, zero_register, value);
    return;
  }
  const RowId first_row =
      recipe.filler == 0 ? (is_wide ? Row::movz64 : Row::movz32) : (is_wide ? Row::movn64 : Row::movn32);
  bool has_begun = false;
  for (unsigned shift = 0; shift < recipe.width; shift += 16) {
    const uint64_t halfword = value >> shift & halfword_mask;
    if (halfword == recipe.filler) continue;
    if (has_begun) {
      emit(out, is_wide ? Row::movk64 : Row::movk32, to, to, halfword, shift);
    } else {
      emit(out, first_row, to, halfword ^ recipe.filler, shift);
    }
    has_begun = true;
  }
  if (!has_begun) emit(out, first_row, to, 0, 0);
}

void add_offset(MachineBuilder& out, Operand to, Operand from, int64_t offset) {
  const uint64_t distance = offset < 0 ? -static_cast<uint64_t>(offset) : offset;
  if (!fits_unsigned(distance, 24)) {
    load_constant(out, scratch, distance);
    emit(out, offset < 0 ? Row::sub_to_sp : Row::add_to_sp, to, from, scratch);
    return;
  }
  const RowId row = offset < 0 ? Row::sub64_imm : Row::add64_imm;
  if (Addend::fits(distance)) {
    emit(out, row, to, from, distance);
  } else {
    emit(out, row, to, from, distance & 0xfff000);
    emit(out, row, to, to, distance & 0xfff);
  }
}

}  // namespace prism::aarch64
