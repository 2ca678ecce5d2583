// A block needs the frame if it calls, or names a slot, the stack pointer or a saved register. So does one between two
// such blocks, since a value may wait in the frame, and one that may follow a pointer to a local. The blocks outside
// are those on a path from the entry to an exit that avoids all these. No run therefore builds the frame twice.
//
// A block outside has a successor outside, unless it is an exit, and a predecessor outside, unless it is the entry. As
// no edge is critical, each edge into the frame is its target's only one, and each edge out of it is its source's only
// one. That is where the prologues and the epilogues go.
#include "backends/codegen/frame/shrink_wrap.h"

#include <algorithm>
#include <vector>

#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

using BlockSet = IdVector<MachineBlockId, bool>;
using Neighbours = SmallVector<MachineBlockId, 2> MachineBlock::*;

/// Each edge into or out of the frame costs the room of a prologue or an epilogue.
constexpr size_t most_crossings = 10, fewest_crossings = 3, most_added_instructions = 80;
/// It is not worth that room where the frame is built on more of the runs than this.
constexpr float largest_framed_share = 0.95F;
/// An exit of up to so many instructions is copied, so that the frame's way there needs no jump.
constexpr size_t longest_copied_exit = 6;

bool is_eligible(const MachineFunction& function) {
  const Options& options = function.target.options;
  const ir::FunctionAttributes& attributes = function.source.attributes;
  // An `asm` statement may speak to the unwinder, or know the frame in other ways.
  return options.optimizes_speed() && function.order.size() > 1 && !function.frame.has_frame_pointer &&
         !function.frame.reads_return_address && !function.landing.pad && !attributes.is_naked &&
         !attributes.is_interrupt && !attributes.calls_returns_twice && function.source.assemblies.size() == 0;
}

class Framer {
 public:
  /// `guarded` are the units of the registers that cannot be used without the frame.
  Framer(MachineFunction& function, RegisterSet guarded)
      : function_(function), guarded_(guarded | function.set.units(function.target.registers.stack_pointer)) {}

  /// Marks the blocks, or leaves all of them inside. Returns whether any is outside.
  bool run(size_t crossing_limit) {
    if (!find_needs() || !find_outside()) return false;
    if (count_crossings() > crossing_limit) {
      frame_later_blocks(crossing_limit / 2);
      if (!find_outside() || count_crossings() > crossing_limit) return false;
    }
    if (!function_.target.can_shrink_wrap(function_, registers_outside())) return false;
    mark(outside_);
    if (framed_share(function_) <= largest_framed_share) return true;
    mark(BlockSet(function_.blocks.size(), false));
    return false;
  }

 private:
  struct Demand {
    bool needs_frame = false;
    bool exposes_local = false;  ///< Whether a pointer into the frame may exist afterwards.
  };

  Demand demand_of(MachineBlockId block) const {
    Demand demand;
    for (const Instruction& instruction : function_.blocks[block].instructions) {
      // A return reads the saved registers as its epilogue leaves them.
      const bool is_exit = function_.has(instruction, Property::Return);
      demand.needs_frame |= function_.has(instruction, Property::Call) && !is_exit;
      for (const Operand& operand : function_.operands(instruction)) {
        if (operand.is_register()) {
          demand.needs_frame |= !is_exit && function_.set.units(operand.register_id()).intersects(guarded_);
        } else if (is_slot(operand)) {
          const ir::Slot& slot = function_.source.slots[SlotId(operand.id)];
          if (slot.kind == ir::Slot::Kind::Incoming && slot.offset >= 0) continue;
          demand.needs_frame = true;
          demand.exposes_local |=
              slot.kind != ir::Slot::Kind::Outgoing && operand.id < function_.frame.first_spill_slot;
        }
      }
    }
    return demand;
  }

  bool may_follow_pointer(MachineBlockId block) const {
    return std::ranges::any_of(function_.blocks[block].instructions, [&](const Instruction& each) {
      return function_.has(each, Property::Loads | Property::Stores | Property::SideEffects);
    });
  }

  /// Returns false if the entry needs the frame, or nothing does.
  bool find_needs() {
    needs_.assign(function_.blocks.size(), false);
    BlockSet exposed = needs_;
    for (MachineBlockId block : function_.order) {
      const Demand demand = demand_of(block);
      if (demand.needs_frame && block == function_.order.front()) return false;
      needs_[block] = demand.needs_frame;
      exposed[block] = demand.exposes_local;
    }
    spread(exposed, &MachineBlock::successors);
    bool has_any = false;
    for (MachineBlockId block : function_.order) {
      if (exposed[block] && may_follow_pointer(block)) needs_[block] = true;
      has_any |= needs_[block];
    }
    return has_any;
  }

  /// Adds the blocks that can be reached in a direction, without entering one that is not `allowed`.
  void spread(BlockSet& blocks, Neighbours direction, const BlockSet* allowed = nullptr) {
    for (MachineBlockId block : function_.order) {
      if (blocks[block]) pending_.push_back(block);
    }
    while (!pending_.empty()) {
      const MachineBlockId block = pending_.back();
      pending_.pop_back();
      for (MachineBlockId next : function_.blocks[block].*direction) {
        if (blocks[next] || (allowed != nullptr && !(*allowed)[next])) continue;
        blocks[next] = true;
        pending_.push_back(next);
      }
    }
  }

