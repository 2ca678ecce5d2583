// What the -m options choose on x86. The front end's facts and the back end both come from here.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/target_facts.h"

namespace prism::x86 {

inline constexpr std::string_view processors_without_sse2 =
    "-march=i686 -march=pentiumpro -march=pentium2 -march=pentium3 -march=pentium3m -march=athlon -march=athlon-tbird "
    "-march=athlon-4 -march=athlon-xp -march=athlon-mp -march=c3-2 -march=nehemiah";

struct Settings {
  bool has_sse2 = true;
  bool has_x87 = true;
  bool has_red_zone = false;
  bool has_kernel_model = false;  ///< All symbols lie in the highest two gigabytes, and not in the lowest.
  uint32_t stack_alignment = 16;
  uint8_t register_parameters = 0;
};

/// Of options that `configure` has accepted.
Settings read_settings(const TargetFacts& facts, const std::vector<std::string>& options);

}  // namespace prism::x86
