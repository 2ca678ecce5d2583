// The procedure call standard of AArch64, as Linux has it.
//
// Integers and pointers take x0 to x7. Floats and short vectors take v0 to v7, as does each member of a homogeneous
// aggregate, which has up to four of one kind. Any other aggregate of up to 16 bytes takes one or two x registers,
// from an even one if a member is aligned to 16; a larger one is copied, and its address is passed. A value gets all
// its registers or goes on the stack, and then no later value gets one of that kind. Unnamed arguments travel like
// named ones. A result comes back where it would go as the first argument, or else at the address that the caller puts
// in x8. Neither side may rely on the high bits of a narrow integer.
#pragma once

#include "backends/codegen/abi/calling_convention.h"

namespace prism::aarch64 {

class Convention final : public codegen::CallingConvention {
 public:
  /// Without floats, a variadic function saves no v register.
  Convention(bool has_floats, bool has_vectors);

  ir::Passing classify(const ir::Shape& shape, ir::PassingRole role) const override;
  codegen::Assignment assign(const ir::Signature& signature) const override;
  codegen::RegisterSaveArea save_area(const codegen::Assignment& named) const override;
  void start_list(ir::Builder& builder, ir::ValueId list, const codegen::VariadicFrame& frame) const override;
  codegen::VaSources next_in_list(ir::Builder& builder, ir::ValueId list, const ir::Passing& passing,
                                  const codegen::Placement& placement) const override;

 private:
  unsigned saved_floats(const codegen::Assignment& named) const;

  bool has_floats_, has_vectors_;
};

}  // namespace prism::aarch64
