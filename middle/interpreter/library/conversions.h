// Reads an integer as `strtol` does.
#pragma once

#include <cstdint>
#include <string_view>

namespace prism::interpreter {

struct ParsedInteger {
  uint64_t bits = 0;
  size_t length = 0;  ///< 0 if there is no number.
  bool is_out_of_range = false;
};

/// For an integer of `size` bytes. `base` is 0, or from 2 to 36.
ParsedInteger parse_integer(std::string_view text, unsigned base, unsigned size, bool is_signed);

/// 36 if it is no digit in any base.
unsigned digit_value(int character);

}  // namespace prism::interpreter
