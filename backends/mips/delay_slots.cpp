// The instruction after a branch runs whichever way the branch goes. In order of preference it is:
//  - an earlier instruction that neither the branch nor anything between them depends on,
//        addu v0, v0, a1;  bne a0, a2, loop      =>      bne a0, a2, loop;  addu v0, v0, a1
//  - one of the first on the likelier way onwards, or else on the other, if it does no harm on the opposite way and
//    only this branch leads to it;
//  - a copy of the target's first instruction, which the branch then skips;
//  - a nop.
// Nothing moves across a change of the unwind information, except for the release of the frame before an exit.
#include "backends/mips/delay_slots.h"

#include <algorithm>

namespace prism::mips {
namespace {

/// How many instructions before a branch are considered for its slot.
constexpr unsigned search_limit = 8;
/// The same, after a branch.
constexpr unsigned search_limit_ahead = 4;
constexpr uint32_t memory_access = Property::Loads | Property::Stores;
constexpr uint32_t immovable = Property::SideEffects | Property::Pseudo | Property::DelaySlot;

bool is_something(const Instruction& instruction) { return !instruction.is(Generic::Nothing); }

/// Whether the instruction may run before a branch decides, where the registers `live` matter on the other way.
bool is_harmless(const MachineFunction& function, const Instruction& instruction, const Instruction& branch,
                 RegisterSet live) {
  constexpr uint32_t flags = Property::ReadsFlags | Property::SetsFlags;
  if (instruction.row < assembler::first_row || function.has(instruction, immovable | flags | Property::Stores))
    return false;
  // Floating-point arithmetic may raise exceptions, and the stack pointer's steps are tied to the unwind information.
  // A far branch overwrites `at` on its way to the target.
  const Effects effects = Effects::of(function, instruction);
  const RegisterSet taboo = RegisterSet::range(Reg::f0, Reg::lo) | RegisterSet{Reg::at};
  if (effects.all().intersects(taboo) ||
      effects.defs.intersects(live | RegisterSet{Reg::sp, Reg::fp, Reg::gp, Reg::ra}))
    return false;
  return !function.has(instruction, Property::Loads) || effects.uses == RegisterSet{Reg::sp} ||
         function.has(branch, Property::Barrier);
}

/// The target's first instruction, if the branch's slot could hold a copy.
Instruction* find_to_copy(MachineFunction& function, const Instruction& branch, RegisterSet live) {
  std::vector<Instruction>& code = function.blocks[branch_target(function, branch)].instructions;
  const auto first = std::ranges::find_if(code, is_something);
  if (first == code.end() || !is_harmless(function, *first, branch, live)) return nullptr;
  // The two halves of an address are relocated as a pair.
  const auto is_half = [](const Operand& each) { return each.is_reference() && each.modifier != Modifier::call16; };
  return std::ranges::any_of(function.operands(*first), is_half) ? nullptr : &*first;
}

/// Takes the notes for which `is_wanted` holds out of a ring, and gives them as another.
template <class Predicate>
codegen::NoteId extract_notes(MachineFunction& function, codegen::NoteId& ring, Predicate is_wanted) {
  codegen::NoteId extracted;
  function.for_each_note(std::exchange(ring, {}),
                         [&](codegen::Note note) { function.add_note(is_wanted(note) ? extracted : ring, note); });
  return extracted;
}

/// A debugger's breakpoint must lie where all ways into the block pass.
void delay_records(MachineFunction& function, std::vector<Instruction>& code, size_t skipped) {
  codegen::NoteId records;
  for (size_t index = 0; index <= skipped; ++index) {
    const auto is_record = [](const codegen::Note& note) { return note.kind == codegen::Note::Kind::Record; };
    records = function.join_notes(records, extract_notes(function, code[index].before, is_record));
  }
  if (skipped + 1 == code.size()) code.push_back({.source = code.back().source});
  code[skipped + 1].before = function.join_notes(records, code[skipped + 1].before);
}

class SlotFiller {
 public:
  SlotFiller(MachineFunction& function, const Liveness& liveness)
      : function_(function),
        liveness_(liveness),
        entries_(find_entries(function)),
        is_filled_(function.blocks.size(), false) {}