  /// Returns whether there is such a path.
  bool find_outside() {
    BlockSet is_after_need = is_before_need_ = needs_;
    spread(is_after_need, &MachineBlock::successors);
    spread(is_before_need_, &MachineBlock::predecessors);

    BlockSet is_free(function_.blocks.size(), false), is_reached = outside_ = is_free;
    for (MachineBlockId block : function_.order) is_free[block] = !is_after_need[block] || !is_before_need_[block];
    const MachineBlockId entry = function_.order.front();
    is_reached[entry] = is_free[entry];
    spread(is_reached, &MachineBlock::successors, &is_free);
    for (MachineBlockId block : function_.order)
      outside_[block] = is_reached[block] && function_.blocks[block].successors.empty();
    spread(outside_, &MachineBlock::predecessors, &is_reached);
    return outside_[entry];
  }

  size_t count_crossings(MachineBlockId from) const {
    return std::ranges::count_if(function_.blocks[from].successors,
                                 [&](MachineBlockId to) { return outside_[to] != outside_[from]; });
  }

  size_t count_crossings() const {
    size_t count = 0;
    for (MachineBlockId block : function_.order) count += count_crossings(block);
    return count;
  }

  /// Gives up the paths that pass more than so many ways into the frame, and so keeps the early exits.
  void frame_later_blocks(size_t openings) {
    size_t count = 0;
    for (MachineBlockId block : function_.order) {
      if (!outside_[block] || !is_before_need_[block]) continue;
      count += count_crossings(block);
      if (count > openings) needs_[block] = true;
    }
  }

  RegisterSet registers_outside() const {
    RegisterSet named;
    for (MachineBlockId block : function_.order) {
      if (!outside_[block]) continue;
      for (const Instruction& instruction : function_.blocks[block].instructions) {
        for (const Operand& operand : function_.operands(instruction)) {
          if (operand.is_register()) named.insert(operand.id);
        }
      }
    }
    return named;
  }

  void mark(const BlockSet& outside) {
    for (MachineBlockId id : function_.order) {
      MachineBlock& block = function_.blocks[id];
      const bool is_entered =
          std::ranges::any_of(block.predecessors, [&](MachineBlockId from) { return outside[from]; });
      block.framing = outside[id] ? Framing::Outside : is_entered ? Framing::Opens : Framing::Inside;
      PRISM_CHECK(block.framing != Framing::Opens || block.predecessors.size() == 1);
    }
  }

  MachineFunction& function_;
  const RegisterSet guarded_;
  BlockSet needs_, is_before_need_, outside_;
  std::vector<MachineBlockId> pending_;
};

bool is_short_exit(const MachineFunction& function, const MachineBlock& block) {
  if (!function.has(block.instructions.back(), Property::Return)) return false;
  size_t count = 0;
  for (const Instruction& instruction : block.instructions) {
    if (function.has(instruction, Property::SideEffects)) return false;
    const Operands operands = function.operands(instruction);
    const bool is_idle = instruction.is(Generic::Copy) && same_place(operands[0], operands[1]);
    if (!is_idle && !instruction.is(Generic::Nothing)) ++count;
  }
  return count <= longest_copied_exit;
}

void copy_short_exits(MachineFunction& function) {
  for (MachineBlockId id : function.order) {
    MachineBlock& block = function.blocks[id];
    if (block.framing == Framing::Outside || block.successors.size() != 1) continue;
    MachineBlock& exit = function.blocks[block.successors.front()];
    if (exit.framing != Framing::Outside || !is_short_exit(function, exit)) continue;

    MachineBuilder out(function, block.instructions);
    out.drop(block.instructions.back());
    block.instructions.pop_back();
    for (const Instruction& instruction : exit.instructions) out.append(function.clone(instruction));
    block.successors.clear();
    exit.predecessors.erase(std::ranges::find(exit.predecessors, id));
  }
}

}  // namespace

void forecast_framing(MachineFunction& function) {
  function.frame.first_spill_slot = function.source.slots.size();
  if (is_eligible(function)) Framer(function, {}).run(most_crossings);
}

void shrink_wrap(MachineFunction& function) {
  if (!is_eligible(function)) return;
  for (MachineBlock& block : function.blocks) block.framing = Framing::Inside;
  const Frame& frame = function.frame;
  if (frame.saves.empty() && frame.size == function.target.machine().frame.pushed_by_call) return;

  RegisterSet guarded;
  for (const Frame::Save& save : frame.saves) {
    if (!save.is_own) guarded |= function.set.units(save.reg);
  }
  const size_t limit = std::clamp(most_added_instructions / (frame.saves.size() + 2), fewest_crossings, most_crossings);
  if (Framer(function, guarded).run(limit)) copy_short_exits(function);
}

float framed_share(const MachineFunction& function) {
  const MachineBlock& entry = function.blocks[function.order.front()];
  if (entry.framing != Framing::Outside) return 1;
  float total = 0;
  for (MachineBlockId block : function.order) {
    if (function.blocks[block].framing == Framing::Opens) total += function.blocks[block].frequency;
  }
  return total / entry.frequency;
}

}  // namespace prism::codegen
