// The table of options.def: finding an option in it, and showing it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace prism::driver {

struct OptionMatch {
  size_t index = 0;  ///< In options.def, counting options only.
  std::string_view value;
  bool on = true;
  bool takes_next_word = false;
};

/// Of the options that `word` may be, the one with the longest name.
std::optional<OptionMatch> match_option(std::string_view word);

/// The option that `word` is most likely a slip for, or an empty string.
std::string suggest_option(std::string_view word);

std::string help_text();

/// In the format of man(7).
std::string manual_page(std::string_view version);

/// With the negative of each switch.
std::vector<std::string> option_names();

}  // namespace prism::driver
