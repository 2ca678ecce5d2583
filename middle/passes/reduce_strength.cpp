//     jump loop(%first)                               jump loop(%first, %base + %first * 12)
//     loop(%i): load (%base + %i * 12)        =>      loop(%i, %p): load %p
//       jump loop(%i + 1)                               jump loop(%i + 1, %p + 12)
#include "middle/passes/reduce_strength.h"

#include <algorithm>

#include "middle/analysis/counted_loops.h"
#include "middle/analysis/counters.h"
#include "middle/analysis/loop_effects.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

using enum Opcode;

constexpr unsigned deepest = 5;

class Reducer {
 public:
  Reducer(Function& function, Analyses& analyses, const TargetCosts& costs)
      : function_(function), analyses_(analyses), costs_(costs), rewriter_(function) {}
  bool reduce_in(LoopId loop);

 private:
  bool is_invariant(ValueId value) const {
    const BlockId block = function_.block_of(function_.resolve(value));
    return !block || !analyses_.loops().contains(loop_, block);
  }
  std::optional<uint64_t> slope_of(ValueId value, const Counter& counter, unsigned depth) const;
  bool is_addressing_mode(const Instruction& address, const Counter& counter) const;
  ValueId counter_for_addresses_only(std::span<const Counter> counters);
  ValueId first_value_of(ValueId value, const Counter& counter);
  void reduce(ValueId address, const Counter& counter, uint64_t slope);

  Function& function_;
  Analyses& analyses_;
  const TargetCosts& costs_;
  Rewriter rewriter_;
  LoopId loop_;
};

/// By how much the value grows when the counter grows by 1, if it is linear in the counter.
std::optional<uint64_t> Reducer::slope_of(ValueId value, const Counter& counter, unsigned depth) const {
  if (value == counter.parameter) return 1;
  if (is_invariant(value)) return 0;
  const Instruction& instruction = function_[value];
  if (depth == 0 || !function_.block_of(value) || !has_trait(instruction.opcode, trait::Pure)) return std::nullopt;
  const auto left = slope_of(instruction.operands[0], counter, depth - 1);
  if (!left || instruction.is(Negate)) return left ? std::optional(-*left) : left;
  if (instruction.is(Add) || instruction.is(PointerAdd) || instruction.is(Subtract)) {
    const auto right = slope_of(instruction.operands[1], counter, depth - 1);
    return right ? std::optional(instruction.is(Subtract) ? *left - *right : *left + *right) : right;
  }
  if (!instruction.is(Multiply) && !instruction.is(ShiftLeft)) return std::nullopt;
  const std::optional<uint64_t> factor = function_.as_constant(instruction.operands[1]);
  if (!factor || instruction.is(Multiply)) return factor ? std::optional(*left * *factor) : factor;
  return *factor < function_.bits_of(instruction.type) ? std::optional(*left << *factor) : std::nullopt;
}

bool Reducer::is_addressing_mode(const Instruction& address, const Counter& counter) const {
  ValueId index = address.operands[1];
  uint64_t scale = 1;
  if (const Instruction& shift = function_[index]; shift.is(ShiftLeft)) {
    scale <<= function_.as_constant(shift.operands[1]).value_or(0) & 63;
    index = shift.operands[0];
  }
  return is_invariant(address.operands[0]) && (index == counter.parameter || index == counter.next) &&
         (costs_.index_scales & scale);
}

/// The counter of a simple loop that can go, if pointers that step for nothing take the place of its addressing modes.
ValueId Reducer::counter_for_addresses_only(std::span<const Counter> counters) {
  constexpr size_t most_pointers = 3;
  const Loop& loop = analyses_.loops()[loop_];
  if (costs_.pointer_step == PointerStep::Apart || !is_straight_loop(function_, loop)) return {};
  const std::optional<CountedLoop> counted = find_count(function_, analyses_, loop_, counters);
  if (!counted) return {};
  const Counter& counter = counted->counter;
  const auto follows_counter = [&](ValueId value) {
    return function_.type_of(value) == function_.word_type() && slope_of(value, counter, deepest).value_or(0) != 0;
  };
  size_t pointers = 0;
  for (ValueId value : function_.instructions(loop.header)) {
    if (value == counted->test || value == counted->tested) continue;
    if (std::ranges::count(function_.operands(value), counted->tested) != 0 && counted->tested != counter.next)
      return {};
    if (std::ranges::none_of(function_.operands(value), follows_counter)) continue;
    if (!slope_of(value, counter, deepest)) return {};
    pointers += function_[value].is(PointerAdd);
  }
  return pointers <= most_pointers ? counter.parameter : ValueId();
}

