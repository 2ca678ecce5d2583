#include "middle/passes/decided_edges.h"

#include "middle/passes/edits.h"

namespace prism::ir {

bool DecidedEdges::enter(BlockId block, Edges& edges) {
  edges.clear();
  bool runs = block == function_.entry();
  for (const Predecessor& predecessor : analyses_.flow().predecessors(block)) {
    const uint32_t state = states_[predecessor.block];
    if (state != unvisited && state != undecided && state != predecessor.edge) continue;
    edges.push_back(predecessor);
    runs = runs || state != unvisited || !analyses_.dominators().dominates(block, predecessor.block);
  }
  // A cycle with several entries may have lost them all; its blocks' dominator has then at least lost its own.
  if (runs && block != function_.entry() && states_[edges[0].block] == unvisited) {
    runs = states_[analyses_.dominators().parent(block)] != never_runs;
  }
  states_[block] = runs ? undecided : never_runs;
  return runs;
}

bool DecidedEdges::apply() {
  if (!has_decided_) return false;
  for (BlockId block : states_.ids()) {
    if (states_[block] < never_runs) keep_only_edge(function_, block, states_[block]);
  }
  analyses_.invalidate();
  remove_unreachable_blocks(function_, analyses_);
  return true;
}

}  // namespace prism::ir
