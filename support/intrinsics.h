// Instructions that a target offers to C as builtins, and that the IR knows only by their number in this table.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace prism {

/// In a signature: an `int` that must be a constant from 0 to 255.
inline constexpr char immediate_letter = 'n';

/// It holds no pointers, so a table of them needs no relocation at start-up.
struct Intrinsic {
  /// The result and then up to three parameters, in these letters of frontend/sema/builtins.def: v i u q Q p k x y Z n.
  char signature[5];
  char name[19];           ///< Without the table's prefix.
  bool has_effects;        ///< Otherwise its result depends on its operands alone.
  uint16_t row = 0;        ///< The instruction, in the family's table.
  uint16_t other_row = 0;  ///< A second form, such as one with an immediate, which only the family's selector reads.
};

struct IntrinsicTable {
  std::string_view prefix;
  std::span<const Intrinsic> entries;  ///< At most 256.
};

}  // namespace prism
