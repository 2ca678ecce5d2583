// Grows one chain from the entry. After each block comes its likeliest successor, unless that one is more often reached
// from a block that is still to come, or lies outside a loop that is not finished. Where the chain breaks, the first
// block that is left in the current loop starts the next.
#include "middle/passes/lay_out_blocks.h"

#include <algorithm>

#include "middle/analysis/probabilities.h"
#include "middle/ir/builder.h"

namespace prism::ir {
namespace {

class Layout {
 public:
  Layout(Function& function, Analyses& analyses)
      : function_(function),
        flow_(analyses.flow()),
        loops_(analyses.loops()),
        probabilities_(function, analyses),
        is_placed_(function.block_count()),
        waiting_(function.block_count(), 0) {}

  void run();

 private:
  bool is_left(BlockId block) const { return !is_placed_[block] && (places_cold_ || !probabilities_.is_cold(block)); }
  float flow_along(BlockId block, uint32_t edge) const {
    return probabilities_.frequency(block) * probabilities_.of_edge(block, edge);
  }
  void place(BlockId block);
  BlockId first_left(LoopId loop);
  BlockId choose_next();

  Function& function_;
  const ControlFlow& flow_;
  const Loops& loops_;
  Probabilities probabilities_;
  IdVector<BlockId, bool> is_placed_;
  IdVector<BlockId, float> waiting_;  ///< What flows in from earlier blocks that are not placed yet.
  IdVector<LoopId, uint32_t> cursors_;
  uint32_t outer_cursor_ = 0;
  bool places_cold_ = false;
  BlockId last_;
};

void Layout::place(BlockId block) {
  if (last_) Builder(function_).place_after(block, last_);
  last_ = block;
  is_placed_[block] = true;
  function_[block].frequency = probabilities_.frequency(block);
  function_[block].loop_depth = std::min<uint32_t>(loops_.depth(block), UINT16_MAX);
  for (uint32_t edge = 0; edge < function_[block].edges.size(); ++edge) {
    const BlockId target = function_[block].edges[edge].target;
    if (!flow_.is_retreating(block, target)) waiting_[target] -= flow_along(block, edge);
  }
}

/// In the loop, or anywhere if there is none.
BlockId Layout::first_left(LoopId loop) {
  const auto blocks = loop ? loops_.blocks(loop) : loops_.order();
  uint32_t& cursor = loop ? cursors_[loop] : outer_cursor_;
  while (cursor < blocks.size() && !is_left(blocks[cursor])) ++cursor;
  return cursor < blocks.size() ? blocks[cursor] : BlockId();
}

BlockId Layout::choose_next() {
  LoopId loop = places_cold_ ? LoopId() : loops_.loop_of(last_);
  while (loop && !first_left(loop)) loop = loops_[loop].parent;
  BlockId best;
  float best_flow = 0;
  const auto& edges = function_[last_].edges;
  for (uint32_t edge = 0; edge < edges.size(); ++edge) {
    const BlockId target = edges[edge].target;
    if (!is_left(target) || (loop && !loops_.contains(loop, target))) continue;
    // Going ahead costs the blocks that are passed over a jump there and a jump back.
    constexpr float lead_to_go_ahead = 3;
    const float flow = flow_along(last_, edge);
    if (flow < lead_to_go_ahead * waiting_[target] || (best && flow <= best_flow)) continue;
    best = target;
    best_flow = flow;
  }
  return best ? best : first_left(loop);
}

void Layout::run() {
  cursors_.resize(loops_.count());
  for (BlockId block : flow_.reverse_postorder()) {
    for (uint32_t edge = 0; edge < function_[block].edges.size(); ++edge) {
      const BlockId target = function_[block].edges[edge].target;
      if (!flow_.is_retreating(block, target)) waiting_[target] += flow_along(block, edge);
    }
  }
  for (BlockId block = function_.entry(); block; block = choose_next()) place(block);
  places_cold_ = true;
  outer_cursor_ = 0;
  for (BlockId block = choose_next(); block; block = choose_next()) place(block);
}

}  // namespace

bool lay_out_blocks(Function& function, Analyses& analyses) {
  Layout(function, analyses).run();
  return true;
}

}  // namespace prism::ir
