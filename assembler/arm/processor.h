// The architectures, CPUs and floating-point units of 32-bit ARM, as sets of the instruction table's features. The
// options -march, -mcpu and -mfpu and the directives .arch, .cpu, .fpu and .arch_extension all read this description.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/arm/instructions.h"

namespace prism::arm {

using assembler::FeatureSet;

/// The features that an FPU brings.
inline constexpr FeatureSet fpu_features = Feature::vfp | Feature::double_precision | Feature::vfp3 | Feature::vfp4 |
                                           Feature::vfp5 | Feature::half_conversion | Feature::d32 | Feature::neon |
                                           Feature::crypto;

struct Architecture {
  std::string_view name;   ///< "armv7e-m"
  std::string_view macro;  ///< "7EM", as in __ARM_ARCH_7EM__.
  uint8_t version;         ///< __ARM_ARCH
  char profile;            ///< 'A', 'R', 'M', or 0 before there were profiles.
  uint8_t attribute;       ///< Tag_CPU_arch
  FeatureSet features;
  FeatureSet usual_fpu = 0;  ///< What "+fp" adds.
};

struct Cpu {
  std::string_view name;
  std::string_view architecture;  ///< As -march would spell it, with the extensions that are no FPU.
  std::string_view fpu;           ///< Empty for none.
};

struct Fpu {
  std::string_view name;
  FeatureSet features;
};

/// Each setter takes a name with any "+extension" after it, and returns what is wrong with it, or nothing.
struct Processor {
  const Architecture* architecture = nullptr;
  /// Of both states: `arm`, `thumb` and `thumb2` say what it can run. A Machine has those of one state.
  FeatureSet features = 0;

  bool has(FeatureSet needed) const { return (features & needed) == needed; }

  /// Both start afresh. A CPU comes with its FPU.
  [[nodiscard]] std::string set_architecture(std::string_view name);
  [[nodiscard]] std::string set_cpu(std::string_view name);
  /// Replaces the FPU. "softvfp" is none, and "auto" changes nothing.
  [[nodiscard]] std::string set_fpu(std::string_view name);
  /// One extension, such as "dsp" or "nofp".
  [[nodiscard]] std::string extend(std::string_view extension);
  /// What the last -march, -mcpu and -mfpu choose together; an empty one was not given. As in gcc, -march overrules
  /// -mcpu. With neither, the architecture stays.
  [[nodiscard]] std::string choose(std::string_view march, std::string_view mcpu, std::string_view mfpu);

  /// For .fpu: "softvfp" if there is none.
  std::string_view fpu_name() const;
  /// For .arch_extension: what it has beyond its architecture and its FPU.
  std::vector<std::string_view> extension_names() const;

  friend bool operator==(const Processor&, const Processor&) = default;
};

/// Debian's armhf: ARMv7-A with VFPv3-D16.
Processor default_processor();

/// Names the first of these features for a message, such as "the DSP extension (+dsp)".
std::string_view describe_feature(FeatureSet features);

}  // namespace prism::arm
