#include <doctest/doctest.h>

#include <array>
#include <bit>
#include <set>

#include "assembler/aarch64/machine.h"
#include "assembler/aarch64/operands.h"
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
    return RowSampler::pick_operand(info, earlier);
  }

  /// Only logic can rotate its operand.
  bool prepare(RowId row, Operands operands, Sample& /*sample*/) const override {
    const std::string_view name = instruction_set.row_name(row);
    const bool is_arithmetic = name.starts_with("add") || name.starts_with("sub") || name.starts_with("cm");
    return !is_arithmetic || !name.ends_with("_shift") ||
           operands.end()[-2].value != static_cast<int64_t>(Shift::Rotate);
  }
};

TEST_CASE("AArch64 rows encode as in GNU as") {
  const Machine machine;
  Sampler(machine).compare_with_gnu_as("aarch64-linux-gnu", ".arch armv8-a");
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
