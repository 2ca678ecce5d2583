// A slot keeps all of its stores or none, so that a debugger never finds a stale value in a variable's home.
#include "middle/passes/eliminate_dead_stores.h"

#include <algorithm>

#include "middle/analysis/effects.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

bool is_plain_write(const Instruction& instruction) {
  return instruction.opcode >= Opcode::Store && instruction.opcode <= Opcode::MemorySet && !is_volatile(instruction);
}

bool remove_overwritten(Function& function, const Effects& effects, BlockId block) {
  SmallVector<Place, 12> overwritten;
  bool changed = false;
  for (ValueId value : function.reversed(block)) {
    const std::optional<Place> written =
        is_plain_write(function[value]) ? place_written(function, value) : std::nullopt;
    if (written && written->object.kind != Object::Kind::Slot) {
      const auto hides_it = [&](const Place& later) {
        return later.covers(*written) && (later.alias_class == written->alias_class || later.alias_class.scalar == 0);
      };
      if (std::any_of(overwritten.begin(), overwritten.end(), hides_it)) {
        Rewriter(function).remove(value);
        changed = true;
        continue;
      }
      if (overwritten.size() == overwritten.static_capacity) overwritten.erase(overwritten.begin());
      overwritten.push_back(*written);
    }
    if (overwritten.empty()) continue;
    if (is_volatile(function[value])) overwritten.clear();
    if (const std::optional<Place> read = place_read(function, value)) {
      const auto is_read = [&](const Place& later) { return effects.may_overlap(later, *read); };
      overwritten.erase(std::remove_if(overwritten.begin(), overwritten.end(), is_read), overwritten.end());
    }
  }
  return changed;
}

/// The slots whose addresses serve only to be written through.
IdVector<SlotId, bool> find_unread_slots(const Function& function, const Effects& effects) {
  IdVector<SlotId, bool> is_unread;
  for (SlotId slot : function.slots.ids()) is_unread.add(function.slots[slot].size != 0 && !effects.escapes(slot));
  if (std::find(is_unread.begin(), is_unread.end(), true) == is_unread.end()) return {};
  for (BlockId block : function.blocks()) {
    for (ValueId value : function.instructions(block)) {
      const Instruction& instruction = function[value];
      const bool only_writes_first = is_plain_write(instruction) || instruction.is(Opcode::PointerAdd) ||
                                     instruction.is(Opcode::LifetimeStart) || instruction.is(Opcode::LifetimeEnd);
      bool is_first = true;
      for (ValueId operand : function.operands(value)) {
        const bool is_harmless = std::exchange(is_first, false) && only_writes_first;
        if (function.type_of(operand) != Type::Ptr) continue;
        const Object object = place_at(function, operand).object;
        if (object.kind == Object::Kind::Anything) return {};
        if (object.kind == Object::Kind::Slot && !is_harmless) is_unread[SlotId(object.index)] = false;
      }
    }
  }
  return is_unread;
}

bool remove_unread_slots(Function& function, const Effects& effects) {
  const IdVector<SlotId, bool> is_unread = find_unread_slots(function, effects);
  if (std::find(is_unread.begin(), is_unread.end(), true) == is_unread.end()) return false;
  for (BlockId block : function.blocks()) {
    for (ValueId value : function.instructions(block)) {
      const std::optional<Place> written = place_written(function, value);
      if (written && written->object.kind == Object::Kind::Slot && is_unread[SlotId(written->object.index)])
        Rewriter(function).remove(value);
    }
  }
  forget_slots(function, is_unread);
  return true;
}

}  // namespace

bool eliminate_dead_stores(Function& function, const Module* module) {
  const Effects effects(function, module);
  bool changed = false;
  for (BlockId block : function.blocks()) changed |= remove_overwritten(function, effects, block);
  return remove_unread_slots(function, effects) || changed;
}

}  // namespace prism::ir
