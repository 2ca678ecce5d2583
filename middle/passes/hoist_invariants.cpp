// The pressure in a loop is taken to be its header's parameters, the outer values that it uses, and a few temporaries.
// Hoisting adds one outer value, and takes away each operand that has no other use in the loop.
#include "middle/passes/hoist_invariants.h"

#include <algorithm>

#include "middle/analysis/loop_effects.h"
#include "middle/analysis/use_counts.h"
#include "middle/passes/constant_data.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

using enum Opcode;

class Hoister {
 public:
  Hoister(Function& function, Analyses& analyses, const PipelineOptions& options, const Module* module)
      : function_(function),
        analyses_(analyses),
        loops_(analyses.loops()),
        costs_(options.costs),
        module_(module),
        effects_(function, module),
        rewriter_(function),
        uses_(function.value_count()) {}

  bool hoist_from(LoopId loop);

 private:
  /// The uses within `loop`.
  struct Uses {
    LoopId loop;
    uint32_t count = 0;
  };

  bool is_inside(ValueId value) const {
    return function_.block_of(value) && loops_.contains(loop_, function_.block_of(value));
  }
  int& free_registers(ValueId value) { return free_registers_[is_float_or_vector(function_.type_of(value))]; }
  void count_pressure(const LoopEffects& loop);
  bool is_folded(ValueId value) const;
  bool has_invariant_operands(ValueId value, unsigned depth) const;
  bool can_move(ValueId value, bool is_sure_to_run, const LoopEffects& loop) const;
  bool has_room(ValueId value);
  void hoist(ValueId value);
  bool hoist_limit(ValueId comparison);

  Function& function_;
  Analyses& analyses_;
  const Loops& loops_;
  const TargetCosts& costs_;
  const Module* module_;
  Effects effects_;
  Rewriter rewriter_;
  IdVector<ValueId, Uses> uses_;
  LoopId loop_;
  std::array<int, 2> free_registers_{};  ///< For integers, and for floats.
};

void Hoister::count_pressure(const LoopEffects& loop) {
  constexpr int temporaries = 3;
  free_registers_ = {costs_.integer_registers - temporaries, costs_.float_registers - temporaries};
  if (loop.has_call()) free_registers_ = {costs_.preserved_integer_registers, costs_.preserved_float_registers};
  for (ValueId parameter : function_[loops_[loop_].header].parameters) --free_registers(parameter);
  loop.for_each_instruction([&](ValueId value, bool) {
    for_each_use(function_, value, [&](ValueId used) {
      if (uses_[used].loop != loop_) uses_[used] = {loop_, 0};
      if (uses_[used].count++ == 0 && !function_.is_floating(used) && !is_inside(used)) --free_registers(used);
    });
  });
}

/// Whether the selector makes it a part of its users, so that it is only worth moving for their sake.
bool Hoister::is_folded(ValueId value) const {
  const Instruction& instruction = function_[value];
  switch (instruction.opcode) {
    case PointerAdd: return function_.is_constant(instruction.operands[1]);
    case Compare:
    case Truncate:
    case PointerToInteger:
    case IntegerToPointer: return true;
    default: return false;
  }
}

bool Hoister::has_invariant_operands(ValueId value, unsigned depth) const {
  const auto operands = function_.operands(value);
  return std::all_of(operands.begin(), operands.end(), [&](ValueId operand) {
    return !is_inside(operand) || (depth > 0 && is_folded(operand) && has_invariant_operands(operand, depth - 1));
  });
}

bool Hoister::can_move(ValueId value, bool is_sure_to_run, const LoopEffects& loop) const {
  constexpr unsigned most_folded_steps = 3;
  const Instruction& instruction = function_[value];
  const bool is_pure = has_trait(instruction.opcode, trait::Pure) || is_constant_call(function_, value);
  if ((!is_pure && !is_load(instruction.opcode)) || is_folded(value) || instruction.is(FloatCompare)) return false;
  if (!has_invariant_operands(value, most_folded_steps)) return false;
  if (is_pure) return is_sure_to_run || is_speculable(function_, value);
  const Place place = place_of(function_, value);
  if (instruction.has(flag::Volatile) || (!is_sure_to_run && !effects_.is_always_readable(place))) return false;
  if (module_ && is_read_only(*module_, place)) return true;
  return std::none_of(loop.writes().begin(), loop.writes().end(),
                      [&](const auto& write) { return effects_.may_overlap(write.place, place); });
}

bool Hoister::has_room(ValueId value) {
  const Opcode opcode = function_[value].opcode;
  // These cost more than reloading a spilled result does.
  const bool is_costly = (opcode >= Multiply && opcode <= RemainderUnsigned) || opcode == Call ||
                         (is_float_or_vector(function_.type_of(value)) && !is_load(opcode));
  const auto operands = function_.operands(value);
  return is_costly || free_registers(value) > 0 || std::any_of(operands.begin(), operands.end(), [&](ValueId operand) {
           return !function_.is_floating(operand) && !is_inside(operand) && uses_[operand].count == 1;
         });
}

void Hoister::hoist(ValueId value) {
  for (ValueId operand : function_.operands(value)) {
    if (is_inside(operand)) hoist(operand);
    if (--uses_[operand].count == 0 && !function_.is_floating(operand)) ++free_registers(operand);
  }
  rewriter_.move_here(value);
  --free_registers(value);
}

/// An offset is a part of an address, but not of a comparison.
bool Hoister::hoist_limit(ValueId comparison) {
  const ValueId limit = function_[comparison].operands[1];
  if (!is_inside(limit) || !function_[limit].is(PointerAdd) || !has_invariant_operands(limit, 0) || !has_room(limit))
    return false;
  hoist(limit);
  return true;
}

bool Hoister::hoist_from(LoopId id) {
  constexpr uint32_t most_blocks_for_guessing = 16;  // In a larger loop, most blocks seldom run.
  loop_ = id;
  const LoopEffects loop(function_, analyses_, id);
  count_pressure(loop);
  rewriter_.insert_before(function_.terminator(preheader_of(analyses_, id)));
  bool changed = false;
  loop.for_each_instruction([&](ValueId value, bool is_sure_to_run) {
    if (loops_[id].size > most_blocks_for_guessing && !loop.runs_each_iteration(function_.block_of(value))) return;
    if (function_[value].is(Compare)) changed |= hoist_limit(value);
    if (!can_move(value, is_sure_to_run, loop) || !has_room(value)) return;
    hoist(value);
    changed = true;
  });
  return changed;
}

}  // namespace

bool hoist_invariants(Function& function, Analyses& analyses, const PipelineOptions& options, const Module* module) {
  if (!analyses.flow().has_cycles() || function.attributes.calls_returns_twice) return false;
  add_preheaders(function, analyses);
  Hoister hoister(function, analyses, options, module);
  bool changed = false;
  for (LoopId loop : inner_loops(analyses.loops())) changed |= hoister.hoist_from(loop);
  return changed;
}

}  // namespace prism::ir
