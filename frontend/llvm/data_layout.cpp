#include "frontend/llvm/data_layout.h"

#include <algorithm>
#include <bit>

#include "support/words.h"

namespace prism::llvm {

DataLayout::DataLayout(const TargetFacts& target) {
  integers_[64] = floats_[64] = target.eight_byte_alignment;
  if (target.has_int128()) integers_[128] = 16;
  floats_[80] = target.long_double_alignment;
  vectors_[128] = std::min<uint32_t>(target.largest_vector_alignment, 16);
}

DataLayout::DataLayout(const TargetFacts& target, const Token& layout) {
  bool is_big_endian = false;
  uint32_t pointer_bits = 64;
  for (const std::string_view item : split(layout.text, '-')) {
    // Such as "i64:64": a letter and a width, then an alignment in bits.
    const std::vector<std::string_view> fields = split(item, ':');
    if (item == "E") is_big_endian = true;
    if (fields.size() < 2) continue;
    const uint32_t bits = leading_number(fields[1]);
    if (fields[0] == "p" || fields[0] == "p0") pointer_bits = bits;
    Alignments* alignments = item[0] == 'i'   ? &integers_
                             : item[0] == 'f' ? &floats_
                             : item[0] == 'v' ? &vectors_
                                              : nullptr;
    if (!alignments) continue;
    if (!std::has_single_bit(bits) || bits < 8) fail_at(layout.offset, "'", item, "' is no valid alignment");
    (*alignments)[leading_number(item.substr(1))] = bits / 8;
  }
  if (is_big_endian != target.is_big_endian() || pointer_bits != 8U * target.pointer_size)
    fail_at(layout.offset, "this data layout does not fit the target ", target.triple);
}

uint32_t DataLayout::integer_alignment(uint32_t bits) const {
  const auto wide_enough = integers_.lower_bound(bits);
  return wide_enough == integers_.end() ? integers_.rbegin()->second : wide_enough->second;
}

uint32_t DataLayout::exact_or_natural(const Alignments& alignments, uint64_t bits) {
  const auto exact = alignments.find(bits);
  return exact != alignments.end() ? exact->second : static_cast<uint32_t>(std::bit_ceil((bits + 7) / 8));
}

}  // namespace prism::llvm
