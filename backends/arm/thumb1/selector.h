// The selector of Thumb-1, the instruction set of Cortex-M0 and M23.
//
// Its arithmetic reaches only r0 to r7, mostly overwrites an operand, takes at most a byte as a constant, and always
// sets the flags. So thumb1.rules chooses the 16-bit rows from the start, and the allocator sees their ties. Loads,
// stores and calls are selected as in the other modes.
//
// Even `movs r0, #1` sets the flags, and the allocator may put a constant between a comparison and its branch. A
// constant or a slot's address therefore stays a pseudo-instruction until finish.h knows whether the flags are free.
#pragma once

#include "backends/arm/selector.h"

namespace prism::arm {

class Thumb1Selector : public Selector {
 public:
  using Selector::Selector;

 protected:
  bool select_by_rule(ValueId root) override;

 private:
  Condition narrow_flags(ValueId root);

  /// `value + amount`, for at most a byte either way.
  Operand add_byte(Operand result, Operand value, int64_t amount);
  Operand add_byte(Operand value, int64_t amount) { return add_byte(temporary(Type::I32), value, amount); }
  /// A register that is zero just where the two values are equal.
  Operand difference(ValueId left, ValueId right);
  void set_stack_pointer(Operand value) { emit(Row::mov, {reg(Reg::sp), value}); }
  void chain_carry(ir::Opcode opcode, Halves left, Halves right, ValueId carry);
  Condition subtract_wide(WideComparison comparison);
};

/// It falls back on the general rules where those of Thumb-1 have nothing to say.
std::unique_ptr<codegen::Selector> make_thumb1_selector(MachineFunction& function, const Target& target);

}  // namespace prism::arm
