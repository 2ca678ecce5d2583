#include <doctest/doctest.h>

#include <array>

#include "assembler/arm/machine.h"
#include "assembler/arm/operands.h"
#include "assembler/arm/text/restrictions.h"
#include "support/text.h"
#include "testsuite/unit/row_sampler.h"

namespace prism::arm {
namespace {

using assembler::RowId;

class Sampler final : public assembler::RowSampler {
 public:
  Sampler(const Machine& machine, FeatureSet wanted)
      : RowSampler(machine, {Reg::sp, Reg::pc}), machine_(machine), wanted_(wanted) {}

 private:
  /// An `it` comes with each conditional sample. Rows without a name are other spellings, which GNU as takes only where
  /// the plain one does not fit: files/arm/assembly compares those.
  bool is_sampled(RowId row) const override {
    const std::string_view name = instruction_set.row_name(row);
    if (row == Row::it || name.starts_with('_') || name.starts_with("nop_move")) return false;
    if (row == Row::adrl) return false;  // A distance can be split in several ways.
    if (row == Row::leave_handler_wide && machine_.has(Feature::microcontroller)) return false;
    const auto infos = instruction_set.operands(row);
    const bool needs_thumb2 =
        instruction_set.row(row).features == 0 || (!infos.empty() && infos.back().kind == Kind::inside);
    if (needs_thumb2 && machine_.is_thumb() && !machine_.has(Feature::thumb2)) return false;
    return wanted_ == 0 || (instruction_set.row(row).features & wanted_) != 0;
  }

  /// Whether GNU as would take the text for another instruction, or refuse it though the architecture does not.
  static bool is_read_otherwise(std::string_view name, assembler::Operands operands) {
    if (name == "ldmia_narrow") return operands[1].value == (operands[2].value >> operands[0].id & 1);
    if (name.starts_with("vuzp_each") || name.starts_with("vzip_each")) return operands[2].value == 2;
    if (name.starts_with("vshll")) return operands.size() > 2 && operands[2].value == 0;
    if (name.starts_with("vmov_from_lane")) return !operands.back().is_none();
    if (name.starts_with("ldc") || name.starts_with("stc")) return operands[0].value == 9;
    if (name.starts_with("pkhtb")) return operands[3].value == 0;
    return name.find("_high_") != std::string_view::npos && operands[0].id <= Reg::r7;
  }

  bool prepare(RowId row, assembler::Operands operands, Sample& sample) const override {
    const auto infos = instruction_set.operands(row);
    const bool is_predicable = !infos.empty() && (infos.back().kind == Kind::cond || infos.back().kind == Kind::inside);
    if (machine_.is_thumb() && is_predicable && !operands.back().is_none()) {
      if (!append(Row::it, std::array{Operand::immediate(operands.back().value << 4 | 8)}, sample)) return false;
    }
    // GNU as gives the calls of the smallest M profiles only the reach of Thumb-1's.
    const bool is_far = !operands.empty() && operands.back().is_label() && !fits_signed(operands.back().value, 22);
    if (is_far && machine_.is_thumb() && !machine_.has(Feature::thumb2)) return false;
    return broken_restriction(machine_, row, operands).empty() &&
           !is_read_otherwise(instruction_set.row_name(row), operands);
  }

  const Machine& machine_;
  FeatureSet wanted_;
};

/// Compares the rows that need any of the `wanted` features, or else all that the processor has.
void compare_with_gnu_as(std::string_view architecture, std::string_view fpu, Mode mode, FeatureSet wanted = 0) {
  Configuration configuration{.mode = mode};
  REQUIRE(configuration.processor.choose(architecture, "", fpu).empty());
  const Machine machine(configuration);
  std::string preamble = concat(".syntax unified\n.arch ", configuration.processor.architecture->name, "\n.fpu ", fpu);
  for (const std::string_view name : configuration.processor.extension_names())
    append(preamble, "\n.arch_extension ", name);
  append(preamble, mode == Mode::Thumb ? "\n.thumb" : "\n.arm");
  Sampler(machine, wanted).compare_with_gnu_as("arm-linux-gnueabihf", preamble);
}

/// ARMv8 has dropped some instructions and most coprocessors, so it is asked only for what is new.
void compare_application_profile(Mode mode) {
  compare_with_gnu_as("armv7ve", "neon-vfpv4", mode);
  compare_with_gnu_as("armv8-a+crc", "crypto-neon-fp-armv8", mode,
                      Feature::v8 | Feature::acquire_release | Feature::crc | Feature::vfp5 | Feature::crypto);
}

TEST_CASE("A32 rows encode as in GNU as") { compare_application_profile(Mode::Arm); }

TEST_CASE("Thumb rows encode as in GNU as") {
  compare_application_profile(Mode::Thumb);
  compare_with_gnu_as("armv8-m.main+dsp", "fpv5-d16", Mode::Thumb, Feature::microcontroller | Feature::cmse);
}

TEST_CASE("GNU as takes all rows that an older or smaller processor is said to have") {
  for (const std::string_view architecture : {"armv4t", "armv5te", "armv6k"}) {
    compare_with_gnu_as(architecture, "softvfp", Mode::Arm);
  }
  for (const std::string_view architecture : {"armv4t", "armv6s-m", "armv7-m", "armv8-m.base"}) {
    compare_with_gnu_as(architecture, "softvfp", Mode::Thumb);
  }
}

}  // namespace
}  // namespace prism::arm
