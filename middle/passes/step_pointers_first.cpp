//     jump loop(%first)                  jump loop(%first - 4)
//     loop(%p): load %p          =>      loop(%behind): %p = %behind + 4;  load %p
//       jump loop(%p + 4)                  jump loop(%p)
#include "middle/passes/step_pointers_first.h"

#include <algorithm>

#include "middle/analysis/counters.h"
#include "middle/analysis/use_counts.h"
#include "middle/ir/rewriter.h"
#include "middle/passes/edits.h"
#include "support/bits.h"

namespace prism::ir {
namespace {

/// The header's first user of the pointer, if that is an access through it.
ValueId first_access(const Function& function, BlockId header, const Counter& pointer) {
  for (ValueId value : function.instructions(header)) {
    if (value == pointer.next || std::ranges::count(function.operands(value), pointer.parameter) == 0) continue;
    const Instruction& user = function[value];
    return is_load(user.opcode) || (is_store(user.opcode) && user.operands[1] != pointer.parameter) ? value : ValueId();
  }
  return {};
}

void carry_behind(Function& function, std::span<const Predecessor> predecessors, const Counter& pointer) {
  const BlockId header = function.block_of(pointer.parameter);
  Rewriter rewriter(function);
  rewriter.insert_before(function.terminator(predecessors[0].block));
  const ValueId first = rewriter.offset(pointer.first, -pointer.step);
  const ValueId behind = rewriter.add_parameter(header, Type::Ptr);
  rewriter.insert_at_start(header);
  rewriter.position = function.position_of(function[header].first);
  const ValueId stepped = rewriter.offset(behind, pointer.step);
  edge_of(function, predecessors[0]).arguments.push_back(first);
  edge_of(function, predecessors[1]).arguments.push_back(stepped);
  rewriter.replace(pointer.parameter, stepped);
  rewriter.remove(pointer.next);
}

}  // namespace

bool step_pointers_first(Function& function, Analyses& analyses, const PipelineOptions& options) {
  constexpr unsigned step_bits = 12;
  if (options.costs.pointer_step != PointerStep::Before || !analyses.flow().has_cycles()) return false;
  const Loops& loops = analyses.loops();
  const UseCounts uses = count_uses(function);
  bool changed = false;
  for (LoopId loop : loops.ids()) {
    const auto predecessors = analyses.flow().predecessors(loops[loop].header);
    if (predecessors.size() != 2 || !function[function.terminator(predecessors[0].block)].is(Opcode::Jump)) continue;
    for (const Counter& counter : find_counters(function, analyses, loop)) {
      if (function.type_of(counter.next) != Type::Ptr || uses[counter.next] != 1 ||
          !fits_signed(counter.step, step_bits) || !first_access(function, loops[loop].header, counter))
        continue;
      carry_behind(function, predecessors, counter);
      changed = true;
    }
  }
  if (!changed) return false;
  drop_forgotten_parameters(function);
  Rewriter(function).resolve_all();
  return true;
}

}  // namespace prism::ir
