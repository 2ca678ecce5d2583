#include "middle/passes/unroll_loops.h"

#include <algorithm>

#include "middle/analysis/code_size.h"
#include "middle/passes/duplicator.h"
#include "middle/passes/edits.h"
#include "middle/passes/fold_constants.h"

namespace prism::ir {
namespace {

constexpr uint32_t most_iterations = 16;
constexpr size_t most_parameters = 16;

/// The value where the header's parameters are `constants`, of which some are none.
ValueId compute(Function& function, ValueId value, const ValueList& parameters, const ValueList& constants,
                unsigned depth) {
  if (function.is_constant(value)) return value;
  Instruction instruction = function[value];
  const auto parameter = std::find(parameters.begin(), parameters.end(), value);
  if (parameter != parameters.end()) return constants[parameter - parameters.begin()];
  if (depth == 0 || !has_trait(instruction.opcode, trait::Pure)) return {};
  for (unsigned index = 0; index < operand_count(instruction.opcode); ++index) {
    instruction.operands[index] = compute(function, instruction.operands[index], parameters, constants, depth - 1);
    if (!instruction.operands[index]) return {};
  }
  return fold_constant(function, instruction);
}

/// Runs the loop's constants until its latch leaves. Gives 0 if that is not soon.
uint32_t count_iterations(Function& function, const Edge& entry, Predecessor latch) {
  constexpr unsigned deepest = 4;
  const ValueList& parameters = function[entry.target].parameters;
  const Instruction branch = function[function.terminator(latch.block)];
  if (!branch.is(Opcode::Branch) || parameters.size() > most_parameters) return 0;
  ValueList constants;
  for (ValueId argument : entry.arguments) constants.push_back(function.is_constant(argument) ? argument : ValueId());
  for (uint32_t count = 1; count <= most_iterations; ++count) {
    const ValueId test = compute(function, branch.operands[0], parameters, constants, deepest);
    if (!test) return 0;
    if ((function[test].constant() == 0) != (latch.edge == 1)) return count;
    ValueList next;
    for (ValueId argument : edge_of(function, latch).arguments)
      next.push_back(compute(function, argument, parameters, constants, deepest));
    constants = std::move(next);
  }
  return 0;
}

bool is_small(const Function& function, std::span<const BlockId> blocks, uint32_t iterations,
              const PipelineOptions& options) {
  constexpr uint32_t counting = 3;  // The step, the comparison and the branch, which go.
  uint32_t size = 0;
  bool has_call = false;
  for (BlockId block : blocks) {
    size += code_size(function, block);
    for (ValueId value : function.instructions(block)) has_call |= function[value].is(Opcode::Call);
  }
  const uint32_t unrolled = iterations * (std::max(size, counting) - counting);
  if (has_call || options.optimizes_size()) return unrolled <= size;
  return unrolled <= (options.level == OptimizationLevel::More ? 300 : blocks.size() == 1 ? 120 : 60);
}

}  // namespace

bool unroll_loops(Function& function, Analyses& analyses, const PipelineOptions& options) {
  if (!analyses.flow().has_cycles() || function.attributes.calls_returns_twice) return false;
  add_preheaders(function, analyses);
  const Loops& loops = analyses.loops();
  Duplicator duplicator(function);
  for (LoopId loop : loops.ids()) {
    const auto predecessors = analyses.flow().predecessors(loops[loop].header);
    if (!loops[loop].is_innermost || predecessors.size() != 2) continue;
    Predecessor entry = predecessors[0];
    const Predecessor latch = predecessors[1];
    const uint32_t iterations = count_iterations(function, edge_of(function, entry), latch);
    if (iterations == 0 || loops.contains(loop, function[latch.block].edges[1 - latch.edge].target)) continue;
    const auto blocks = loops.blocks(loop);
    const auto jumps_indirectly = [&](BlockId block) {
      return function[function.terminator(block)].is(Opcode::IndirectJump);
    };
    if (!is_small(function, blocks, iterations, options) || std::any_of(blocks.begin(), blocks.end(), jumps_indirectly))
      continue;
    for (uint32_t count = 0; count < iterations; ++count) {
      const BlockId copy = duplicator.copy(blocks, entry.block);
      edge_of(function, entry).target = copy;
      entry = {duplicator.copy_of(latch.block), latch.edge};
    }
    keep_only_edge(function, entry.block, 1 - latch.edge);
  }
  return duplicator.finish(analyses);
}

}  // namespace prism::ir
