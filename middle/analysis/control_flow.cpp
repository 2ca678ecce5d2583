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
    uint32_t edges_left;
  };
  SmallVector<Frame, 64> stack;
  visits_.reserve(function.block_count());
  reverse_postorder_.reserve(function.block_count());
  const auto enter = [&](BlockId block, uint32_t parent) {
    stack.push_back({static_cast<uint32_t>(visits_.size()), static_cast<uint32_t>(function[block].edges.size())});
    visits_.push_back({block, parent});
  };
  enter(function.entry(), 0);
  while (!stack.empty()) {
    Frame& frame = stack.back();
    const BlockId block = visits_[frame.visit].block;
    if (frame.edges_left == 0) {
      reverse_postorder_.push_back(block);
      stack.pop_back();
      continue;
    }
    const BlockId target = function[block].edges[--frame.edges_left].target;
    if (nodes_[target].predecessor_count++ == 0) enter(target, frame.visit);
  }
  std::reverse(reverse_postorder_.begin(), reverse_postorder_.end());
}

}  // namespace prism::ir