  void fill_block(size_t position) {
    std::vector<Instruction>& instructions = function_.blocks[function_.order[position]].instructions;
    if (!entries_[function_.order[position]].is_only_fallen_into()) lead_in_ = {};
    is_filled_[function_.order[position]] = true;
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
      if (Instruction* later = find_later(branch, next_position)) return take(*later);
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

  Instruction* find_later(const Instruction& branch, size_t next_position) {
    const MachineBlockId target = branch_target(function_, branch);
    if (!target) return nullptr;
    // Only a block whose own slots are still to be filled gives an instruction away.
    const bool is_own = entries_[target].has_only_one_jump() && !is_filled_[target];
    if (function_.has(branch, Property::Barrier)) return is_own ? find_first(target, branch, {}) : nullptr;
    if (next_position >= function_.order.size()) return nullptr;

    const MachineBlockId next = function_.order[next_position];
    const RegisterSet live = liveness_.live_in(next);
    const bool is_mostly_taken =
        !function_.target.options.optimize_size &&
        function_.blocks[next].frequency * 2 < function_.blocks[function_.order[position_]].frequency;
    Instruction* found = is_own && is_mostly_taken ? find_first(target, branch, live) : nullptr;
    if (found || (is_mostly_taken && find_to_copy(function_, branch, live))) return found;
    if (entries_[next].is_only_fallen_into()) found = find_first(next, branch, liveness_.live_in(target));
    return found || !is_own || is_mostly_taken ? found : find_first(target, branch, live);
  }

  /// One of the block's first instructions that depends on none before it, and does no harm where `live` matter.
  Instruction* find_first(MachineBlockId block, const Instruction& branch, RegisterSet live) {
    std::vector<Instruction>& code = function_.blocks[block].instructions;
    Effects crossed;
    bool crosses_access = false;
    for (size_t index = 0, count = 0; index < code.size() && count < search_limit_ahead; ++index) {
      if (!is_something(code[index])) continue;
      if (code[index].row < assembler::first_row || function_.has(code[index], immovable)) break;
      const Effects effects = Effects::of(function_, code[index]);
      const bool is_access = function_.has(code[index], memory_access);
      if (!effects.defs.intersects(crossed.all()) && !effects.uses.intersects(crossed.defs) &&
          !(is_access && crosses_access) && is_harmless(function_, code[index], branch, live)) {
        forget_contents(std::span(code).first(index + 1), effects.defs);
        return &code[index];
      }
      crossed.defs |= effects.defs;
      crossed.uses |= effects.uses;
      crosses_access |= is_access;
      ++count;
    }
    return nullptr;
  }

  /// For registers that are now overwritten before this code runs.
  void forget_contents(std::span<Instruction> code, RegisterSet registers) {
    const auto is_stale = [&](const codegen::Note& note) {
      return note.to.is_register() && registers.contains(note.to.id);
    };
    for (Instruction& instruction : code) extract_notes(function_, instruction.before, is_stale);
  }

  MachineFunction& function_;
  const Liveness& liveness_;
  const IdVector<MachineBlockId, codegen::Entries> entries_;
  IdVector<MachineBlockId, bool> is_filled_;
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

void copy_into_delay_slots(MachineFunction& function, const Liveness& liveness) {
  constexpr int64_t instruction_size = 4;
  for (size_t position = 0; position < function.order.size(); ++position) {
    std::vector<Instruction>& code = function.blocks[function.order[position]].instructions;
    // Backwards through the branches that end the block.
    RegisterSet live = liveness.live_out(position);
    size_t end = code.rend() - std::find_if(code.rbegin(), code.rend(), is_something);
    for (; end >= 2 && function.has(code[end - 2], Property::DelaySlot); end -= 2) {
      const Instruction branch = code[end - 2];
      const MachineBlockId target = branch_target(function, branch);
      if (!target) break;
      if (function.has(branch, Property::Barrier)) live = {};
      if (const Instruction* first = code[end - 1].is(Row::nop) ? find_to_copy(function, branch, live) : nullptr) {
        code[end - 1] =
            function.clone({first->row, first->operand_count, first->type, first->first_operand, branch.source});
        std::ranges::find_if(function.operands(branch), codegen::is_block)->value = instruction_size;
        std::vector<Instruction>& skipping = function.blocks[target].instructions;
        delay_records(function, skipping, first - skipping.data());
      }
      live |= liveness.live_in(target) | Effects::of(function, branch).uses | Effects::of(function, code[end - 1]).uses;
    }
  }
}

}  // namespace prism::mips
