// Which physical registers are live in finished code, where blocks fall through and branches have no delay slots yet.
#pragma once

#include "backends/codegen/machine/entries.h"
#include "backends/mips/target.h"

namespace prism::mips {

/// The registers that an instruction names.
struct Effects {
  RegisterSet defs, uses;

  static Effects of(const MachineFunction& function, const Instruction& instruction);
  RegisterSet all() const { return defs | uses; }
};

class Liveness {
 public:
  Liveness(const MachineFunction& function, const Target& target);

  RegisterSet live_in(MachineBlockId block) const { return live_in_[block]; }
  /// At the end of the block at this position of the order, if control falls out of it.
  RegisterSet live_out(size_t position) const;
  /// Turns what is live after the instruction into what is live before it.
  void step_back(const Instruction& instruction, RegisterSet& live) const;

 private:
  const MachineFunction& function_;
  RegisterSet preserved_;
  IdVector<MachineBlockId, RegisterSet> live_in_;
};

}  // namespace prism::mips
