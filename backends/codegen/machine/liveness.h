// Which virtual registers are live where blocks begin.
//
// From each block that reads a register before writing it, a walk goes up through the predecessors until it meets
// definitions. The cost is the size of the answer, whatever the shape of the loops.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "backends/codegen/machine/function.h"
#include "support/buckets.h"

namespace prism::codegen {

class Liveness {
 public:
  /// Gives up once the answer has more than `budget` entries.
  explicit Liveness(const MachineFunction& function, size_t budget = SIZE_MAX);

  bool is_complete() const { return is_complete_; }
  /// The registers that are live at the start of the block, in rising order.
  std::span<const VirtualId> live_in(MachineBlockId block) const { return live_in_[block]; }

 private:
  Buckets<MachineBlockId, VirtualId> live_in_;
  bool is_complete_ = false;
};

}  // namespace prism::codegen
