// What a loop does to memory, and which of its instructions are sure to run once it is entered.
#pragma once

#include <vector>

#include "middle/analysis/analyses.h"
#include "middle/analysis/effects.h"

namespace prism::ir {

class LoopEffects {
 public:
  struct Write {
    ValueId value;
    Place place;
  };

  LoopEffects(const Function& function, Analyses& analyses, LoopId loop);

  bool has_call() const { return has_call_; }
  /// Where there are too many, one write of anything stands for them.
  std::span<const Write> writes() const { return as_span(writes_); }
  bool runs_each_iteration(BlockId block) const { return dominators_.dominates(block, last_common_); }
  /// Calls `visit(value, is_sure_to_run)` for each instruction, definitions first. It may move or remove that one.
  template <class Visitor>
  void for_each_instruction(Visitor visit) const {
    bool may_have_left = false;
    for (BlockId block : loops_.blocks(loop_)) {
      for (ValueId value : function_.instructions(block)) {
        const bool stops = may_stop(value);
        visit(value, !may_have_left && runs_each_iteration(block));
        may_have_left |= stops;
      }
      for (const Edge& edge : function_[block].edges) may_have_left |= !loops_.contains(loop_, edge.target);
    }
  }

 private:
  bool may_stop(ValueId value) const;

  const Function& function_;
  const Dominators& dominators_;
  const Loops& loops_;
  LoopId loop_;
  BlockId last_common_;  ///< The last block on every path to a back edge.
  SmallVector<Write, 8> writes_;
  bool has_call_ = false;
};

/// The loops that are near enough to the innermost ones for passes to look at each of their instructions, inner first.
std::vector<LoopId> inner_loops(const Loops& loops);

}  // namespace prism::ir
