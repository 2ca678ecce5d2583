// What the options choose for a 32-bit ARM object: the processor, its state, and the variant of the ABI.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "assembler/arm/processor.h"

namespace prism::arm {

enum class Mode : uint8_t { Arm, Thumb };

enum class FloatAbi : uint8_t {
  Soft,    ///< Compiled code uses no FPU.
  SoftFp,  ///< It may, but passes floats in integer registers.
  Hard,
};

/// Tag_ABI_optimization_goals: gcc writes these for -O1 and -Og, -O2 and above, -Os, and -O0.
enum class OptimizationGoal : uint8_t { Speed = 1, AggressiveSpeed = 2, AggressiveSize = 4, Debugging = 6 };

/// Where assembly text may leave out `it` (-mimplicit-it).
enum class ImplicitIt : uint8_t { Never, Arm, Thumb, Always };

constexpr std::optional<ImplicitIt> find_implicit_it(std::string_view name) {
  if (name == "never") return ImplicitIt::Never;
  if (name == "arm") return ImplicitIt::Arm;
  if (name == "thumb") return ImplicitIt::Thumb;
  return name == "always" ? std::optional(ImplicitIt::Always) : std::nullopt;
}

struct Configuration {
  Processor processor = default_processor();
  Mode mode = Mode::Thumb;
  FloatAbi float_abi = FloatAbi::Hard;
  OptimizationGoal goal = OptimizationGoal::AggressiveSpeed;
  ImplicitIt implicit_it = ImplicitIt::Arm;
  uint8_t wide_char_size = 4;
  bool short_enums = false;
  bool unaligned_access = true;        ///< Where the processor has it.
  bool unified_inline_syntax = false;  ///< -masm-syntax-unified
};

}  // namespace prism::arm
