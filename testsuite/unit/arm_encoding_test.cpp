#include <doctest/doctest.h>

#include <array>

#include "assembler/arm/machine.h"
#include "assembler/arm/operands.h"
#include "support/text.h"
#include "testsuite/unit/row_sampler.h"

namespace prism::arm {
namespace {

using assembler::RowId;

class Sampler final : public assembler::RowSampler {
 public:
  explicit Sampler(const Machine& machine) : RowSampler(machine, {Reg::sp, Reg::pc}), is_thumb_(machine.is_thumb()) {}

 private:
  /// An `it` comes with each conditional sample.
  bool is_sampled(RowId row) const override { return row != Row::it; }

  /// Rules between operands, which the table leaves to whoever chooses the row.
  static bool is_well_formed(std::string_view name, std::span<const Operand> operands) {
    if (name == "ldrd" || name == "strd" || name == "ldrexd" || name == "strexd") {
      const auto pair = operands.subspan(name == "strexd" ? 1 : 0);
      return pair[0].id % 2 == 0 && pair[1].id == pair[0].id + 1;
    }
    if (name.find("bfx") != std::string_view::npos) return operands[2].value + operands[3].value <= 32;
    if (name.starts_with("pop")) return (operands[0].value & 0xc000) != 0xc000;
    return name.find("_high_") == std::string_view::npos || operands[0].id > Reg::r7;
  }

  bool prepare(RowId row, assembler::Operands operands, Sample& sample) const override {
    const auto infos = instruction_set.operands(row);
    const bool is_predicable = !infos.empty() && (infos.back().kind == Kind::cond || infos.back().kind == Kind::inside);
    if (is_thumb_ && is_predicable && !operands.back().is_none()) {
      append(Row::it, std::array{Operand::immediate(operands.back().value << 4 | 8)}, sample);
    }
    return is_well_formed(instruction_set.row_name(row), operands);
  }

  bool is_thumb_;
};

void compare_with_gnu_as(Mode mode) {
  Machine machine(mode);
  machine.features |= Feature::divide;
  Sampler(machine).compare_with_gnu_as("arm-linux-gnueabihf", concat(".syntax unified; .arch armv7ve; .fpu vfpv3-d16; ",
                                                                     mode == Mode::Thumb ? ".thumb" : ".arm"));
}

TEST_CASE("A32 rows encode as in GNU as") { compare_with_gnu_as(Mode::Arm); }

TEST_CASE("Thumb rows encode as in GNU as") { compare_with_gnu_as(Mode::Thumb); }

}  // namespace
}  // namespace prism::arm
