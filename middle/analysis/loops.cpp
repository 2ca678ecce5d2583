#include "middle/analysis/loops.h"

#include <utility>

namespace prism::ir {

Loops::Loops(const Function& function, const ControlFlow& flow, const Dominators& dominators)
    : nodes_(function.block_count()) {
  if (flow.has_cycles()) find(flow, dominators);
  arrange(flow);
}

// Inner headers come later in reverse postorder, so going backwards finds inner loops first. The walk from a loop's
// latches up to its header steps over each inner loop at once.
void Loops::find(const ControlFlow& flow, const Dominators& dominators) {
  IdVector<LoopId, LoopId> outermost;  // A union-find forest.
  const auto root_of = [&](LoopId loop) {
    while (outermost[loop] != loop) loop = outermost[loop] = outermost[outermost[loop]];
    return loop;
  };
  SmallVector<BlockId, 32> pending;
  const auto order = flow.reverse_postorder();
  for (size_t index = order.size(); index-- > 0;) {
    const BlockId header = order[index];
    for (const Predecessor& predecessor : flow.predecessors(header)) {
      if (dominators.dominates(header, predecessor.block)) pending.push_back(predecessor.block);
    }
    if (pending.empty()) continue;
    const LoopId loop = nodes_[header].loop = loops_.add({.header = header, .size = 1});
    outermost.add(loop);
    while (!pending.empty()) {
      BlockId block = pending.back();
      pending.pop_back();
      if (!nodes_[block].loop) {
        nodes_[block].loop = loop;
        ++loops_[loop].size;
      } else if (const LoopId inner = root_of(nodes_[block].loop); inner != loop) {
        loops_[inner].parent = outermost[inner] = loop;
        loops_[loop].size += loops_[inner].size;
        loops_[loop].is_innermost = false;
        block = loops_[inner].header;
      } else {
        continue;
      }
      for (const Predecessor& predecessor : flow.predecessors(block)) pending.push_back(predecessor.block);
    }
  }
}

void Loops::arrange(const ControlFlow& flow) {
  order_.resize(flow.reverse_postorder().size());
  IdVector<LoopId, uint32_t> next_places(loops_.size());
  uint32_t next_outside = 0;
  for (BlockId block : flow.reverse_postorder()) {
    const LoopId id = nodes_[block].loop;
    if (is_header(block)) {
      Loop& loop = loops_[id];
      uint32_t& next_in_parent = loop.parent ? next_places[loop.parent] : next_outside;
      loop.first = next_places[id] = std::exchange(next_in_parent, next_in_parent + loop.size);
      if (loop.parent) loop.depth = loops_[loop.parent].depth + 1;
    }
    nodes_[block].place = (id ? next_places[id] : next_outside)++;
    order_[nodes_[block].place] = block;
  }
}

}  // namespace prism::ir
