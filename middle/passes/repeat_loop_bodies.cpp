//     jump loop                          %rounds = (%count - 1) / 4;  branch %rounds != 0, fast(%rounds), loop
//     loop: BODY; test        =>         fast(%left): BODY; BODY; BODY; BODY;  branch %left - 1 != 0, fast, loop
//                                        loop: BODY; test
//
// The old loop always runs the last iteration, so all that the code after it uses is still computed in one place.
#include "middle/passes/repeat_loop_bodies.h"

#include "middle/analysis/code_size.h"
#include "middle/analysis/counted_loops.h"
#include "middle/passes/cloner.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

using enum Opcode;

constexpr int log_of_copies = 2;
constexpr uint32_t largest_body = 14;
constexpr int64_t fewest_known_iterations = 32;

/// Without knowing that it runs long, only -O3 spends the space.
bool is_worth_it(const Function& function, const CountedLoop& loop, const PipelineOptions& options) {
  const auto first = function.as_constant(loop.counter.first), limit = function.as_constant(loop.limit);
  if (!first || !limit) return options.level == OptimizationLevel::More;
  return (Int128{*limit} - *first) / loop.counter.step >= fewest_known_iterations;
}

void repeat(Function& function, Cloner& cloner, BlockId preheader, const CountedLoop& loop) {
  const BlockId body = loop.latch.block;
  const Edge entry = function[preheader].edges[0];
  BlockId first, last = preheader;
  for (int count = 0; count < 1 << log_of_copies; ++count) {
    const BlockId copy = cloner.clone({&body, 1}, last);
    if (first) function[last].edges[0].target = copy;
    keep_only_edge(function, copy, loop.latch.edge);
    if (!first) first = copy;
    last = copy;
  }

  Rewriter rewriter(function);
  const ValueId left = rewriter.add_parameter(first, function.word_type());
  const auto choose = [&](BlockId block, ValueId rounds, Edge onward) {
    Edge again{first, onward.arguments};
    again.arguments.push_back(rounds);
    const ValueId has_more = rewriter.compare(Predicate::NotEqual, rounds, rewriter.word(0));
    rewriter.remove(function.terminator(block));
    rewriter.append_to(block);
    rewriter.branch(has_more, std::move(again), std::move(onward));
  };
  rewriter.insert_before(function.terminator(last));
  choose(last, rewriter.binary(Add, left, -1), function[last].edges[0]);
  rewriter.insert_before(function.terminator(preheader));
  const ValueId before_last = rewriter.binary(Add, loop.build_count(rewriter), -1);
  choose(preheader, rewriter.binary(ShiftRightUnsigned, before_last, log_of_copies), entry);
}

}  // namespace

bool repeat_loop_bodies(Function& function, Analyses& analyses, const PipelineOptions& options) {
  if (!analyses.flow().has_cycles() || function.attributes.calls_returns_twice || function.attributes.is_cold)
    return false;
  add_preheaders(function, analyses);
  const Loops& loops = analyses.loops();
  SmallVector<std::pair<BlockId, CountedLoop>, 4> chosen;
  for (LoopId id : loops.ids()) {
    if (!is_straight_loop(function, loops[id]) || code_size(function, loops[id].header, largest_body) > largest_body)
      continue;
    const auto counters = find_counters(function, analyses, id);
    const std::optional<CountedLoop> counted = find_count(function, analyses, id, as_span(counters));
    if (counted && is_worth_it(function, *counted, options)) chosen.emplace_back(preheader_of(analyses, id), *counted);
  }
  if (chosen.empty()) return false;
  Cloner cloner(function, function);
  for (const auto& [preheader, counted] : chosen) repeat(function, cloner, preheader, counted);
  analyses.invalidate();
  return true;
}

}  // namespace prism::ir
