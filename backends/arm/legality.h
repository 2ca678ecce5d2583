#pragma once

#include "backends/codegen/legalize/legality.h"

namespace prism::arm {

/// What ARMv7-A with VFPv3 has instructions for.
codegen::Legality describe_legality(const TargetFacts& facts);

}  // namespace prism::arm
