// Proves that allocated code computes what the code before allocation did, knowing nothing of the allocator.
#pragma once

#include <vector>

#include "backends/codegen/allocate/register_pool.h"
#include "backends/codegen/machine/liveness.h"

namespace prism::codegen {

class AllocationChecker {
 public:
  /// Remembers the code as it is. Until `check`, each instruction's `defines` is borrowed to hold its number.
  AllocationChecker(MachineFunction& function, const RegisterPool& pool);
  /// Throws an InternalError if some instruction may read the wrong value.
  void check();

 private:
  class Simulation;

  struct Original {
    Instruction instruction;  ///< Its operands are in `operands_`.
    MachineBlockId block;
  };

  MachineFunction& function_;
  const RegisterPool& pool_;
  const Liveness liveness_;
  const IdVector<VirtualId, VirtualRegister> virtuals_;
  const uint32_t first_spill_slot_;
  std::vector<Original> originals_;
  std::vector<Operand> operands_;
  IdVector<MachineBlockId, uint32_t> first_originals_;
};

}  // namespace prism::codegen
