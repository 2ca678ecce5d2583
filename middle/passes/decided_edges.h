// Which edges can still be taken, during a walk that decides branches but must not disturb the analyses that it uses.
#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

class DecidedEdges {
 public:
  using Edges = SmallVector<Predecessor, 8>;

  DecidedEdges(Function& function, Analyses& analyses)
      : function_(function), analyses_(analyses), states_(function.block_count(), unvisited) {}

  /// Each block is entered after its predecessors, except along the edges that close cycles. Returns whether it can
  /// run, and gives the edges that may lead to it.
  bool enter(BlockId block, Edges& edges);
  void decide(BlockId block, uint32_t edge) {
    states_[block] = edge;
    has_decided_ = true;
  }
  /// Turns the decided branches into jumps, and removes the blocks that nothing reaches any more.
  bool apply();

 private:
  // Any other state is the number of the only edge that is taken.
  static constexpr uint32_t unvisited = UINT32_MAX, undecided = UINT32_MAX - 1, never_runs = UINT32_MAX - 2;

  Function& function_;
  Analyses& analyses_;
  IdVector<BlockId, uint32_t> states_;
  bool has_decided_ = false;
};

}  // namespace prism::ir
