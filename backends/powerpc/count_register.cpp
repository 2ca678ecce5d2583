//     jump loop(%n)                                   mtctr n
//     loop(%left): ...                        =>      loop: ...
//       branch %left - 1 != 0, loop(%left - 1)          bdnz loop
#include "backends/powerpc/count_register.h"

#include <algorithm>

#include "middle/analysis/counters.h"
#include "middle/analysis/use_counts.h"
#include "middle/ir/rewriter.h"
#include "middle/passes/edits.h"

namespace prism::powerpc {
namespace {

using enum ir::Opcode;
using ir::BlockId;
using ir::ValueId;

/// The `%left - 1` that the block's branch compares with zero, if there is one.
ValueId tested_step(const ir::Function& function, BlockId block) {
  const ir::Instruction& branch = function[function.terminator(block)];
  if (!branch.is(Branch)) return {};
  const ir::Instruction& test = function[branch.operands[0]];
  if (!test.is(Compare) || test.predicate() > ir::Predicate::NotEqual || function.as_constant(test.operands[1]) != 0)
    return {};
  const ir::Instruction& step = function[test.operands[0]];
  const bool counts = step.is(Add) && step.type == function.word_type() && function.as_constant(step.operands[1]) == -1;
  return counts ? test.operands[0] : ValueId();
}

/// Such a call is made wherever the selector wants the address.
bool calls_for_thread_locals(const ir::Function& function) {
  for (ValueId value : function.values()) {
    if (!function[value].is(SymbolAddress)) continue;
    const ir::TlsModel model = function[value].symbol_facts().tls_model;
    if (model == ir::TlsModel::GlobalDynamic || model == ir::TlsModel::LocalDynamic) return true;
  }
  return false;
}

bool may_change_count(const ir::Function& function, std::span<const BlockId> blocks) {
  for (BlockId block : blocks) {
    for (ValueId value : function.instructions(block)) {
      const ir::Opcode opcode = function[value].opcode;
      if (opcode == Call || opcode == Assembly || opcode == Switch || opcode == IndirectJump || opcode == LandingPad)
        return true;
    }
  }
  return false;
}

bool convert(ir::Function& function, ir::Analyses& analyses, ir::LoopId id, const ir::UseCounts& uses) {
  const ir::Loops& loops = analyses.loops();
  const auto predecessors = analyses.flow().predecessors(loops[id].header);
  if (!loops[id].is_innermost || predecessors.size() != 2) return false;
  const ValueId entry = function.terminator(predecessors[0].block), step = tested_step(function, predecessors[1].block);
  if (!function[entry].is(Jump) || !step) return false;
  const auto counters = find_counters(function, analyses, id);
  const auto counter = std::ranges::find(counters, step, &ir::Counter::next);
  const ValueId branch = function.terminator(predecessors[1].block), test = function[branch].operands[0];
  if (counter == counters.end() || uses[counter->parameter] != 1 || uses[step] != 2 || uses[test] != 1 ||
      may_change_count(function, loops.blocks(id)))
    return false;

  ir::Rewriter rewriter(function);
  const ValueId zero = function.constant(ir::Type::I32, 0);
  rewriter.insert_before(entry);
  rewriter.add({IntrinsicAction, ir::Type::Void, 0, count_intrinsic, {counter->first, zero, zero}});
  rewriter.insert_before(branch);
  const ValueId has_more = rewriter.add({Intrinsic, ir::Type::I32, 0, count_intrinsic, {zero, zero, zero}});
  function[branch].operands[0] = has_more;
  auto& edges = function[predecessors[1].block].edges;
  if (function[test].predicate() == ir::Predicate::Equal) std::swap(edges[0], edges[1]);
  rewriter.remove(test);
  rewriter.remove(step);
  rewriter.forget_parameter(counter->parameter);
  return true;
}

}  // namespace

void use_count_register(ir::Function& function) {
  bool has_candidate = false;
  for (BlockId block : function.blocks())
    has_candidate |= function[block].loop_depth != 0 && tested_step(function, block);
  if (!has_candidate || function.attributes.calls_returns_twice || calls_for_thread_locals(function)) return;
  ir::Analyses analyses(function);
  const ir::UseCounts uses = count_uses(function);
  bool changed = false;
  for (ir::LoopId loop : analyses.loops().ids()) changed |= convert(function, analyses, loop, uses);
  if (changed) drop_forgotten_parameters(function);
}

}  // namespace prism::powerpc
