// The block-local allocator, for -O0 and for whatever the greedy allocator turns down.
//
// It walks each block backwards, so a value is first seen at its last use and no liveness has to be computed. A use
// takes a register, and the definition gives it back. When the register is needed earlier, for a call or for another
// value, its holder is reloaded just after that point, and the definition then knows that it must store.
//
//     v1 = load a        rax = load a            3. v1 is defined, in any register, and stored
//                        slot = rax
//     call f             call f                  2. the call takes rcx from v1
//                        rcx = slot
//     store b, v1        store b, rcx            1. v1 takes rcx
#include "backends/codegen/allocate/local.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "backends/codegen/allocate/operands.h"

namespace prism::codegen {
namespace {

class LocalAllocator {
 public:
  LocalAllocator(MachineFunction& function, RegisterPool& pool) : function_(function), pool_(pool) {}

  void run() {
    survey();
    for (MachineBlockId block : function_.order) allocate(block);
  }

 private:
  struct Value {
    MachineBlockId block;  ///< The first in which it was seen.
    SlotId slot;           ///< Set while something later reads it from there.
    ChoiceId choice{};
    RegisterId reg = no_register;
    RegisterId hint = no_register;
    bool leaves_block = false;
  };

  void survey() {
    values_.reserve(function_.virtuals.size());
    for (const VirtualRegister& info : function_.virtuals) {
      values_.add(
          {.choice = info.register_class == assembler::no_class ? ChoiceId{} : pool_.choice_of(info.register_class)});
    }
    for (MachineBlockId block : function_.order) {
      for (const Instruction& instruction : function_.blocks[block].instructions) {
        const Operands operands = function_.operands(instruction);
        // Uses follow the defs in the list, and happen before them.
        for (auto operand = operands.rbegin(); operand != operands.rend(); ++operand) {
          if (!is_virtual(*operand)) continue;
          Value& value = values_[VirtualId(operand->id)];
          value.choice = pool_.narrow(value.choice, operand->extra);
          if (value.block != block && (value.block || is_use(*operand))) value.leaves_block = true;
          value.block = block;
        }
        if (instruction.is(Generic::Copy) && is_virtual(operands[0]) && operands[1].is_register()) {
          values_[VirtualId(operands[0].id)].hint = operands[1].register_id();
        }
      }
    }
  }

  void allocate(MachineBlockId block) {
    reversed_.clear();
    auto& instructions = function_.blocks[block].instructions;
    for (auto instruction = instructions.rbegin(); instruction != instructions.rend(); ++instruction) {
      allocate(*instruction);
    }
    evict(held_);
    flush(reloads_);
    fixed_ = {};
    if (reversed_.size() > instructions.size()) {
      instructions.assign(reversed_.rbegin(), reversed_.rend());
    } else {
      std::reverse_copy(reversed_.begin(), reversed_.end(), instructions.begin());
    }
  }

  void allocate(const Instruction& instruction) {
    current_ = &instruction;
    // Making a copy may move the operands, so they are changed here and written back.
    const Operands original = function_.operands(instruction);
    operands_.assign(original.begin(), original.end());

    RegisterSet fixed_defs, fixed_uses;
    locked_ = {};
    for (const Operand& operand : operands_) {
      if (!operand.is_register()) continue;
      const RegisterSet units = pool_.tracked_units(operand);
      (is_def(operand) ? fixed_defs : fixed_uses) |= units;
      if (operand.flags & (Role::Early | Role::Tied)) locked_ |= units;
    }
    evict(fixed_defs);
    allocate_defs(fixed_defs, fixed_uses);
    fixed_ = (fixed_ - fixed_defs) | fixed_uses;
    if (function_.has(instruction, Property::Call)) evict_at_call();
    evict(fixed_uses);
    allocate_uses();

    std::copy(operands_.begin(), operands_.end(), function_.operands(instruction).begin());
    flush(reloads_);
    for (const Instruction& store : stores_) reversed_.push_back(store);
    stores_.clear();
    for (const auto& [type, slot] : retired_slots_) spare_slots_[static_cast<unsigned>(type)].push_back(slot);
    retired_slots_.clear();
    reversed_.push_back(instruction);
    flush(tie_copies_);
  }

  void allocate_defs(RegisterSet fixed_defs, RegisterSet fixed_uses) {
    const auto is_wide = [](const Operand& def) { return def.flags & (Role::Early | Role::Tied); };
    RegisterSet taken = fixed_defs;
    for (const Operand& operand : operands_) {
      if (!is_virtual(operand) || !is_def(operand)) continue;
      const Value& value = values_[VirtualId(operand.id)];
      if (value.reg == no_register) continue;
      if (is_wide(operand) && pool_.units(value.reg).intersects(fixed_uses)) {
        evict(pool_.units(value.reg));
      } else {
        taken |= pool_.units(value.reg);
      }
    }
    for (Operand& operand : operands_) {
      if (!is_virtual(operand) || !is_def(operand)) continue;
      const VirtualId id(operand.id);
      Value& value = values_[id];
      RegisterId reg = value.reg;
      if (reg == no_register) {
        reg = choose(value.choice, value.hint, taken | fixed_ | (is_wide(operand) ? fixed_uses : RegisterSet()));
        taken |= pool_.units(reg);
      } else {
        release(value);
      }
      if (is_wide(operand)) locked_ |= pool_.units(reg);
      set_register(operand, reg);
      if (value.leaves_block || value.slot) store(id, reg);
    }
  }

