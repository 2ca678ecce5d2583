#include "middle/analysis/call_graph.h"

#include <algorithm>
#include <utility>

#include "middle/analysis/use_counts.h"

namespace prism::ir {

std::vector<SymbolUse> find_symbol_uses(const Function& function) {
  std::vector<SymbolUse> uses;
  for (BlockId block : function.blocks()) {
    for (ValueId value : function.instructions(block)) {
      bool is_callee = function[value].is(Opcode::Call);
      for_each_use(function, value, [&](ValueId used) {
        if (function[used].is(Opcode::SymbolAddress)) uses.push_back({function[used].symbol(), is_callee, !is_callee});
        is_callee = false;
      });
    }
  }
  std::sort(uses.begin(), uses.end(), [](const auto& left, const auto& right) { return left.symbol < right.symbol; });
  size_t count = 0;
  for (const SymbolUse& use : uses) {
    if (count == 0 || uses[count - 1].symbol != use.symbol) {
      uses[count++] = use;
    } else {
      uses[count - 1].calls += use.calls;
      uses[count - 1].others += use.others;
    }
  }
  uses.resize(count);
  return uses;
}

bool is_root(const Symbol& symbol) {
  if (symbol.is_used || symbol.constructor_priority || symbol.destructor_priority) return true;
  return (symbol.is_defined || symbol.alias_of) && !symbol.is_local() && symbol.linkage != Linkage::InlineOnly;
}

CallGraph::CallGraph(const Module& module, std::span<const Body> bodies, std::span<const SymbolId> kept)
    : nodes_(module.symbols.size()) {
  for (uint32_t index = 0; index < bodies.size(); ++index) nodes_[bodies[index].symbol].body = index;
  reach(module, bodies, kept);
  sort(bodies);
}

void CallGraph::reach(const Module& module, std::span<const Body> bodies, std::span<const SymbolId> kept) {
  std::vector<SymbolId> pending;
  const auto count = [&](const SymbolUse& use) {
    Node& node = nodes_[use.symbol];
    node.calls += use.calls;
    node.has_other_uses |= use.others != 0;
    if (!std::exchange(node.is_reached, true)) pending.push_back(use.symbol);
  };
  const auto keep = [&](SymbolId symbol) { count({symbol, 0, 1}); };
  std::for_each(kept.begin(), kept.end(), keep);
  for (SymbolId symbol : module.symbols.ids()) {
    if (is_root(module.symbols[symbol])) keep(symbol);
  }
  while (!pending.empty()) {
    const SymbolId symbol = pending.back();
    pending.pop_back();
    for_each_named_symbol(module.symbols[symbol], keep);
    if (nodes_[symbol].body == none) continue;
    for (const SymbolUse& use : bodies[nodes_[symbol].body].uses) count(use);
  }
}

// Tarjan's algorithm, which finishes each strongly connected component after all that it refers to.
void CallGraph::sort(std::span<const Body> bodies) {
  struct Vertex {
    uint32_t number = none, lowest = none;
    uint32_t next_use = 0;
  };
  std::vector<Vertex> vertices(bodies.size());
  std::vector<uint32_t> path, finished;  // `finished` holds those whose component is still open, in postorder.
  uint32_t next_number = 0;
  const auto enter = [&](uint32_t body) {
    vertices[body].number = vertices[body].lowest = next_number++;
    path.push_back(body);
  };
  const auto close_component = [&](uint32_t first_number) {
    auto first = finished.end();
    while (first != finished.begin() && vertices[first[-1]].number >= first_number) vertices[*--first].lowest = none;
    std::stable_sort(first, finished.end(),
                     [&](uint32_t left, uint32_t right) { return bodies[left].precedence < bodies[right].precedence; });
    order_.insert(order_.end(), first, finished.end());
    finished.erase(first, finished.end());
  };
  for (uint32_t start = 0; start < bodies.size(); ++start) {
    if (nodes_[bodies[start].symbol].is_reached && vertices[start].number == none) enter(start);
    while (!path.empty()) {
      const uint32_t body = path.back();
      Vertex& vertex = vertices[body];
      if (vertex.next_use == bodies[body].uses.size()) {
        path.pop_back();
        finished.push_back(body);
        if (vertex.lowest == vertex.number) close_component(vertex.number);
        continue;
      }
      const uint32_t used = nodes_[bodies[body].uses[vertex.next_use].symbol].body;
      if (used != none && vertices[used].number == none) {
        enter(used);  // This use is looked at again afterwards.
        continue;
      }
      if (used != none) vertex.lowest = std::min(vertex.lowest, vertices[used].lowest);
      ++vertex.next_use;
    }
  }
}

}  // namespace prism::ir
