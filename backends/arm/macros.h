#pragma once

#include <string>

#include "backends/arm/settings.h"
#include "support/target_facts.h"

namespace prism::arm {

/// The family's predefined macros, as words of the form NAME or NAME=VALUE. They are gcc's, but for those that
/// promise <arm_neon.h>.
std::string predefined_macros(const Settings& settings, const TargetFacts& facts);

}  // namespace prism::arm
