#pragma once

#include "assembler/arm/machine.h"
#include "backends/arm/settings.h"
#include "backends/codegen/legalize/legality.h"

namespace prism::arm {

/// What the processor has instructions for, and what the run-time ABI calls the helpers for the rest.
codegen::Legality describe_legality(const TargetFacts& facts, const Settings& settings, const Machine& machine,
                                    bool optimizes_size);

}  // namespace prism::arm
