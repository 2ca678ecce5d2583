// Which i32 values have zeros in the upper half of their register, on a 64-bit machine whose 32-bit instructions clear
// it. Extending such a value with zeros takes no instruction.
//
// All are clean but those that no 32-bit instruction computed, and the block parameters that one of those can reach.
#pragma once

#include "middle/ir/function.h"

namespace prism::codegen {

class UpperHalves {
 public:
  explicit UpperHalves(const ir::Function& function) : function_(function) {}

  bool is_zero(ir::ValueId value);
  /// Whether its sign bit is known to be zero as well.
  bool is_non_negative(ir::ValueId value) const;
  /// The operand of a truncation or an extension that changes no bit of the register; else the value itself.
  ir::ValueId holder_of(ir::ValueId value);

 private:
  bool is_computed_in_32_bits(ir::ValueId value) const;
  void find_unclean_parameters();

  const ir::Function& function_;
  IdVector<ir::ValueId, bool> is_unclean_;  ///< Filled when a parameter is first asked about.
};

}  // namespace prism::codegen
