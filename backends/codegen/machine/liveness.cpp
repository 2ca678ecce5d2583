#include "backends/codegen/machine/liveness.h"

#include <utility>

namespace prism::codegen {

Liveness::Liveness(const MachineFunction& function, size_t budget) {
  struct Seen {
    MachineBlockId written, read;
  };
  IdVector<VirtualId, Seen> seen(function.virtuals.size());
  std::vector<std::pair<VirtualId, MachineBlockId>> reads, writes;
  writes.reserve(function.virtuals.size());
  for (MachineBlockId block : function.order) {
    for (const Instruction& instruction : function.blocks[block].instructions) {
      const Operands operands = function.operands(instruction);
      for (const Operand& operand : operands) {
        if (!is_virtual(operand) || !is_use(operand)) continue;
        Seen& last = seen[VirtualId(operand.id)];
        if (last.written != block && std::exchange(last.read, block) != block) reads.emplace_back(operand.id, block);
      }
      for (const Operand& operand : operands) {
        if (!is_virtual(operand) || !is_def(operand)) continue;
        if (std::exchange(seen[VirtualId(operand.id)].written, block) != block) writes.emplace_back(operand.id, block);
      }
    }
  }
  std::erase_if(writes, [&](const auto& write) { return !seen[write.first].read; });
  const Buckets<VirtualId, MachineBlockId> readers(function.virtuals.size(), reads);
  const Buckets<VirtualId, MachineBlockId> writers(function.virtuals.size(), writes);

  struct Marks {
    VirtualId writes, live_in;
  };
  IdVector<MachineBlockId, Marks> marks(function.blocks.size());
  std::vector<std::pair<MachineBlockId, VirtualId>> found;
  for (VirtualId id : function.virtuals.ids()) {
    const auto mark = [&](MachineBlockId block) {
      if (std::exchange(marks[block].live_in, id) != id) found.emplace_back(block, id);
    };
    size_t next = found.size();
    for (MachineBlockId block : writers[id]) marks[block].writes = id;
    for (MachineBlockId block : readers[id]) mark(block);
    for (; next < found.size(); ++next) {
      for (MachineBlockId predecessor : function.blocks[found[next].first].predecessors) {
        if (marks[predecessor].writes != id) mark(predecessor);
      }
    }
    if (found.size() > budget) return;
  }
  live_in_ = {function.blocks.size(), found};
  is_complete_ = true;
}

}  // namespace prism::codegen
