// The way into the loop is led to a copy of the header. Only the back edges still reach the original, which is thereby
// the loop's last block.
#include "middle/passes/rotate_loops.h"

#include "middle/analysis/code_size.h"
#include "middle/passes/duplicator.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

bool leaves_loop(const Function& function, const Loops& loops, LoopId loop, BlockId block) {
  const auto& edges = function[block].edges;
  return function[function.terminator(block)].is(Opcode::Branch) &&
         !(loops.contains(loop, edges[0].target) && loops.contains(loop, edges[1].target));
}

bool is_worth_rotating(const Function& function, Analyses& analyses, LoopId loop, uint32_t largest_header) {
  const Loops& loops = analyses.loops();
  const BlockId header = loops[loop].header;
  if (!leaves_loop(function, loops, loop, header) || code_size(function, header, largest_header) > largest_header)
    return false;
  bool has_plain_latch = false;
  for (const Predecessor& from : analyses.flow().predecessors(header)) {
    has_plain_latch |= loops.contains(loop, from.block) && !leaves_loop(function, loops, loop, from.block);
  }
  return has_plain_latch;
}

}  // namespace

bool rotate_loops(Function& function, Analyses& analyses, const PipelineOptions& options) {
  if (!analyses.flow().has_cycles() || function.attributes.calls_returns_twice) return false;
  const bool changed = add_preheaders(function, analyses);
  SmallVector<LoopId, 8> chosen;
  for (LoopId loop : analyses.loops().ids()) {
    if (is_worth_rotating(function, analyses, loop, options.optimizes_size() ? 0 : 20)) chosen.push_back(loop);
  }
  Duplicator duplicator(function);
  for (LoopId loop : chosen) {
    const BlockId preheader = preheader_of(analyses, loop);
    const BlockId guard = duplicator.copy({&analyses.loops()[loop].header, 1}, preheader);
    function[preheader].edges[0].target = guard;
  }
  return duplicator.finish(analyses) || changed;
}

}  // namespace prism::ir
