// Refuses to link objects that disagree on where floats are passed. Linkers let many such pairs through.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace prism::driver {

/// Where a family's objects say it: an attribute in the format of ARM's build attributes.
struct FloatAbiAttribute {
  std::string_view section;
  uint32_t text_tags = 0;  ///< A bit for each tag below 32 that has a text for its value.
  uint8_t tag = 0;
  uint8_t value_mask = 0;
  uint8_t hard_values = 0, soft_values = 0;  ///< A bit for each value. Any other goes with both.
  uint8_t relevance_tag = 0;                 ///< If there is one, an object that lacks it goes with both.
  std::string_view hard_option, soft_option;
};

/// Throws an Error that names two objects and the options to change. `words` are for the linker: files, -L, -l and any
/// others. Of an archive, only the members that the link needs count.
void check_float_abi(const FloatAbiAttribute& attribute, std::span<const std::string> words);

}  // namespace prism::driver
