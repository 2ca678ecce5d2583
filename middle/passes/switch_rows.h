// A switch whose cases differ only in what they pass to one block, or in what they return, seen as a table.
#pragma once

#include <optional>
#include <vector>

#include "middle/ir/rewriter.h"

namespace prism::ir {

struct SwitchRows {
  int64_t low = 0;
  BlockId target;                    ///< None where the cases return.
  std::vector<ValueList> rows;       ///< For each value from `low` on.
  SmallVector<uint32_t, 2> columns;  ///< In which the rows differ. All that they hold there is floating.

  /// Ends the block with a test of the range instead, and goes on in a new block. Gives the number of the row.
  ValueId begin_lookup(Rewriter& rewriter, BlockId block) const;
  void end_lookup(Rewriter& rewriter, ValueList row) const;
};

/// For a block that ends with a switch.
std::optional<SwitchRows> find_rows(const Function& function, BlockId block);

/// A column of small integers that needs no table in memory: they lie on a line, or fit one word side by side.
struct Formula {
  int64_t first = 0, slope = 0;
  unsigned width = 0;  ///< Of each entry in `packed`, which is added to `first`; 0 for a line.
  uint64_t packed = 0;
};

std::optional<Formula> find_formula(const Function& function, const SwitchRows& rows);

}  // namespace prism::ir
