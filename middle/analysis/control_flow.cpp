#include "middle/analysis/control_flow.h"

#include <algorithm>
#include <utility>

namespace prism::ir {
namespace {

/// The targets of all edges, in one array. A search jumps about, and would wait for each of the far larger blocks if it
/// read those.
class Successors {
 public:
  explicit Successors(const Function& function) : starts_(function.block_count() + 1) {
    targets_.reserve(size_t{2} * function.block_count());
    for (BlockId block : IdRange<BlockId>{function.block_count()}) {
      for (const Edge& edge : function[block].edges) targets_.push_back(edge.target);
      starts_[block.index + 1] = targets_.size();
    }
  }

  std::span<const BlockId> operator[](BlockId block) const {
    return {targets_.data() + starts_[block.index], targets_.data() + starts_[block.index + 1]};
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<BlockId> targets_;
};

}  // namespace

ControlFlow::ControlFlow(const Function& function) : nodes_(function.block_count()) { search(function); }

// Takes a block's edges from the last to the first, so that the first edge's target comes first in reverse postorder.
void ControlFlow::search(const Function& function) {
  struct Frame {
    uint32_t visit;
    std::span<const BlockId> targets_left;
  };
  const Successors successors(function);
  visits_.resize(function.block_count());
  reverse_postorder_.reserve(function.block_count());
  uint32_t visit_count = 0;
  const auto enter = [&](BlockId block, uint32_t parent) {
    visits_[visit_count] = {block, parent};
    return Frame{visit_count++, successors[block]};
  };
  SmallVector<Frame, 64> stack;
  for (Frame frame = enter(function.entry(), 0);; frame = stack.back(), stack.pop_back()) {
    while (!frame.targets_left.empty()) {
      const BlockId target = frame.targets_left.back();
      frame.targets_left = frame.targets_left.first(frame.targets_left.size() - 1);
      if (nodes_[target].predecessor_count++ != 0) continue;
      stack.push_back(frame);
      frame = enter(target, frame.visit);
    }
    reverse_postorder_.push_back(visits_[frame.visit].block);
    if (stack.empty()) break;
  }
  visits_.resize(visit_count);
  std::reverse(reverse_postorder_.begin(), reverse_postorder_.end());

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
    for (BlockId successor : successors[block]) {
      Node& target = nodes_[successor];
      predecessors_[target.first_predecessor + target.predecessor_count++] = {block, index++};
      has_cycles_ |= is_retreating(block, successor);
    }
  }
}

}  // namespace prism::ir
