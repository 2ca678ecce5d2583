// What the command line says about assembly text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/prefix_mapping.h"

namespace prism::assembler {

struct TextOptions {
  std::vector<std::string> include_directories;                  ///< For .include and .incbin.
  std::vector<std::pair<std::string, std::string>> definitions;  ///< --defsym NAME=VALUE
  std::vector<std::string> family_options;                       ///< For the dialect, such as -mthumb.
  bool warnings_are_errors = false;
  bool no_warnings = false;
  bool keeps_temporary_labels = false;
  std::optional<bool> has_executable_stack;  ///< Unless set, only the text itself makes a .note.GNU-stack.

  /// Not 0 to describe the lines of a file that has no `.loc` of its own, in this version of DWARF.
  uint8_t dwarf_version = 0;
  std::string directory;  ///< Of the compilation, as debug data shows it.
  std::string producer;
  std::vector<PrefixMapping> debug_prefixes;
};

}  // namespace prism::assembler
