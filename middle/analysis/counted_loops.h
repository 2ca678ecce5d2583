// The loops whose number of iterations can be computed before they start, unless another exit is taken first.
#pragma once

#include <optional>

#include "middle/analysis/counters.h"
#include "middle/ir/builder.h"

namespace prism::ir {

/// Its only latch compares a counter with a limit that the loop does not change.
struct CountedLoop {
  Predecessor latch;
  Counter counter;
  ValueId test;    ///< The latch's comparison.
  ValueId tested;  ///< The counter, its next value, or the low half of either.
  ValueId limit;
  bool stops_short = false;   ///< Whether the last iteration starts before the counter is at the limit.
  bool starts_apart = false;  ///< Whether the counter is known not to start at the limit.

  /// Builds the number of iterations, as a word in which 0 stands for one more than the largest.
  ValueId build_count(Builder& builder) const;
};

/// The loop has a preheader, and `counters` are its own.
std::optional<CountedLoop> find_count(Function& function, Analyses& analyses, LoopId loop,
                                      std::span<const Counter> counters);

/// Whether the loop is one block that nothing but its branch can leave.
bool is_straight_loop(const Function& function, const Loop& loop);

}  // namespace prism::ir
