// The blocks that the entry reaches, in reverse postorder, and the edges that lead to each.
#pragma once

#include <span>
#include <vector>

#include "middle/ir/function.h"

namespace prism::ir {

/// Edge number `edge` of `block`.
struct Predecessor {
  BlockId block;
  uint32_t edge = 0;
};

inline Edge& edge_of(Function& function, Predecessor from) { return function[from.block].edges[from.edge]; }
inline const Edge& edge_of(const Function& function, Predecessor from) { return function[from.block].edges[from.edge]; }

class ControlFlow {
 public:
  explicit ControlFlow(const Function& function);

  /// Each block comes after all its predecessors, except along the edges that close cycles.
  std::span<const BlockId> reverse_postorder() const { return reverse_postorder_; }
  /// The place in reverse postorder.
  uint32_t rank(BlockId block) const { return nodes_[block].rank; }
  bool is_reachable(BlockId block) const { return nodes_[block].rank != unreached; }
  /// Whether the edge closes a cycle. Every cycle has such an edge.
  bool is_retreating(BlockId from, BlockId to) const { return rank(to) <= rank(from); }
  bool has_cycles() const { return has_cycles_; }
  /// One for each edge from a reachable block, in reverse postorder.
  std::span<const Predecessor> predecessors(BlockId block) const {
    return {predecessors_.data() + nodes_[block].first_predecessor, nodes_[block].predecessor_count};
  }

  /// A block as the depth-first search met it, with the number of the visit that led there.
  struct Visit {
    BlockId block;
    uint32_t parent;
  };
  std::span<const Visit> search_order() const { return visits_; }

 private:
  static constexpr uint32_t unreached = UINT32_MAX;

  struct Node {
    uint32_t rank = unreached;
    uint32_t first_predecessor = 0;
    uint32_t predecessor_count = 0;
  };

  void search(const Function& function);

  IdVector<BlockId, Node> nodes_;
  std::vector<BlockId> reverse_postorder_;
  std::vector<Predecessor> predecessors_;
  std::vector<Visit> visits_;
  bool has_cycles_ = false;
};

}  // namespace prism::ir
