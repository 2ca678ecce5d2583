// The natural loops and how they nest. A cycle with several entries is no loop.
#pragma once

#include <span>
#include <vector>

#include "middle/analysis/dominators.h"

namespace prism::ir {

using LoopId = Id<struct LoopTag>;

struct Loop {
  BlockId header;
  LoopId parent;
  uint32_t depth = 1;
  bool is_innermost = true;
  uint32_t first = 0;  ///< Its blocks' place in `Loops::order()`.
  uint32_t size = 0;
};

class Loops {
 public:
  Loops(const Function& function, const ControlFlow& flow, const Dominators& dominators);

  /// Each loop comes before those that hold it.
  IdRange<LoopId> ids() const { return loops_.ids(); }
  uint32_t count() const { return loops_.size(); }
  const Loop& operator[](LoopId loop) const { return loops_[loop]; }

  /// The innermost loop that holds the block. A block that was made later is in none.
  LoopId loop_of(BlockId block) const { return nodes_.contains(block) ? nodes_[block].loop : LoopId(); }
  uint32_t depth(BlockId block) const { return loop_of(block) ? loops_[loop_of(block)].depth : 0; }
  bool is_header(BlockId block) const { return loop_of(block) && loops_[loop_of(block)].header == block; }
  bool contains(LoopId loop, BlockId block) const {
    return loop_of(block) && nodes_[block].place - loops_[loop].first < loops_[loop].size;
  }

  /// A reverse postorder of the reachable blocks in which each loop is contiguous.
  std::span<const BlockId> order() const { return order_; }
  /// The header first, and those of inner loops too.
  std::span<const BlockId> blocks(LoopId loop) const { return order().subspan(loops_[loop].first, loops_[loop].size); }

 private:
  struct Node {
    LoopId loop;
    uint32_t place = 0;
  };

  void find(const ControlFlow& flow, const Dominators& dominators);
  void arrange(const ControlFlow& flow);

  IdVector<LoopId, Loop> loops_;
  IdVector<BlockId, Node> nodes_;
  std::vector<BlockId> order_;
};

}  // namespace prism::ir
