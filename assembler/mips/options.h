// What `.set` and `.module` choose in assembly text.
#pragma once

#include <string_view>

#include "assembler/mips/configuration.h"
#include "assembler/mips/instructions.h"

namespace prism::mips {

struct TextMode : Configuration {
  explicit TextMode(const Configuration& configuration)
      : Configuration(configuration), has_wide_registers(configuration.is_n64) {}

  bool has_wide_registers;
  bool reorders = true;                     ///< Whether the assembler adds the delay slots.
  bool may_move = true;                     ///< Whether it may fill them with the instruction before.
  bool allows_macros = true;                ///< If not, it warns of those that give several instructions.
  assembler::RegisterId scratch = Reg::at;  ///< For macros; `zero` for none.

  /// These return false for a word that is unknown. The first is for `.module`, and the second for `.set`, which can
  /// go back to what holds for the whole `file`. A word may have the form NAME=VALUE.
  bool choose_processor(std::string_view word);
  bool choose(std::string_view word, const TextMode& file);
};

}  // namespace prism::mips
