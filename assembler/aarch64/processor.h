// The architectures, CPUs and extensions of AArch64, as -march=, -mcpu= and the directives of those names spell them.
#pragma once

#include <optional>
#include <string_view>

#include "assembler/instruction_set.h"

namespace prism::aarch64 {

/// By default, ARMv8.0-A.
struct Processor {
  Processor();

  uint8_t major = 8;
  char profile = 'A';
  assembler::FeatureSet features;
};

/// These take a name with any number of `+extension` and `+noextension`, and give nothing if a part is unknown.
std::optional<Processor> find_architecture(std::string_view name);
std::optional<Processor> find_cpu(std::string_view name);
/// Takes "crc" or "nocrc". False if it is unknown.
bool apply_extension(Processor& processor, std::string_view name);

}  // namespace prism::aarch64
