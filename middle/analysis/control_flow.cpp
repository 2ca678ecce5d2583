#include "middle/analysis/control_flow.h"

#include <algorithm>
#include <utility>

namespace prism::ir {

ControlFlow::ControlFlow(const Function& function) : nodes_(function.block_count()) {
  search(function);
  uint32_t rank = 0, edge_count = 0;
  for (BlockId block : reverse_postorder_) {
    Node& node = nodes_[block];
    node.rank = rank++;
    node.first_predecessor = edge_count;
    edge_count += std::exchange(node.predecessor_count, 0);
  }
  predecessors_.resize(edge_count);
  for (BlockId block : reverse_postorder_) {
    uint32_t index = 0;
    for (const Edge& edge : function[block].edges) {
      Node& target = nodes_[edge.target];
      predecessors_[target.first_predecessor + target.predecessor_count++] = {block, index++};
      has_cycles_ |= is_retreating(block, edge.target);
    }
  }
}

// Takes a block's edges from the last to the first, so that the first edge's target comes first in reverse postorder.
void ControlFlow::search(const Function& function) {
  struct Frame {
    uint32_t visit;
    const Edge *first, *end;  ///< The edges that are left.
  };
  visits_.resize(function.block_count());
  reverse_postorder_.reserve(function.block_count());
  uint32_t visit_count = 0;
  const auto enter = [&](BlockId block, uint32_t parent) {
    const auto edges = as_span(function[block].edges);
    visits_[visit_count] = {block, parent};
    return Frame{visit_count++, edges.data(), edges.data() + edges.size()};
  };
  SmallVector<Frame, 64> stack;
  for (Frame frame = enter(function.entry(), 0);;) {
    while (frame.end != frame.first) {
      const BlockId target = (--frame.end)->target;
      if (nodes_[target].predecessor_count++ != 0) continue;
      stack.push_back(frame);
      frame = enter(target, frame.visit);
    }
    reverse_postorder_.push_back(visits_[frame.visit].block);
    if (stack.empty()) break;
    frame = stack.back();
    stack.pop_back();
  }
  visits_.resize(visit_count);
  std::reverse(reverse_postorder_.begin(), reverse_postorder_.end());
}

}  // namespace prism::ir
