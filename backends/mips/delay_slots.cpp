// The instruction after a branch runs whichever way the branch goes. In order of preference it is:
//  - an earlier instruction that neither the branch nor anything between them depends on,
//        addu v0, v0, a1;  bne a0, a2, loop      =>      bne a0, a2, loop;  addu v0, v0, a1
//  - the instruction that follows anyway, if it is harmless where the branch is taken;
//  - the first one of the target, if only this branch leads there and it is harmless where the branch is not taken;
//  - a nop.
// Nothing moves across a change of the unwind information, except for the release of the frame before an exit.
#include "backends/mips/delay_slots.h"

#include <algorithm>

namespace prism::mips {
namespace {

using codegen::Generic;
using codegen::MachineBlockId;
using codegen::Property;

/// How many instructions before a branch are considered for its slot.
constexpr unsigned search_limit = 8;
/// What a table or a computed goto counts for among the jumps to a block: more than one.
constexpr uint32_t unseen_jumps = 2;
constexpr uint32_t memory_access = Property::Loads | Property::Stores;
constexpr uint32_t immovable = Property::SideEffects | Property::Pseudo | Property::DelaySlot;

bool is_something(const Instruction& instruction) { return !instruction.is(Generic::Nothing); }

class SlotFiller {
 public:
  SlotFiller(MachineFunction& function, const Liveness& liveness)
      : function_(function), liveness_(liveness), jumps_to_(function.blocks.size(), 0) {
    for (const codegen::JumpTable& table : function.jump_tables) {
      for (MachineBlockId block : table.targets) jumps_to_[block] += unseen_jumps;
    }
    // A block whose address is taken may be gone, and have left its label to the block that it led to.
    std::vector<codegen::LabelId> taken;
    for (const codegen::MachineBlock& block : function.blocks) {
      if (block.symbol) taken.push_back(block.label);
    }
    std::sort(taken.begin(), taken.end());
    bool falls_in = true;
    positions_.resize(function.blocks.size());
    for (size_t position = 0; position < function.order.size(); ++position) {
      const MachineBlockId block = function.order[position];
      positions_[block] = falls_in ? 0 : position;
      const std::vector<Instruction>& code = function.blocks[block].instructions;
      const auto last = std::find_if(code.rbegin(), code.rend(), is_something);
      falls_in = last == code.rend() || !function.has(*last, Property::Barrier);
      if (std::binary_search(taken.begin(), taken.end(), function.blocks[block].label))
        jumps_to_[block] += unseen_jumps;
      for (const Instruction& instruction : function.blocks[block].instructions) {
        for (const Operand& operand : function.operands(instruction)) {
          if (codegen::is_block(operand)) ++jumps_to_[MachineBlockId(operand.id)];
        }
      }
    }
  }

  void fill_block(size_t position) {
    std::vector<Instruction>& instructions = function_.blocks[function_.order[position]].instructions;
    if (jumps_to_[function_.order[position]] != 0) lead_in_ = {};
    position_ = position;
    filled_.clear();
    settled_ = 0;
    const auto last = std::find_if(instructions.rbegin(), instructions.rend(), is_something);
    for (const Instruction& instruction : instructions) {
      if (!function_.has(instruction, Property::DelaySlot)) {
        filled_.push_back(instruction);
      } else if (!fill_with_frame_release(instruction)) {
        const Instruction slot = choose(instruction, &instruction == &*last ? position + 1 : SIZE_MAX);
        filled_.push_back(instruction);
        filled_.push_back(slot);
        settled_ = filled_.size();
      }
    }
    instructions.swap(filled_);
    lead_in_ = std::span(instructions).subspan(settled_);
  }

 private:
  /// Takes an instruction out of its place, where the notes that belong to the place stay.
  static Instruction take(Instruction& place) {
    Instruction taken = std::exchange(place, {.source = place.source, .before = place.before});
    taken.before = {};
    return taken;
  }

  /// The unwind directive that follows the release goes with it.
  bool fill_with_frame_release(const Instruction& exit) {
    const size_t size = filled_.size();
    if (!function_.has(exit, Property::Return) || size < settled_ + 2 || !filled_.back().is(Generic::Unwind))
      return false;
    if (Effects::of(function_, filled_[size - 2]).defs != RegisterSet{Reg::sp}) return false;
    const Instruction release = take(filled_[size - 2]);
    filled_.insert(filled_.end() - 1, {exit, release});
    settled_ = filled_.size();
    return true;
  }

  Instruction choose(const Instruction& branch, size_t next_position) {
    if (function_.target.options.optimize) {
      if (Instruction* earlier = find_earlier(branch)) return take(*earlier);
      if (Instruction* following = find_following(branch, next_position)) return take(*following);
      if (Instruction* ahead = find_at_target(branch, next_position)) return take(*ahead);
    }
    return function_.make(Row::nop, {}, branch.source);
  }

