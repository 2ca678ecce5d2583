// The calling conventions of MIPS. Both lay the arguments out as the members of a struct, in words, with nothing
// aligned beyond two words. The first words travel in registers, as a load would fill them, and the rest on the stack.
//
// o32 has four such registers, a0 to a3, and the caller reserves their 16 bytes on the stack all the same. Only the
// first two arguments may take f12 and f14 instead, and only if they are floats, nothing else precedes them, and the
// function is not variadic. Every struct comes back in memory.
//
// n64 has eight, and word number N takes either aN or f(12 + N): the latter for a named float, each part of a complex
// one, and a double that is a direct member of a struct. Results of up to 16 bytes come back in v0 and v1, or in f0 and
// f2 if they are a struct of one or two floats. A 32-bit integer is always extended by its sign, even an unsigned one.
//
// With soft float, all arguments are words. What n64 would give back in f0, f1 and f2 comes in v0, v1 and a0, except
// that a complex number is packed as any other aggregate.
//
// The address for a result in memory is the first argument, and comes back in v0.
#pragma once

#include "backends/codegen/abi/calling_convention.h"

namespace prism::mips {

/// Follows o32 or n64, by the size of a pointer.
class Convention final : public codegen::CallingConvention {
 public:
  Convention(const TargetFacts& facts, bool is_soft_float);

  ir::Passing classify(const ir::Shape& shape, ir::PassingRole role) const override;
  codegen::Assignment assign(const ir::Signature& signature) const override;
  codegen::RegisterSaveArea save_area(const codegen::Assignment& named) const override;
  bool allows_tail_call(const ir::Function& caller, const ir::Instruction& callee,
                        const codegen::Assignment& call) const override;

 private:
  const TargetFacts& facts_;
  const bool is_soft_float_;
};

}  // namespace prism::mips
