// A rotated loop tests at its end. `do ... while (++i != n)` runs n - i times in wrapping arithmetic, whatever the two
// are. With `<`, that holds only where a branch on the way in has said that i < n; with `<=` or a longer step, only if
// the counter cannot wrap round besides.
#include "middle/analysis/counted_loops.h"

#include <bit>

#include "middle/analysis/conditions.h"
#include "middle/analysis/effects.h"
#include "middle/ir/evaluate.h"
#include "support/bits.h"

namespace prism::ir {
namespace {

using enum Opcode;

constexpr int64_t longest_step = 1 << 16;

bool is_upper_bound(Predicate predicate) {
  using enum Predicate;
  return predicate == Less || predicate == LessEqual || predicate == Below || predicate == BelowEqual;
}

bool is_strict(Predicate predicate) { return !evaluate_comparison(predicate, 0, 0, 32); }

/// A value whose low half is that of `wide`: an i32 if there is one.
ValueId low_half_of(Function& function, ValueId wide) {
  const Instruction source = function[wide];
  if (source.is(Constant)) return function.constant(Type::I32, source.constant());
  return source.is(SignExtend) || source.is(ZeroExtend) ? source.operands[0] : wide;
}

/// Whether the branches on the way to the header say that the condition holds. If its left operand is wider than its
/// right one, the low half is meant.
bool holds_on_entry(Function& function, Analyses& analyses, BlockId header, Condition question) {
  constexpr unsigned most_dominators = 12;
  const auto left = function.as_constant(question.left), right = function.as_constant(question.right);
  const Type type = function.type_of(question.right);
  if (left && right) return evaluate_comparison(question.predicate, *left, *right, function.bits_of(type));
  if (left) question = {swapped(question.predicate), question.right, question.left};

  BlockId block = analyses.dominators().parent(header);
  for (unsigned count = 0; block && count < most_dominators; ++count, block = analyses.dominators().parent(block)) {
    const auto predecessors = analyses.flow().predecessors(block);
    if (predecessors.size() != 1) continue;
    const std::optional<Condition> fact = condition_on_edge(function, predecessors[0].block, predecessors[0].edge);
    if (!fact || function.type_of(fact->left) != type) continue;
    for (ValueId operand : {fact->left, fact->right}) {
      if (function[operand].is(Truncate) && function[operand].operands[0] == question.left) question.left = operand;
    }
    if (const auto answer = implication(function, *fact, question)) return *answer;
  }
  return false;
}

/// Whether a step from a value that passed the test stays within the type.
bool never_wraps(const Function& function, const CountedLoop& loop, Predicate predicate) {
  const int64_t step = loop.counter.step;
  if (is_strict(predicate) && std::abs(step) == 1) return true;
  const Instruction& tested = function[loop.tested];
  if (tested.type == Type::Ptr) return is_unsigned(predicate);
  if (is_signed(predicate) && tested.has(flag::NoSignedWrap) && function[loop.counter.next].has(flag::NoSignedWrap))
    return true;
  const std::optional<int64_t> limit = function.as_constant(loop.limit);
  return limit &&
         evaluate_comparison(predicate, *limit, static_cast<uint64_t>(*limit) + step, function.bits_of(tested.type));
}

std::optional<CountedLoop> count_by(Function& function, Analyses& analyses, const Loop& loop, Predicate predicate,
                                    CountedLoop counted) {
  const Counter& counter = counted.counter;
  const bool is_halved = function[counted.tested].is(Truncate);
  const ValueId whole = is_halved ? function[counted.tested].operands[0] : counted.tested;
  if (whole != counter.next && whole != counter.parameter) return std::nullopt;
  if (counter.step < -longest_step || counter.step > longest_step ||
      !std::has_single_bit(static_cast<uint64_t>(std::abs(counter.step))) ||
      function.size_of(function.type_of(whole)) > function.target().pointer_size)
    return std::nullopt;

  if (predicate == Predicate::NotEqual) {
    counted.stops_short = whole == counter.next;
    // A pointer that missed its limit would leave its object, if nothing else ends the loop.
    const bool meets_limit =
        std::abs(counter.step) == 1 || (function.type_of(whole) == Type::Ptr && is_straight_loop(function, loop));
    return meets_limit ? std::optional(counted) : std::nullopt;
  }
  if (predicate == Predicate::Equal || whole != counter.next || is_upper_bound(predicate) != (counter.step > 0))
    return std::nullopt;
  const ValueId first = is_halved ? low_half_of(function, counter.first) : counter.first;
  if (!never_wraps(function, counted, predicate) ||
      !holds_on_entry(function, analyses, loop.header, {predicate, first, counted.limit}))
    return std::nullopt;
  counted.stops_short = counted.starts_apart = is_strict(predicate);
  return counted;
}

}  // namespace

ValueId CountedLoop::build_count(Builder& builder) const {
  const Function& function = builder.function();
  const Type word = function.word_type();
  const auto as_integer = [&](ValueId value) {
    return function.type_of(value) == Type::Ptr ? builder.convert(PointerToInteger, word, value) : value;
  };
  const ValueId to = as_integer(limit);
  const ValueId from = builder.resize(as_integer(counter.first), function.type_of(to), false);
  ValueId distance = counter.step > 0 ? builder.binary(Subtract, to, from) : builder.binary(Subtract, from, to);
  const int shift = std::countr_zero(static_cast<uint64_t>(counter.step));
  if (starts_apart && shift == 0) return builder.resize(distance, word, false);
  if (stops_short) distance = builder.binary(Add, distance, -1);
  return builder.binary(Add, builder.resize(builder.binary(ShiftRightUnsigned, distance, shift), word, false), 1);
}

std::optional<CountedLoop> find_count(Function& function, Analyses& analyses, LoopId loop,
                                      std::span<const Counter> counters) {
  const Loops& loops = analyses.loops();
  const auto predecessors = analyses.flow().predecessors(loops[loop].header);
  if (predecessors.size() != 2) return std::nullopt;
  const Predecessor latch = predecessors[1];
  const Instruction branch = function[function.terminator(latch.block)];
  if (!branch.is(Branch) || !function[branch.operands[0]].is(Compare) ||
      loops.contains(loop, function[latch.block].edges[1 - latch.edge].target))
    return std::nullopt;

  Condition stays = condition_of(function, branch.operands[0]);
  if (latch.edge == 1) stays = stays.inverted();
  const auto varies = [&](ValueId value) {
    return function.block_of(value) && loops.contains(loop, function.block_of(value));
  };
  if (varies(stays.right)) stays = {swapped(stays.predicate), stays.right, stays.left};
  if (varies(stays.right)) return std::nullopt;
  for (const Counter& counter : counters) {
    const CountedLoop candidate{latch, counter, branch.operands[0], stays.left, stays.right};
    if (auto counted = count_by(function, analyses, loops[loop], stays.predicate, candidate)) return counted;
  }
  return std::nullopt;
}

bool is_straight_loop(const Function& function, const Loop& loop) {
  if (loop.size != 1) return false;
  for (ValueId value : function.instructions(loop.header)) {
    if (has_trait(function[value].opcode, trait::Ordered) || is_volatile(function[value])) return false;
  }
  return true;
}

}  // namespace prism::ir