ValueId Reducer::first_value_of(ValueId value, const Counter& counter) {
  if (value == counter.parameter) return counter.first;
  if (is_invariant(value)) return value;
  Instruction instruction = function_[value];
  instruction.flags = 0;
  for (unsigned index = 0; index < operand_count(instruction.opcode); ++index) {
    instruction.operands[index] = first_value_of(instruction.operands[index], counter);
  }
  return rewriter_.add(instruction);
}

void Reducer::reduce(ValueId address, const Counter& counter, uint64_t slope) {
  const BlockId header = analyses_.loops()[loop_].header, preheader = preheader_of(analyses_, loop_);
  rewriter_.insert_before(function_.terminator(preheader));
  const ValueId first = first_value_of(address, counter);
  const ValueId pointer = rewriter_.add_parameter(header, Type::Ptr);
  rewriter_.insert_before(counter.next);
  const ValueId next = rewriter_.offset(pointer, static_cast<int64_t>(slope * counter.step));
  for (const Predecessor& from : analyses_.flow().predecessors(header)) {
    edge_of(function_, from).arguments.push_back(from.block == preheader ? first : next);
  }
  rewriter_.replace(address, pointer);
}

bool Reducer::reduce_in(LoopId id) {
  loop_ = id;
  const auto counters = find_counters(function_, analyses_, id);
  if (counters.empty()) return false;
  const LoopEffects loop(function_, analyses_, id);
  const size_t registers = loop.has_call() ? costs_.preserved_integer_registers : costs_.integer_registers;
  const ValueList& parameters = function_[analyses_.loops()[id].header].parameters;
  // From the last to the first, so that an address is met before those that it is made of.
  SmallVector<ValueId, 16> addresses;
  loop.for_each_instruction([&](ValueId value, bool) {
    if (function_[value].is(PointerAdd) && loop.runs_each_iteration(function_.block_of(value)))
      addresses.push_back(value);
  });
  const ValueId spare_counter = counter_for_addresses_only(as_span(counters));
  ValueId with_offset;  // The last address that was seen to have a constant added.
  bool changed = false;
  for (; !addresses.empty() && 2 * parameters.size() < registers; addresses.pop_back()) {
    const Instruction address = function_[addresses.back()];
    if (function_.is_constant(address.operands[1])) {
      with_offset = address.operands[0];
      continue;
    }
    const bool has_mode = addresses.back() != with_offset || costs_.has_index_with_offset;
    for (const Counter& counter : counters) {
      if (function_.type_of(counter.parameter) != function_.word_type() ||
          (has_mode && counter.parameter != spare_counter && is_addressing_mode(address, counter)))
        continue;
      const uint64_t slope = slope_of(addresses.back(), counter, deepest).value_or(0);
      if (slope == 0) continue;
      reduce(addresses.back(), counter, slope);
      changed = true;
      break;
    }
  }
  return changed;
}

}  // namespace

bool reduce_strength(Function& function, Analyses& analyses, const PipelineOptions& options) {
  if (!analyses.flow().has_cycles()) return false;
  add_preheaders(function, analyses);
  Reducer reducer(function, analyses, options.costs);
  bool changed = false;
  for (LoopId loop : analyses.loops().ids()) changed |= analyses.loops()[loop].is_innermost && reducer.reduce_in(loop);
  if (changed) Rewriter(function).resolve_all();
  return changed;
}

}  // namespace prism::ir
