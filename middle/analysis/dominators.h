// The dominator tree, by Lengauer and Tarjan's algorithm with path compression: O(m log n) on any graph.
// Every query is about reachable blocks.
#pragma once

#include <span>
#include <vector>

#include "middle/analysis/control_flow.h"

namespace prism::ir {

class Dominators {
 public:
  Dominators(const Function& function, const ControlFlow& flow);

  /// The immediate dominator; none for the entry.
  BlockId parent(BlockId block) const { return nodes_[block].parent; }
  /// A block dominates itself.
  bool dominates(BlockId above, BlockId below) const {
    return preorder(above) <= preorder(below) && preorder(below) < subtree_end(above);
  }

  /// The tree in preorder, with siblings in reverse postorder. So each block still follows its predecessors, except
  /// along the edges that close cycles.
  std::span<const BlockId> tree_order() const { return tree_order_; }
  uint32_t preorder(BlockId block) const { return nodes_[block].preorder; }
  /// The blocks that `block` dominates have the preorder numbers from its own up to this one.
  uint32_t subtree_end(BlockId block) const { return nodes_[block].preorder + nodes_[block].size; }

 private:
  struct Node {
    BlockId parent;
    uint32_t preorder = 0;
    uint32_t size = 1;
  };

  void find_parents(const ControlFlow& flow);
  void number(const ControlFlow& flow);

  IdVector<BlockId, Node> nodes_;
  std::vector<BlockId> tree_order_;
};

}  // namespace prism::ir
