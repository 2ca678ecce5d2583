#include "middle/analysis/loop_effects.h"

#include <algorithm>

namespace prism::ir {

LoopEffects::LoopEffects(const Function& function, Analyses& analyses, LoopId loop)
    : function_(function), dominators_(analyses.dominators()), loops_(analyses.loops()), loop_(loop) {
  constexpr size_t most_writes = 48;
  for (const Predecessor& from : analyses.flow().predecessors(loops_[loop].header)) {
    if (!loops_.contains(loop, from.block)) continue;
    if (!last_common_) last_common_ = from.block;
    while (!dominators_.dominates(last_common_, from.block)) last_common_ = dominators_.parent(last_common_);
  }
  for (BlockId block : loops_.blocks(loop)) {
    for (ValueId value : function.instructions(block)) {
      has_call_ |= function[value].is(Opcode::Call);
      const auto place = writes_.size() <= most_writes ? place_written(function, value) : std::nullopt;
      if (place) writes_.push_back({value, *place});
    }
  }
  if (writes_.size() > most_writes) writes_.assign(1, {{}, {.object = {Object::Kind::Anything}}});
}

bool LoopEffects::may_stop(ValueId value) const {
  return is_volatile(function_[value]) ||
         (has_trait(function_[value].opcode, trait::Ordered) && has_side_effects(function_, value));
}

std::vector<LoopId> inner_loops(const Loops& loops) {
  constexpr uint32_t most_levels = 5;
  IdVector<LoopId, uint32_t> heights(loops.count(), 0);
  std::vector<LoopId> result;
  for (LoopId loop : loops.ids()) {
    if (heights[loop] < most_levels) result.push_back(loop);
    if (const LoopId parent = loops[loop].parent) heights[parent] = std::max(heights[parent], heights[loop] + 1);
  }
  return result;
}

}  // namespace prism::ir
