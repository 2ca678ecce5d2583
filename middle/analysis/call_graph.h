// Who refers to whom in a module: which functions may be needed at all, and in what order to optimize them.
#pragma once

#include <span>
#include <vector>

#include "middle/ir/function.h"
#include "middle/ir/module.h"

namespace prism::ir {

struct SymbolUse {
  SymbolId symbol;
  uint32_t calls = 0;
  uint32_t others = 0;
};

/// What the function's instructions name, by symbol.
std::vector<SymbolUse> find_symbol_uses(const Function& function);

/// Whether the symbol is emitted even if nothing refers to it.
bool is_root(const Symbol& symbol);

/// Calls `visit` with each symbol that an object's initializer or an alias names.
template <class Visitor>
void for_each_named_symbol(const Symbol& symbol, Visitor visit) {
  if (symbol.alias_of) visit(symbol.alias_of);
  for (const Initializer::Reference& reference : symbol.initializer.references) {
    visit(reference.symbol);
    if (reference.subtracted) visit(reference.subtracted);
  }
}

class CallGraph {
 public:
  struct Body {
    SymbolId symbol;
    std::span<const SymbolUse> uses;
    uint8_t precedence = 0;  ///< Within a cycle, the bodies with the lowest come first.
  };

  /// `bodies` are in source order. `kept` are roots besides those that the symbols themselves say.
  CallGraph(const Module& module, std::span<const Body> bodies, std::span<const SymbolId> kept);

  /// The bodies that a root reaches, by their index: callees before callers, except within cycles.
  std::span<const uint32_t> order() const { return order_; }
  /// How often reachable code calls the symbol, if nothing uses it in any other way and it is no root; else 0.
  uint32_t only_calls(SymbolId symbol) const { return nodes_[symbol].has_other_uses ? 0 : nodes_[symbol].calls; }

 private:
  static constexpr uint32_t none = UINT32_MAX;

  struct Node {
    uint32_t body = none;
    uint32_t calls = 0;
    bool has_other_uses = false;
    bool is_reached = false;
  };

  void reach(const Module& module, std::span<const Body> bodies, std::span<const SymbolId> kept);
  void sort(std::span<const Body> bodies);

  IdVector<SymbolId, Node> nodes_;
  std::vector<uint32_t> order_;
};

}  // namespace prism::ir
