// What the machine options ask of MIPS.
#pragma once

#include <string>
#include <vector>

#include "assembler/mips/configuration.h"
#include "support/target_facts.h"

namespace prism::mips {

inline constexpr std::string_view architecture_options = "-march=* -mips1 -mips2 -mips3 -mips4 -mips32* -mips64*";

/// What the machine options say: to the assembler, and to the code generator alone.
struct Settings : Configuration {
  bool has_long_calls = false;
  bool checks_division = true;
  bool addresses_small_data = true;
};

/// Throws a PlatformError for options that do not go together.
Settings read_settings(const TargetFacts& facts, const std::vector<std::string>& options, bool is_position_independent);

}  // namespace prism::mips
