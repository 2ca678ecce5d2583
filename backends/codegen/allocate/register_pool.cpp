#include "backends/codegen/allocate/register_pool.h"

#include <algorithm>

#include "backends/codegen/target.h"

namespace prism::codegen {

RegisterPool::RegisterPool(const MachineFunction& function) : target_(function.target), set_(function.set) {
  const Registers& registers = target_.registers;
  RegisterSet reserved_units;
  for (RegisterId reg : function.frame.fixed) reserved_units |= units(reg);
  if (function.frame.has_frame_pointer) reserved_units |= units(registers.frame_pointer);

  for (RegisterId reg : registers.allocation_order) {
    if (units(reg).intersects(reserved_units)) continue;
    allocatable_.insert(reg);
    all_units_ |= units(reg);
    if (registers.callee_saved.contains(reg)) saved_units_ |= units(reg);
    if (registers.half_saved.contains(reg)) half_saved_units_ |= units(reg);
  }
  class_choices_.fill(unknown);
}

ChoiceId RegisterPool::intern(RegisterSet wanted) {
  wanted &= allocatable_;
  for (size_t index = 0; index < choices_.size(); ++index) {
    if (choices_[index].members == wanted) return static_cast<ChoiceId>(index);
  }
  PRISM_CHECK(choices_.size() < UINT8_MAX);
  Choice& choice = choices_.emplace_back();
  choice.members = wanted;
  for (RegisterId reg : target_.registers.allocation_order) {
    if (wanted.contains(reg)) choice.order.push_back(reg);
  }
  choice.offered = choice.order.size();

  if (const size_t limit = target_.options.register_limit; limit != 0 && limit < choice.offered) {
    // One of the few is callee-saved, so that tests meet both kinds.
    choice.offered = limit;
    const auto last = choice.order.begin() + static_cast<ptrdiff_t>(limit) - 1;
    const auto saved = std::find_if(last, choice.order.end(), [&](RegisterId reg) { return is_callee_saved(reg); });
    if (saved != choice.order.end()) std::iter_swap(last, saved);
  }
  return static_cast<ChoiceId>(choices_.size() - 1);
}

}  // namespace prism::codegen
