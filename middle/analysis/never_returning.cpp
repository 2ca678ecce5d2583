#include "middle/analysis/never_returning.h"

#include <algorithm>

namespace prism::ir {
namespace {

/// Assembly may leave the function by itself, and another definition may be the one that runs.
bool can_be_trusted(const Module& module, const Function& function) {
  return function.assemblies.empty() && !function.attributes.is_naked && module.has_final_definition(function.symbol) &&
         module.symbols[function.symbol].linkage != Linkage::InlineOnly;
}

}  // namespace

Returning find_returning(const Function& function) {
  Returning returning{&function};
  BlockId last;
  for (BlockId block : function.blocks()) {
    if (function[function.terminator(block)].is(Opcode::Return) && std::exchange(last, block)) return returning;
  }
  returning.has_return = bool(last);
  for (ValueId value = last ? function[last].first : ValueId(); value; value = function.next(value)) {
    if (!function[value].is(Opcode::Call)) continue;
    const Instruction& callee = function[function.operands(value)[0]];
    if (callee.is(Opcode::SymbolAddress) && callee.symbol_offset() == 0)
      returning.last_callees.push_back(callee.symbol());
  }
  return returning;
}

IdVector<SymbolId, bool> find_never_returning(const Module& module, std::span<const Returning> functions) {
  IdVector<SymbolId, bool> never_returns(module.symbols.size(), false);
  std::vector<SymbolId> pending;
  const auto conclude = [&](const Function& function) {
    if (never_returns[function.symbol] || !can_be_trusted(module, function)) return;
    never_returns[function.symbol] = true;
    pending.push_back(function.symbol);
  };
  for (const Returning& each : functions) {
    if (!each.has_return) conclude(*each.function);
  }
  if (pending.empty()) return never_returns;

  using Call = std::pair<SymbolId, const Function*>;
  std::vector<Call> calls;
  for (const Returning& each : functions) {
    for (SymbolId callee : each.last_callees) calls.emplace_back(callee, each.function);
  }
  std::ranges::sort(calls, {}, &Call::first);
  while (!pending.empty()) {
    const SymbolId callee = pending.back();
    pending.pop_back();
    for (const Call& call : std::ranges::equal_range(calls, callee, {}, &Call::first)) conclude(*call.second);
  }
  return never_returns;
}

}  // namespace prism::ir
