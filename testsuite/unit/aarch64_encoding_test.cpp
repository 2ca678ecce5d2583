#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <set>
#include <vector>

#include "assembler/aarch64/machine.h"
#include "assembler/aarch64/text_operands.h"
#include "testsuite/unit/row_sampler.h"

namespace prism::aarch64 {
namespace {

using assembler::RowId;

class Sampler final : public assembler::RowSampler {
 public:
  explicit Sampler(const Machine& machine) : RowSampler(machine, {}) {}

 private:
  /// These take only symbols. The tests that link programs cover them.
  bool is_sampled(RowId row) const override { return row != Row::adrp && row != Row::blr_tls; }

  Operand pick_operand(const assembler::OperandInfo& info, Operands earlier) override {
    const std::string_view kind = instruction_set.string(instruction_set.kinds[info.kind].name);
    if (kind.starts_with("extracted") || kind.starts_with("inserted")) {
      constexpr std::array numbers{0, 1, 2, 7, 16, 30, 31, 32, 33, 62, 63};
      const int position = pick(numbers);
      return Operand::immediate(bit_field(position, pick(numbers) + 1));
    }
    if (kind == "index_mode") {
      const Extend extend = pick(std::array{Extend::None, Extend::Signed32, Extend::Unsigned32});
      return Operand::immediate(index_mode(extend, pick(std::array{false, true})));
    }
    if (kind == "_byte_mask") return Operand::immediate(pick(std::array<int64_t, 4>{0, -1, 0xff00ff, -0x100000000}));
    if (kind.starts_with("_slice")) {
      Operand slice = Operand::immediate(pick(std::array{0, 0x12345678, -0x10001}));
      slice.modifier = pick(std::array{Modifier::abs_g0_nc, Modifier::abs_g1_nc, Modifier::abs_g1_s});
      return slice;
    }
    if (kind == "_register") return Operand::immediate(pick(std::array{0x8000, 0xc080, 0xde82, 0xffff}));
    if (kind == "_at" || kind == "_dc" || kind.ends_with("_ic") || kind.ends_with("_tlbi")) {
      std::vector<int64_t> operations;
      for (int64_t code = 0x4000; code < 0x8000; ++code) {
        // Only the maintenance of caches and of translations, in c7 and c8, has names.
        if (((code >> 7 & 15) == 7 || (code >> 7 & 15) == 8) && instruction_set.fits(info.kind, code))
          operations.push_back(code);
      }
      return Operand::immediate(pick(operations));
    }
    return RowSampler::pick_operand(info, earlier);
  }

  /// An alias may have the text of an earlier row, which an assembler then takes.
  bool prepare(RowId row, Operands operands, Sample& /*sample*/) const override {
    const std::string_view syntax = instruction_set.string(instruction_set.row(row).syntax);
    if (syntax.starts_with("movk") && operands.back().modifier == Modifier::abs_g1_s) return false;
    if (instruction_set.row_name(row) != "_" || !instruction_set.row(row).has(assembler::Property::Alias)) return true;
    if (operands.back().is_immediate() && operands.size() == 2) {
      const unsigned width = instruction_set.kinds[instruction_set.operands(row)[0].kind].spelling == 0 ? 64 : 32;
      const bool is_mask = instruction_set.members(instruction_set.operands(row)[0].register_class).contains(Reg::sp);
      return !WideConstant(width, false).encode(operands[1]) &&
             !(is_mask && WideConstant(width, true).encode(operands[1]));
    }
    return std::ranges::count(operands, Operand::reg(Reg::sp)) != 0;
  }
};

TEST_CASE("AArch64 rows encode as in GNU as") {
  const Machine machine(~assembler::FeatureSet{0});
  Sampler(machine).compare_with_gnu_as("aarch64-linux-gnu", ".arch armv8.8-a+crypto+sha3+memtag+fp16");
}

TEST_CASE("Each AArch64 bitmask has the encoding that makes it, and its neighbours have none") {
  std::set<uint64_t> masks;
  const auto encode = [](uint64_t value) {
    return Bitmask{64}.encode(Operand::immediate(static_cast<int64_t>(value)));
  };
  for (unsigned size = 2; size <= 64; size *= 2) {
    for (unsigned ones = 1; ones < size; ++ones) {
      for (unsigned rotation = 0; rotation < size; ++rotation) {
        const uint64_t mask = std::rotr(UINT64_MAX / low_mask(size) * low_mask(ones), static_cast<int>(rotation));
        const uint64_t size_bits = size == 64 ? 1U << 12 : ~low_mask(std::bit_width(size)) & 0x3f;
        REQUIRE(encode(mask).value_or(Encoded{UINT64_MAX}).bits == (size_bits | rotation << 6 | (ones - 1)));
        masks.insert(mask);
      }
    }
  }
  CHECK(masks.size() == 5334);
  for (uint64_t mask : masks) {
    for (unsigned bit = 0; bit < 64; ++bit) {
      const uint64_t neighbour = mask ^ uint64_t { 1 } << bit;
      if (!masks.contains(neighbour)) REQUIRE_FALSE(encode(neighbour).has_value());
    }
  }
}

}  // namespace
}  // namespace prism::aarch64
