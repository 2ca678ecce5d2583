// The PowerPC processors, by the names of -mcpu= and of `.machine`.
#pragma once

#include <optional>
#include <string_view>

#include "assembler/instruction_set.h"

namespace prism::powerpc {

struct Processor {
  std::string_view names;    ///< With spaces between them.
  std::string_view machine;  ///< What GNU as calls it.
  assembler::FeatureSet features;
  bool needs_alignment = false;  ///< Whether compiled code avoids misaligned accesses unless it is told not to.
};

const Processor* find_processor(std::string_view name);
/// The features after `.machine NAME`. The name of an extension, such as `altivec`, adds to those in force.
std::optional<assembler::FeatureSet> features_after(assembler::FeatureSet features, std::string_view name);

}  // namespace prism::powerpc
