// What the machine options ask of the ARM back end.
#pragma once

#include <string>
#include <vector>

#include "assembler/arm/configuration.h"

namespace prism::arm {

struct Settings {
  Configuration configuration;
  bool has_long_calls = false;
  bool uses_movt = true;  ///< If not, an address is always a whole word, which a loader can relocate.
  bool uses_general_registers_only = false;
  bool has_thread_register = true;  ///< If not, __aeabi_read_tp gives the thread pointer.

  const Processor& processor() const { return configuration.processor; }
  bool is_thumb() const { return configuration.mode == Mode::Thumb; }
  /// Whether it is the Thumb of ARMv6-M and ARMv8-M Baseline: nearly all 16 bits wide, and with no `it`.
  bool is_thumb1() const { return is_thumb() && !processor().has(Feature::thumb2); }
  bool has_fpu() const { return configuration.float_abi != FloatAbi::Soft && processor().has(Feature::vfp); }
};

/// What the options leave unsaid is as on Debian's armhf. Throws a PlatformError for a name that is unknown.
Settings read_settings(const std::vector<std::string>& options);

}  // namespace prism::arm