  void allocate_uses() {
    RegisterSet taken = locked_ | fixed_;
    for (const Operand& operand : operands_) {
      if (!is_virtual(operand) || operand.flags & Role::Tied) continue;
      if (const RegisterId reg = values_[VirtualId(operand.id)].reg; reg != no_register) taken |= pool_.units(reg);
    }
    for (Operand& operand : operands_) {
      if (operand.flags & Role::Tied && is_use(operand)) tie(operand);
    }
    const bool copies_to_register = current_->is(Generic::Copy) && operands_[0].is_register();
    for (Operand& operand : operands_) {
      if (!is_virtual(operand)) continue;
      const VirtualId id(operand.id);
      const Value& value = values_[id];
      if (value.reg == no_register) {
        const bool has_own_hint = value.hint != no_register || !copies_to_register;
        hold(id, choose(value.choice, has_own_hint ? value.hint : operands_[0].register_id(), taken));
        taken |= pool_.units(value.reg);
      }
      set_register(operand, value.reg);
    }
    for (const auto& [reg, id] : tied_values_) {
      const RegisterId holder = values_[id].reg;
      tie_copies_.push_back(copy(Operand::reg(reg), holder == no_register ? slot_of(id) : Operand::reg(holder), id));
    }
    tied_values_.clear();
  }

  /// Brings a tied use to the register of its def: directly if the value dies here, and otherwise by a copy.
  void tie(Operand& use) {
    const Operand& def = operands_[use.value];
    const RegisterId reg = def.register_id();
    if (use.is_register()) {
      if (use.id != reg)
        tie_copies_.push_back(function_.make_copy(def, use, function_.source.word_type(), current_->source));
    } else if (const VirtualId id(use.id); values_[id].reg == no_register && !(def.flags & Role::Early) &&
                                           pool_.members(values_[id].choice).contains(reg)) {
      hold(id, reg);
    } else {
      tied_values_.emplace_back(reg, id);
    }
    set_register(use, reg);
  }

  /// A register that has no unit in `taken`, and that is free once this returns.
  RegisterId choose(ChoiceId choice, RegisterId hint, RegisterSet taken) {
    const RegisterSet busy = taken | held_;
    if (hint != no_register && pool_.members(choice).contains(hint) && !pool_.units(hint).intersects(busy)) return hint;
    for (RegisterId reg : pool_.order(choice)) {
      if (!pool_.units(reg).intersects(busy)) return reg;
    }
    for (RegisterId reg : pool_.full_order(choice)) {
      if (pool_.units(reg).intersects(taken)) continue;
      evict(pool_.units(reg));
      return reg;
    }
    report_out_of_registers(function_, *current_);
  }

  void hold(VirtualId id, RegisterId reg) {
    values_[id].reg = reg;
    held_ |= pool_.units(reg);
    for (unsigned unit : pool_.units(reg)) holders_[unit] = id;
  }

  void release(Value& value) { held_ -= pool_.units(std::exchange(value.reg, no_register)); }

  /// Frees the units. Their holders are reloaded after the current instruction.
  void evict(RegisterSet units) {
    while (units.intersects(held_)) {
      const VirtualId id = holders_[(units & held_).first()];
      reloads_.push_back(copy(Operand::reg(values_[id].reg), slot_of(id), id));
      release(values_[id]);
    }
  }

  void evict_at_call() {
    for (unsigned unit : held_) {
      if (pool_.destroyed_by_call(function_.virtuals[holders_[unit]].type).contains(unit)) evict({unit});
    }
  }

  Operand slot_of(VirtualId id) {
    Value& value = values_[id];
    if (!value.slot) {
      const Type type = function_.virtuals[id].type;
      auto& spare = spare_slots_[static_cast<unsigned>(type)];
      if (value.leaves_block || spare.empty()) {
        value.slot = function_.add_spill_slot(type);
      } else {
        value.slot = spare.back();
        spare.pop_back();
      }
    }
    return slot_operand(value.slot);
  }

  void store(VirtualId id, RegisterId reg) {
    stores_.push_back(copy(slot_of(id), Operand::reg(reg), id));
    Value& value = values_[id];
    // After a second return from a call, a slot may be read again although no path seems to lead there.
    if (value.leaves_block || function_.source.attributes.calls_returns_twice) return;
    retired_slots_.emplace_back(function_.virtuals[id].type, std::exchange(value.slot, {}));
  }

  Instruction copy(Operand to, Operand from, VirtualId id) {
    return function_.make_copy(to, from, function_.virtuals[id].type, current_->source);
  }

  /// Puts the copies before the instruction that was last finished. They take its position and the notes before it.
  void flush(SmallVector<Instruction, 4>& copies) {
    for (Instruction& added : copies) {
      added.source = reversed_.back().source;
      added.before = std::exchange(reversed_.back().before, {});
      reversed_.push_back(added);
    }
    copies.clear();
  }

  MachineFunction& function_;
  RegisterPool& pool_;
  IdVector<VirtualId, Value> values_;
  std::array<SmallVector<SlotId, 4>, ir::type_count> spare_slots_;

  // The block.
  std::vector<Instruction> reversed_;
  RegisterSet held_;   ///< The units that hold a virtual register, which `holders_` names.
  RegisterSet fixed_;  ///< The units that a later instruction reads by their own names.
  std::array<VirtualId, assembler::max_registers> holders_;

  // The instruction.
  const Instruction* current_ = nullptr;
  SmallVector<Operand, 24> operands_;
  RegisterSet locked_;  ///< The units of early and tied defs, which other uses must keep out of.
  SmallVector<Instruction, 4> tie_copies_, stores_, reloads_;
  SmallVector<std::pair<RegisterId, VirtualId>, 2> tied_values_;
  SmallVector<std::pair<Type, SlotId>, 2> retired_slots_;  ///< Written by `stores_`, so not yet spare.
};

}  // namespace

void allocate_locally(MachineFunction& function, RegisterPool& pool) { LocalAllocator(function, pool).run(); }

}  // namespace prism::codegen
