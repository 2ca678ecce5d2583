// How a triple and its machine options become a target.
//
// The driver starts a Platform from the triple's row in driver/targets.cpp and the command line. The family's
// `configure`, in backends/FAMILY/facts.cpp, checks the options and fills in the rest. Its back end is later given the
// same facts and options, and reads them with the same `read_settings`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/target_facts.h"
#include "support/text.h"
#include "support/words.h"

namespace prism {

/// Thrown for machine options that are unknown, or that do not go together.
struct PlatformError {
  std::string message;
};

struct Platform {
  // Given to `configure`, which may change the facts and the options.

  TargetFacts facts;                 ///< -funsigned-char and -fshort-enums are applied afterwards.
  std::string processor;             ///< The first part of the triple as it was spelled, such as "thumbv7em".
  std::string environment;           ///< Its last part as it was spelled, such as "eabihf".
  std::vector<std::string> options;  ///< Each -m, -EB, -EL and -G (as "-G0"), in order.
  bool is_position_independent = false;
  std::optional<bool> short_enums;  ///< What -fshort-enums or its negation asks for.

  // Filled in by `configure`.

  std::string macros;          ///< Words of the form NAME or NAME=VALUE; not those of the system, such as __linux__.
  std::string linker_options;  ///< Words, for GNU ld and lld alike.
  /// The folder of a bare-metal C library that suits the options, such as "thumb/v7e-m+fp/hard"; "." for the top one.
  std::string multilib = ".";
  bool has_gnu_hash = true;       ///< Whether the dynamic linker reads .gnu.hash.
  bool has_unwind_tables = true;  ///< By default, on Linux. Bare metal has none unless they are asked for.

  [[noreturn]] void reject(std::string_view option) const {
    throw PlatformError{concat("option '", option, "' is not supported for ", facts.triple)};
  }

  /// Rejects the first option that is not among `words`, as `is_listed` reads them.
  void accept_only(std::string_view words) const {
    for (const std::string& option : options) {
      if (!is_listed(words, option)) reject(option);
    }
  }
};

/// The last of `options` that is among `words`, such as "-marm -mthumb" or "-mcpu=*".
inline std::optional<std::string_view> last_of(const std::vector<std::string>& options, std::string_view words) {
  for (auto option = options.rbegin(); option != options.rend(); ++option) {
    if (is_listed(words, *option)) return *option;
  }
  return std::nullopt;
}

/// What follows the `=` of the last such option. It is empty if there is none.
inline std::string_view last_value(const std::vector<std::string>& options, std::string_view words) {
  const std::string_view option = last_of(options, words).value_or("=");
  return option.substr(option.find('=') + 1);
}

/// Of the options that are among the words `on` or `off`: whether the last is among `on`.
inline bool is_chosen(const std::vector<std::string>& options, std::string_view on, std::string_view off,
                      bool by_default) {
  for (auto option = options.rbegin(); option != options.rend(); ++option) {
    if (is_listed(on, *option)) return true;
    if (is_listed(off, *option)) return false;
  }
  return by_default;
}

}  // namespace prism