  /// What the branch itself reads and writes. A call's arguments and results are the callee's, who runs after the slot.
  Effects own_effects(const Instruction& branch) const {
    Effects effects;
    for (const Operand& operand : function_.operands(branch).first(instruction_set.row(branch.row).operand_count)) {
      if (operand.is_register()) effects.uses.insert(operand.id);
    }
    if (function_.has(branch, Property::Call)) effects.defs.insert(Reg::ra);
    return effects;
  }

  /// The instructions since the last delay slot or jump target, the latest first.
  SmallVector<Instruction*, search_limit> earlier_instructions() {
    SmallVector<Instruction*, search_limit> found;
    const auto gather = [&](std::span<Instruction> stretch) {
      for (auto next = stretch.rbegin(); next != stretch.rend() && found.size() < search_limit; ++next) {
        if (is_something(*next)) found.push_back(&*next);
      }
    };
    gather(std::span(filled_).subspan(settled_));
    if (settled_ == 0) gather(lead_in_);
    return found;
  }

  Instruction* find_earlier(const Instruction& branch) {
    const assembler::RowInfo& row = instruction_set.row(branch.row);
    Effects crossed = own_effects(branch);
    uint32_t crossed_properties = row.properties;
    for (Instruction* candidate : earlier_instructions()) {
      if (candidate->row < assembler::first_row || function_.has(*candidate, immovable)) break;
      const Effects effects = Effects::of(function_, *candidate);
      if (effects.defs.contains(Reg::sp)) break;
      const uint32_t properties = instruction_set.row(candidate->row).properties;
      if (!effects.defs.intersects(crossed.all()) && !effects.uses.intersects(crossed.defs) &&
          commute(properties, crossed_properties)) {
        return candidate;
      }
      crossed.defs |= effects.defs;
      crossed.uses |= effects.uses;
      crossed_properties |= properties;
    }
    return nullptr;
  }

  /// Accesses keep their order, since any may be volatile.
  static bool commute(uint32_t one, uint32_t other) {
    constexpr uint32_t flags = Property::ReadsFlags | Property::SetsFlags;
    return !((one & memory_access) && (other & memory_access)) && !((one & flags) && (other & flags));
  }

  Instruction* find_following(const Instruction& branch, size_t next_position) {
    if (next_position >= function_.order.size() || function_.has(branch, Property::Barrier | Property::Call)) {
      return nullptr;
    }
    const MachineBlockId next = function_.order[next_position];
    return jumps_to_[next] == 0 ? find_first(next, liveness_.live_in(branch_target(function_, branch))) : nullptr;
  }

  /// Only a later block is considered, as its own slots are still to be filled.
  Instruction* find_at_target(const Instruction& branch, size_t next_position) {
    const MachineBlockId target = branch_target(function_, branch);
    if (!target || jumps_to_[target] != 1 || positions_[target] <= position_) return nullptr;
    if (function_.has(branch, Property::Barrier)) return find_first(target, {});
    return next_position < function_.order.size() ? find_first(target, liveness_.live_out(position_)) : nullptr;
  }

  /// The block's first instruction, if it does no harm on another way, where the registers `live` are.
  Instruction* find_first(MachineBlockId block, RegisterSet live) {
    std::vector<Instruction>& instructions = function_.blocks[block].instructions;
    const auto first = std::find_if(instructions.begin(), instructions.end(), is_something);
    if (first == instructions.end() || first->row < assembler::first_row) return nullptr;
    if (function_.has(*first, immovable | memory_access | Property::SetsFlags)) return nullptr;

    // Floating-point arithmetic may raise exceptions, and the epilogue's steps are tied to the unwind information.
    // A far branch overwrites `at` on its way to the target.
    const Effects effects = Effects::of(function_, *first);
    const RegisterSet taboo = RegisterSet::range(Reg::f0, Reg::lo) | RegisterSet{Reg::at};
    live |= RegisterSet{Reg::sp, Reg::fp};
    return effects.all().intersects(taboo) || effects.defs.intersects(live) ? nullptr : &*first;
  }

  MachineFunction& function_;
  const Liveness& liveness_;
  IdVector<MachineBlockId, uint32_t> jumps_to_;
  IdVector<MachineBlockId, size_t> positions_;  ///< In the order; 0 for a block that the one before falls into.
  size_t position_ = 0;
  std::vector<Instruction> filled_;
  std::span<Instruction> lead_in_;  ///< The end of the block before, if there is no other way into this one.
  size_t settled_ = 0;              ///< How much of `filled_` ends with the last delay slot.
};

}  // namespace

void fill_delay_slots(MachineFunction& function, const Liveness& liveness) {
  SlotFiller filler(function, liveness);
  for (size_t position = 0; position < function.order.size(); ++position) filler.fill_block(position);
}

}  // namespace prism::mips
