// The rows of warnings.def, for the code that decides which warnings are given.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "support/diagnostics.h"

namespace prism {

namespace warning_trait {
constexpr uint8_t Required = 1, NeedsBoth = 2, InSystemCode = 4, InSystemMacros = 8, OutsideMacros = 16;
}

struct WarningRow {
  char name[30];  ///< No pointer, so that the table needs no relocation at start-up.
  std::array<Warning, 2> groups;
  uint8_t traits;

  bool has(uint8_t trait) const { return (traits & trait) != 0; }
};

namespace warning_trait {
inline constexpr WarningRow rows[] = {
#define WARNING(enumerator, name, group, other_group, traits) {name, {Warning::group, Warning::other_group}, traits},
#include "support/warnings.def"
};
}  // namespace warning_trait

inline constexpr const auto& warning_rows = warning_trait::rows;

/// `name` is what follows "-W", with any level.
std::optional<Warning> find_warning(std::string_view name);

}  // namespace prism
