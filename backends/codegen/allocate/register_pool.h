// The registers that one function may use, and the choice of them that each virtual register has.
#pragma once

#include <array>
#include <span>

#include "backends/codegen/machine/function.h"
#include "support/small_vector.h"

namespace prism::codegen {

/// A set of allocatable registers: a class, or what several classes have in common.
enum class ChoiceId : uint8_t {};

class RegisterPool {
 public:
  explicit RegisterPool(const MachineFunction& function);

  bool is_allocatable(RegisterId reg) const { return allocatable_.contains(reg); }
  RegisterSet units(RegisterId reg) const { return set_.units(reg); }
  /// The units of a physical operand that the allocator has to care about: none for the stack pointer and the like.
  RegisterSet tracked_units(const Operand& operand) const { return units(operand.register_id()) & all_units_; }
  RegisterSet all_units() const { return all_units_; }
  bool is_callee_saved(RegisterId reg) const { return units(reg).intersects(saved_units_); }
  /// The units in which a value of this type does not outlive a call.
  RegisterSet destroyed_by_call(Type type) const {
    return all_units_ - (ir::size_of(type, 8) > 8 ? saved_units_ - half_saved_units_ : saved_units_);
  }

  ChoiceId choice_of(RegisterClassId register_class) {
    if (class_choices_[register_class] == unknown)
      class_choices_[register_class] = intern(set_.members(register_class));
    return class_choices_[register_class];
  }
  /// What is left of `choice` for an operand that must be in `register_class`, which may be `no_class`.
  ChoiceId narrow(ChoiceId choice, RegisterClassId register_class) {
    return register_class == assembler::no_class ? choice : intersect(choice, choice_of(register_class));
  }
  /// The result may be empty.
  ChoiceId intersect(ChoiceId one, ChoiceId other) {
    return one == other ? one : intern(members(one) & members(other));
  }

  RegisterSet members(ChoiceId choice) const { return (*this)[choice].members; }
  /// The members, the most wanted first. The span holds until a new choice is made.
  std::span<const RegisterId> full_order(ChoiceId choice) const { return as_span((*this)[choice].order); }
  /// The same, less those that the register limit for tests holds back for instructions that cannot do without.
  std::span<const RegisterId> order(ChoiceId choice) const { return full_order(choice).first((*this)[choice].offered); }

 private:
  struct Choice {
    RegisterSet members;
    SmallVector<RegisterId, 32> order;
    size_t offered = 0;
  };
  static constexpr auto unknown = static_cast<ChoiceId>(UINT8_MAX);

  const Choice& operator[](ChoiceId choice) const { return choices_[static_cast<size_t>(choice)]; }
  ChoiceId intern(RegisterSet wanted);

  const Target& target_;
  const assembler::InstructionSet& set_;
  RegisterSet allocatable_, all_units_, saved_units_, half_saved_units_;
  SmallVector<Choice, 6> choices_;
  std::array<ChoiceId, UINT8_MAX + 1> class_choices_;
};

}  // namespace prism::codegen
