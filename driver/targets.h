// The list of targets.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "backends/backend.h"
#include "support/target_facts.h"

namespace prism::driver {

struct Target {
  TargetFacts facts;
  codegen::TargetFactory make_backend = nullptr;  ///< Without one, the target can only be preprocessed for.
  std::string (*macros)(const TargetFacts& facts, std::span<const std::string> machine_options) = nullptr;
  std::string_view processors;       ///< What else the first part of its triple may be called.
  std::string_view machine_options;  ///< The -m options that it accepts.
  std::string_view linker_options;
  std::string_view loader;
  std::string_view debian_architecture;
  std::string_view multiarch = facts.triple;  ///< The name of its folders in /usr/lib and /usr/include.
  bool has_unwind_tables = true;              ///< By default.

  std::string_view triple() const { return facts.triple; }
};

std::span<const Target> all_targets();

/// Also knows spellings such as "amd64-pc-linux-gnu". Gives null for an unknown triple.
const Target* find_target(std::string_view triple);

/// Null on a machine that is none of the targets.
const Target* host_target();

}  // namespace prism::driver
