// What the machine options ask of AArch64.
#pragma once

#include <span>
#include <string>

#include "assembler/aarch64/processor.h"

namespace prism::aarch64 {

struct Settings {
  Processor processor;
  bool uses_floats = true;  ///< Whether compiled code may touch the floating-point and vector registers.
  bool uses_vectors = true;
  bool is_strictly_aligned = false;
  bool fixes_erratum_835769 = false;
  bool fixes_erratum_843419 = true;
};

/// Throws a PlatformError.
Settings read_settings(std::span<const std::string> options);

}  // namespace prism::aarch64
