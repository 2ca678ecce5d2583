// A slot may be alive wherever a path leads from its start without passing its end. Two slots conflict if one starts
// while the other may be alive. Only the largest 64 take part, so that a set of slots is one word.
#include "middle/passes/share_slots.h"

#include <algorithm>

#include "middle/analysis/effects.h"

namespace prism::ir {
namespace {

using SlotSet = uint64_t;
constexpr size_t most_slots = 64;

class Sharer {
 public:
  Sharer(Function& function, const ControlFlow& flow)
      : function_(function), flow_(flow), sets_(function.slots.size(), 0) {}
  bool run();

 private:
  void choose_slots();
  SlotSet pass_through(BlockId block, SlotSet alive);
  bool find_conflicts();

  Function& function_;
  const ControlFlow& flow_;
  std::vector<SlotId> slots_;  ///< The largest first.
  IdVector<SlotId, SlotSet> sets_;
  std::array<SlotSet, most_slots> alive_at_start_{};
};

void Sharer::choose_slots() {
  IdVector<SlotId, bool> is_chosen(function_.slots.size());
  for (BlockId block : flow_.reverse_postorder()) {
    for (ValueId value : function_.instructions(block)) {
      if (!function_[value].is(Opcode::LifetimeStart)) continue;
      const SlotId slot = function_[function_[value].operands[0]].slot();
      if (!is_chosen[slot]) slots_.push_back(slot);
      is_chosen[slot] = true;
    }
  }
  std::stable_sort(slots_.begin(), slots_.end(),
                   [&](SlotId left, SlotId right) { return function_.slots[left].size > function_.slots[right].size; });
  slots_.resize(std::min(slots_.size(), most_slots));
  for (size_t index = 0; index < slots_.size(); ++index) sets_[slots_[index]] = SlotSet{1} << index;
}

// A jump may pass over a slot's start, so every access counts as one too.
SlotSet Sharer::pass_through(BlockId block, SlotSet alive) {
  for (ValueId value : function_.instructions(block)) {
    if (!has_trait(function_[value].opcode, trait::Reads | trait::Writes)) continue;
    for (ValueId operand : function_.operands(value)) {
      const Object object = function_.type_of(operand) == Type::Ptr ? place_at(function_, operand).object : Object();
      const SlotSet set = object.kind == Object::Kind::Slot ? sets_[SlotId(object.index)] : 0;
      if (function_[value].is(Opcode::LifetimeEnd)) {
        alive &= ~set;
      } else if (set != 0) {
        alive_at_start_[std::countr_zero(set)] |= alive;
        alive |= set;
      }
    }
  }
  return alive;
}

/// Fails where the sets do not settle soon.
bool Sharer::find_conflicts() {
  constexpr unsigned most_rounds = 8;
  IdVector<BlockId, SlotSet> alive_in(function_.block_count(), 0);
  for (unsigned round = 0; round < most_rounds; ++round) {
    bool is_settled = true;
    for (BlockId block : flow_.reverse_postorder()) {
      const SlotSet alive = pass_through(block, alive_in[block]);
      for (const Edge& edge : function_[block].edges) {
        if ((alive & ~alive_in[edge.target]) != 0 && flow_.is_retreating(block, edge.target)) is_settled = false;
        alive_in[edge.target] |= alive;
      }
    }
    if (is_settled) return true;
  }
  return false;
}

bool Sharer::run() {
  choose_slots();
  if (slots_.size() < 2 || !find_conflicts()) return false;
  struct Group {
    SlotSet members = 0, conflicts = 0;
  };
  SmallVector<Group, 8> groups;
  for (size_t index = 0; index < slots_.size(); ++index) {
    const SlotSet set = SlotSet{1} << index, conflicts = alive_at_start_[index];
    auto group = std::find_if(groups.begin(), groups.end(), [&](const Group& each) {
      return !(each.members & conflicts) && !(each.conflicts & set);
    });
    if (group == groups.end()) group = groups.emplace(groups.end());
    *group = {group->members | set, group->conflicts | conflicts};
    function_.slots[slots_[index]].group = 1 + (group - groups.begin());
  }
  return true;
}

}  // namespace

bool share_slots(Function& function, Analyses& analyses) {
  return function.slots.size() >= 2 && !function.attributes.calls_returns_twice &&
         Sharer(function, analyses.flow()).run();
}

}  // namespace prism::ir
