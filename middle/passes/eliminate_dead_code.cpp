// Marks what has side effects, then what that uses; a parameter uses its arguments. So a cycle of values that only feed
// each other, such as an unused counter, is dead too.
#include "middle/passes/eliminate_dead_code.h"

#include "middle/analysis/effects.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

constexpr uint32_t live = UINT32_MAX;

/// Holds `live`, or else a parameter's index.
using Marks = IdVector<ValueId, uint32_t>;

Marks mark(const Function& function, const ControlFlow& flow) {
  Marks marks(function.value_count(), 0);
  SmallVector<std::pair<ValueId, uint32_t>, 64> pending;
  const auto use = [&](ValueId value) {
    if (marks[value] != live) pending.emplace_back(value, std::exchange(marks[value], live));
  };
  for (BlockId block : function.blocks()) {
    uint32_t index = 0;
    for (ValueId parameter : function[block].parameters) marks[parameter] = block == function.entry() ? live : index++;
  }
  for (BlockId block : function.blocks()) {
    for (ValueId root : function.instructions(block)) {
      if (marks[root] == live || !has_side_effects(function, root)) continue;
      for (use(root); !pending.empty();) {
        const auto [value, index] = pending.back();
        pending.pop_back();
        for (ValueId operand : function.operands(value)) use(operand);
        if (!function[value].is(Opcode::Parameter)) continue;
        for (const Predecessor& predecessor : flow.predecessors(function.block_of(value))) {
          use(edge_of(function, predecessor).arguments[index]);
        }
      }
    }
  }
  return marks;
}

}  // namespace

bool eliminate_dead_code(Function& function, Analyses& analyses) {
  bool changed = remove_unreachable_blocks(function, analyses);
  const Marks marks = mark(function, analyses.flow());
  Rewriter rewriter(function);
  bool has_dead_parameters = false;
  for (BlockId block : function.blocks()) {
    for (ValueId parameter : function[block].parameters) {
      if (marks[parameter] == live) continue;
      rewriter.forget_parameter(parameter);
      has_dead_parameters = true;
    }
    for (ValueId value : function.instructions(block)) {
      if (marks[value] == live) continue;
      rewriter.remove(value);
      changed = true;
    }
  }
  if (has_dead_parameters) drop_forgotten_parameters(function);
  return changed || has_dead_parameters;
}

}  // namespace prism::ir
