// Numbers the values in registers and spill slots, along each run of blocks that are entered only from the one before.
#include "backends/codegen/allocate/repeated_copies.h"

#include <array>

#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

Operand reading(RegisterId reg) {
  Operand operand = Operand::reg(reg);
  operand.flags = Role::Use;
  operand.extra = assembler::no_class;
  return operand;
}

class CopyShortener {
 public:
  explicit CopyShortener(MachineFunction& function)
      : function_(function),
        word_(function.source.word_type()),
        integers_(function.set.members(function.target.registers.class_for(word_))),
        in_slots_(function.source.slots.size(), 0) {
    RegisterSet allocatable;
    for (RegisterId reg : function.target.registers.allocation_order) allocatable.insert(reg);
    integers_ = (integers_ & allocatable) - function.frame.fixed;
    if (function.frame.has_frame_pointer) integers_.erase(function.target.registers.frame_pointer);
  }

  void run() {
    MachineBlockId previous;
    for (MachineBlockId id : function_.order) {
      MachineBlock& block = function_.blocks[id];
      if (block.predecessors.size() != 1 || block.predecessors.front() != previous) forget_all();
      for (const Instruction& instruction : block.instructions) step(instruction);
      previous = id;
    }
  }

 private:
  void forget_all() { oldest_ = ++latest_; }

  /// Null for a place that is not followed.
  uint32_t* number_in(const Operand& place) {
    if (place.is_register()) return integers_.contains(place.id) ? &in_registers_[place.id] : nullptr;
    return is_slot(place) && place.id >= function_.frame.first_spill_slot ? &in_slots_[SlotId(place.id)] : nullptr;
  }

  void step(const Instruction& instruction) {
    const std::span<Operand> operands = function_.operands(instruction);
    if (instruction.is(Generic::Copy) && instruction.type == word_ && copy(operands[0], operands[1])) return;
    if (function_.has(instruction, Property::Call | Property::SideEffects)) return forget_all();
    for (size_t index = 0; index < operands.size(); ++index) {
      const bool is_written = is_def(operands[index]) || (index == 0 && instruction.is(Generic::Copy));
      if (uint32_t* number = is_written ? number_in(operands[index]) : nullptr) *number = 0;
    }
  }

  /// Returns false if it does not follow both places.
  bool copy(const Operand& to, Operand& from) {
    uint32_t* const target = number_in(to);
    uint32_t* const source = number_in(from);
    if (target == nullptr || source == nullptr) return false;
    if (*source < oldest_) {
      *source = ++latest_;
    } else if (*source == *target) {
      from = to.is_register() ? reading(to.register_id()) : slot_operand(SlotId(to.id));
    } else if (is_slot(from)) {
      for (RegisterId reg : integers_) {
        if (in_registers_[reg] == *source) from = reading(reg);
      }
    }
    *target = *source;
    return true;
  }

  MachineFunction& function_;
  const Type word_;
  RegisterSet integers_;  ///< None of them overlaps another register.
  std::array<uint32_t, assembler::max_registers> in_registers_{};
  IdVector<SlotId, uint32_t> in_slots_;
  uint32_t oldest_ = 1, latest_ = 1;  ///< A number below the oldest says nothing.
};

}  // namespace

void shorten_repeated_copies(MachineFunction& function) { CopyShortener(function).run(); }

}  // namespace prism::codegen
