// Looking up the words of assembly text, for the reader and the dialects.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "assembler/text/dialect.h"

namespace prism::assembler {

inline std::string lower_cased(std::string_view text) {
  std::string lowered(text);
  for (char& character : lowered) character = lower_case(character);
  return lowered;
}

/// A relocation as `.reloc` spells it.
struct SpelledRelocation {
  std::string_view name;
  RelocationName relocation;
};

inline std::optional<RelocationName> find_spelled(std::span<const SpelledRelocation> known, std::string_view name) {
  for (const SpelledRelocation& each : known) {
    if (each.name == name) return each.relocation;
  }
  return std::nullopt;
}

}  // namespace prism::assembler
