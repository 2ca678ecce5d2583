//     loop(%i, %p): store %p, 0                          loop(%p, %left): store %p, 0
//       branch %i + 1 < %n, loop(%i + 1, %p + 4)    =>     branch %left - 1 != 0, loop(%p + 4, %left - 1)
//
// Where a branch compares two registers itself, the test is `%p + 4 != %end` instead.
#include "middle/passes/count_loops.h"

#include <algorithm>

#include "middle/analysis/counted_loops.h"
#include "middle/analysis/loop_effects.h"
#include "middle/analysis/use_counts.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

using enum Opcode;

class LoopCounter {
 public:
  LoopCounter(Function& function, Analyses& analyses, const TargetCosts& costs)
      : function_(function), analyses_(analyses), costs_(costs), rewriter_(function) {}

  bool count(LoopId loop);

 private:
  bool only_counts() const;
  bool counts_down_already() const;
  const Counter* find_pointer(std::span<const Counter> counters) const;
  bool meets_end_once(const Counter& pointer, const Loop& loop) const;
  void stay_unless_equal(ValueId value, ValueId last);
  Counter count_down();
  void end_by(const Counter& pointer);
  void derive_counter_from(const Counter& other);

  Function& function_;
  Analyses& analyses_;
  const TargetCosts& costs_;
  Rewriter rewriter_;
  UseCounts uses_;
  CountedLoop counted_;
  BlockId header_, preheader_;
};

/// Whether nothing uses the counter but its own step and the test.
bool LoopCounter::only_counts() const {
  const Counter& counter = counted_.counter;
  if (function_[counted_.tested].is(Truncate) && uses_[counted_.tested] != 1) return false;
  return uses_[counter.parameter] + uses_[counter.next] == 3 && uses_[counted_.test] == 1;
}

bool LoopCounter::counts_down_already() const {
  return counted_.counter.step == -1 && function_.as_constant(counted_.limit) == 0 &&
         counted_.tested == counted_.counter.next && function_[counted_.test].predicate() <= Predicate::NotEqual;
}

/// Another counter that is a pointer, and has been stepped when the latch tests.
const Counter* LoopCounter::find_pointer(std::span<const Counter> counters) const {
  constexpr int64_t longest_step = 4096;
  const auto found = std::ranges::find_if(counters, [&](const Counter& each) {
    return each.parameter != counted_.counter.parameter && function_.type_of(each.parameter) == Type::Ptr &&
           each.step != 0 && each.step >= -longest_step && each.step <= longest_step;
  });
  return found == counters.end() ? nullptr : &*found;
}

/// A loop that is left early may have a limit so far away that the pointer's last value wraps round to an earlier one.
bool LoopCounter::meets_end_once(const Counter& pointer, const Loop& loop) const {
  return pointer.step % 2 != 0 || is_straight_loop(function_, loop) ||
         function_.size_of(function_.type_of(counted_.limit)) < function_.target().pointer_size;
}

void LoopCounter::stay_unless_equal(ValueId value, ValueId last) {
  const ValueId branch = function_.terminator(counted_.latch.block);
  rewriter_.insert_before(branch);
  const ValueId test =
      rewriter_.compare(counted_.latch.edge == 0 ? Predicate::NotEqual : Predicate::Equal, value, last);
  function_[branch].operands[0] = test;
}

Counter LoopCounter::count_down() {
  Counter left{.step = -1};
  rewriter_.insert_before(function_.terminator(preheader_));
  left.first = counted_.build_count(rewriter_);
  left.parameter = rewriter_.add_parameter(header_, function_.word_type());
  rewriter_.insert_before(function_.terminator(counted_.latch.block));
  left.next = rewriter_.binary(Add, left.parameter, left.step);
  function_[preheader_].edges[0].arguments.push_back(left.first);
  edge_of(function_, counted_.latch).arguments.push_back(left.next);
  stay_unless_equal(left.next, rewriter_.word(0));
  return left;
}

void LoopCounter::end_by(const Counter& pointer) {
  rewriter_.insert_before(function_.terminator(preheader_));
  const ValueId bytes = rewriter_.binary(Multiply, counted_.build_count(rewriter_), pointer.step);
  stay_unless_equal(pointer.next, rewriter_.binary(PointerAdd, pointer.first, bytes));
}

/// What is built here is dead. It tells the debugger how to compute the counter that has gone.
void LoopCounter::derive_counter_from(const Counter& other) {
  const Counter& counter = counted_.counter;
  const Type word = function_.word_type(), type = function_.type_of(counter.parameter);
  rewriter_.insert_at_start(header_);
  rewriter_.position = function_.position_of(function_[header_].first);
  ValueId rounds;
  if (function_.type_of(other.parameter) == Type::Ptr) {
    const ValueId now = rewriter_.convert(PointerToInteger, word, other.parameter);
    const ValueId bytes = rewriter_.binary(Subtract, now, rewriter_.convert(PointerToInteger, word, other.first));
    rounds = rewriter_.binary(DivideSigned, bytes, rewriter_.word(other.step), flag::Exact);
  } else {
    rounds = rewriter_.binary(Subtract, other.first, other.parameter);
  }
  const ValueId distance = rewriter_.binary(Multiply, rounds, counter.step);
  rewriter_.replace(counter.parameter,
                    type == Type::Ptr ? rewriter_.binary(PointerAdd, counter.first, distance)
                                      : rewriter_.binary(Add, counter.first, rewriter_.resize(distance, type, true)));
}

bool LoopCounter::count(LoopId id) {
  const Loop& loop = analyses_.loops()[id];
  const auto counters = find_counters(function_, analyses_, id);
  const std::optional<CountedLoop> counted = find_count(function_, analyses_, id, as_span(counters));
  if (!counted) return false;
  counted_ = *counted;
  header_ = loop.header;
  preheader_ = preheader_of(analyses_, id);
  if (uses_.empty()) uses_ = count_uses(function_);
  const bool goes = only_counts();
  const Counter* pointer = find_pointer(as_span(counters));

  if (costs_.loop_end == LoopEnd::Equality) {
    if (goes && pointer && meets_end_once(*pointer, loop)) {
      end_by(*pointer);
      derive_counter_from(*pointer);
      return true;
    }
    if (!counted_.starts_apart || std::abs(counted_.counter.step) != 1) return false;
    stay_unless_equal(counted_.tested, counted_.limit);
    return true;
  }

  const bool has_register =
      costs_.loop_end == LoopEnd::CountRegister && !LoopEffects(function_, analyses_, id).has_call();
  const bool is_word = function_.type_of(counted_.counter.parameter) == function_.word_type();
  if (has_register ? goes && is_word && counts_down_already() : !goes || counts_down_already()) return false;
  const Counter left = count_down();
  // A register for counting is out of the debugger's sight, and a pointer's first value is often a constant.
  const bool prefers_pointer = pointer && (has_register || function_.is_floating(pointer->first));
  if (goes) derive_counter_from(prefers_pointer ? *pointer : left);
  return true;
}

}  // namespace

bool count_loops(Function& function, Analyses& analyses, const PipelineOptions& options) {
  if (!analyses.flow().has_cycles() || function.attributes.calls_returns_twice) return false;
  add_preheaders(function, analyses);
  LoopCounter counter(function, analyses, options.costs);
  bool changed = false;
  for (LoopId loop : analyses.loops().ids()) changed |= analyses.loops()[loop].is_innermost && counter.count(loop);
  if (!changed) return false;
  drop_forgotten_parameters(function);
  Rewriter(function).resolve_all();
  return true;
}

}  // namespace prism::ir
