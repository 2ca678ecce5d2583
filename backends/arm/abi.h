// The procedure call standard of 32-bit ARM.
//
// In its base form, arguments are a row of words: the first four in r0 to r3, and the rest on the stack. A value with a
// member that is aligned to 8 starts at an even register or offset. An aggregate may begin in registers and end on the
// stack. Results come back from r0 on, but for aggregates larger than a word: the caller passes their address first.
//
// The hard-float form gives floats, short vectors and homogeneous aggregates of up to four of them the lowest free run
// of s0 to s15, which are also d0 to d7. So `f(float, double, float)` fills s0, d1 and then the gap, s1. Once such a
// value has gone on the stack, none gets a register, and no aggregate is split. A variadic function uses the base form
// for all its arguments and its result. The sender extends a narrow integer.
//
// A single-precision unit has the d registers too, but cannot compute with them: a double there is two singles.
#pragma once

#include "backends/arm/settings.h"
#include "backends/codegen/abi/calling_convention.h"

namespace prism::arm {

class Convention final : public codegen::CallingConvention {
 public:
  Convention(const TargetFacts& facts, const Settings& settings);

  ir::Passing classify(const ir::Shape& shape, ir::PassingRole role) const override;
  codegen::Assignment assign(const ir::Signature& signature) const override;
  codegen::RegisterSaveArea save_area(const codegen::Assignment& named) const override;
  bool allows_tail_call(const ir::Function& caller, const ir::Instruction& callee,
                        const codegen::Assignment& call) const override;

 private:
  const TargetFacts& facts_;
  const Settings& settings_;
};

}  // namespace prism::arm
