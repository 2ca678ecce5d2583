#include "middle/passes/carry_loads.h"

#include <algorithm>

#include "middle/analysis/loop_effects.h"
#include "middle/ir/ssa_builder.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

class Carrier {
 public:
  Carrier(Function& function, Analyses& analyses, const Module* module)
      : function_(function), analyses_(analyses), effects_(function, module), rewriter_(function), ssa_(function) {}

  bool run();

 private:
  struct Carried {
    Place place;
    Type type;
    SsaVariableId variable;
  };

  bool is_access(ValueId value, const Place& place, Type type) const;
  bool is_outside(ValueId value) const {
    return !function_.block_of(value) || !analyses_.loops().contains(loop_, function_.block_of(value));
  }
  void consider(ValueId load, bool is_sure_to_run, const LoopEffects& loop);
  void carry(ValueId value);

  Function& function_;
  Analyses& analyses_;
  Effects effects_;
  Rewriter rewriter_;
  SsaBuilder ssa_;
  LoopId loop_;
  SmallVector<Carried, 4> carried_;
};

bool Carrier::is_access(ValueId value, const Place& place, Type type) const {
  if (!value || function_[value].has(flag::Volatile)) return false;
  const Instruction& access = function_[value];
  if (!access.is(Opcode::Load) && !access.is(Opcode::Store)) return false;
  const Place touched = place_of(function_, value);
  return function_.type_of(access.is(Opcode::Load) ? value : access.operands[1]) == type && place.covers(touched) &&
         touched.alias_class == place.alias_class;
}

void Carrier::consider(ValueId load, bool is_sure_to_run, const LoopEffects& loop) {
  Instruction instruction = function_[load];
  if (!instruction.is(Opcode::Load) || instruction.has(flag::Volatile) || carried_.size() == carried_.static_capacity)
    return;
  const Place place = place_of(function_, load);
  const Instruction address = function_[instruction.operands[0]];
  const bool is_offset =
      address.is(Opcode::PointerAdd) && is_outside(address.operands[0]) && function_.is_constant(address.operands[1]);
  if ((!is_offset && !is_outside(instruction.operands[0])) || (!is_sure_to_run && !effects_.is_always_readable(place)))
    return;
  if (std::any_of(carried_.begin(), carried_.end(),
                  [&](const Carried& each) { return effects_.may_overlap(each.place, place); }))
    return;
  bool is_stored = false;
  for (const LoopEffects::Write& write : loop.writes()) {
    if (!effects_.may_overlap(write.place, place)) continue;
    if (!is_access(write.value, place, instruction.type)) return;
    is_stored = true;
  }
  if (!is_stored) return;
  const BlockId preheader = preheader_of(analyses_, loop_);
  rewriter_.insert_before(function_.terminator(preheader));
  if (is_offset) instruction.operands[0] = rewriter_.add(address);
  carried_.push_back({place, instruction.type, ssa_.add_variable(instruction.type)});
  ssa_.write(carried_.back().variable, preheader, rewriter_.add(instruction));
}

void Carrier::carry(ValueId value) {
  for (const Carried& each : carried_) {
    if (!is_access(value, each.place, each.type)) continue;
    const BlockId block = function_.block_of(value);
    if (function_[value].is(Opcode::Store)) return ssa_.write(each.variable, block, function_[value].operands[1]);
    return rewriter_.replace(value, ssa_.read(each.variable, block));
  }
}

bool Carrier::run() {
  const Loops& loops = analyses_.loops();
  bool changed = false;
  for (LoopId id : loops.ids()) {
    if (!loops[id].is_innermost) continue;
    loop_ = id;
    carried_.clear();
    for (BlockId block : loops.blocks(id)) {
      for (ValueId value : function_.instructions(block)) rewriter_.resolve_operands(value);
    }
    const LoopEffects loop(function_, analyses_, id);
    loop.for_each_instruction([&](ValueId value, bool is_sure_to_run) { consider(value, is_sure_to_run, loop); });
    if (carried_.empty()) continue;
    for (BlockId block : loops.blocks(id)) {
      for (ValueId value : function_.instructions(block)) carry(value);
    }
    changed = true;
  }
  if (changed) ssa_.finish(analyses_);
  return changed;
}

}  // namespace

bool carry_loads(Function& function, Analyses& analyses, const Module* module) {
  if (!analyses.flow().has_cycles() || function.attributes.calls_returns_twice) return false;
  add_preheaders(function, analyses);
  return Carrier(function, analyses, module).run();
}

}  // namespace prism::ir
