// What the machine options of PowerPC ask for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assembler/powerpc/processors.h"
#include "support/target_facts.h"

namespace prism::powerpc {

struct Settings {
  std::string_view cpu;
  const Processor* processor = nullptr;
  assembler::FeatureSet features = 0;
  bool has_soft_float = false;
  bool needs_alignment = false;
  bool returns_small_structs = false;  ///< In r3 and r4, as the embedded ABI has it, rather than in memory.
  bool lacks_light_barrier = false;    ///< On the first e500 cores, `lwsync` traps.
  bool has_short_long_double = false;
};

/// Throws a PlatformError for a processor that does not suit the target.
Settings read_settings(const TargetFacts& facts, const std::vector<std::string>& options);

}  // namespace prism::powerpc
