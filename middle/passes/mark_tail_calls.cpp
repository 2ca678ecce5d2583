#include "middle/passes/mark_tail_calls.h"

#include <algorithm>

#include "middle/analysis/effects.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

/// Aggregates lie in the frame, whoever's copy they are.
bool has_aggregates(const Signature& signature) {
  return signature.result.is_aggregate() || std::any_of(signature.parameters.begin(), signature.parameters.end(),
                                                        [](const Passing& each) { return each.is_aggregate(); });
}

bool is_frame_private(const Function& function) {
  if (function.attributes.calls_returns_twice || function.attributes.is_naked || has_aggregates(function.signature))
    return false;
  const Effects effects(function, nullptr);
  for (SlotId slot : function.slots.ids()) {
    if (function.slots[slot].size != 0 && effects.escapes(slot)) return false;
  }
  for (BlockId block : function.blocks()) {
    for (ValueId value : function.instructions(block)) {
      const Instruction& instruction = function[value];
      if (instruction.is(Opcode::StackAllocate) || instruction.is(Opcode::FrameAddress) ||
          instruction.is(Opcode::VaStart) || instruction.is(Opcode::LandingPad))
        return false;
    }
  }
  return true;
}

ValueId before_lifetime_ends(const Function& function, ValueId terminator) {
  ValueId value = function.previous(terminator);
  while (value && function[value].is(Opcode::LifetimeEnd)) value = function.previous(value);
  return value;
}

/// What the function returns if the block's terminator, or the block that it jumps to, does nothing else.
std::optional<ValueList> returned_after(const Function& function, BlockId block) {
  ValueId terminator = function.terminator(block);
  const Edge* edge = function[terminator].is(Opcode::Jump) ? &function[block].edges[0] : nullptr;
  if (edge) terminator = function.terminator(edge->target);
  if (!function[terminator].is(Opcode::Return) || (edge && before_lifetime_ends(function, terminator)))
    return std::nullopt;
  ValueList results(function.operands(terminator).begin(), function.operands(terminator).end());
  for (size_t index = 0; edge && !results.empty() && index < edge->arguments.size(); ++index) {
    if (function[edge->target].parameters[index] == results[0]) return ValueList{edge->arguments[index]};
  }
  return results;
}

bool mark(Function& function, BlockId block) {
  const ValueId terminator = function.terminator(block), call = before_lifetime_ends(function, terminator);
  if (!call || !function[call].is(Opcode::Call) || function[call].has(flag::NoReturn | flag::ReturnsTwice))
    return false;
  const Signature& signature = function.signatures[function[call].signature()];
  const std::optional<ValueList> results = returned_after(function, block);
  if (!results || has_aggregates(signature)) return false;
  const Passing &given = signature.result, &promised = function.signature.result;
  // A result that is ignored may still have to be taken off the x87's stack.
  if (results->empty() ? is_float(given.scalar) : (*results)[0] != call) return false;
  if (!results->empty() && (given.size != promised.size || (given.size < 4 && given.is_signed != promised.is_signed)))
    return false;

  Rewriter rewriter(function);
  rewriter.position = function.position_of(terminator);
  while (function[block].last != call) rewriter.remove(function[block].last);
  function[block].edges.clear();
  rewriter.append_to(block);
  rewriter.return_values(as_span(*results));
  function[call].flags |= flag::Tail;
  return true;
}

}  // namespace

bool mark_tail_calls(Function& function, Analyses& analyses) {
  if (!is_frame_private(function)) return false;
  bool changed = false;
  for (BlockId block : function.blocks()) changed |= mark(function, block);
  if (!changed) return false;
  analyses.invalidate();
  remove_unreachable_blocks(function, analyses);
  return true;
}

}  // namespace prism::ir
