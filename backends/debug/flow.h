// Two forward problems over finished machine code, solved together: which values each register and slot holds, and
// which value each variable has. A value stays in its place until that is overwritten, not until its last use, and a
// join keeps only what all its predecessors agree on.
#pragma once

#include <vector>

#include "backends/debug/events.h"

namespace prism::debug {

/// What is known at one point of the code.
class State {
 public:
  State(const codegen::MachineFunction& function, const Events& events) : function_(function), events_(events) {}

  Holdings holdings;
  std::vector<Binding> bindings;  ///< Sorted.

  /// Returns whether any holding ended.
  bool apply(const Event& event);

 private:
  void bind(const Binding& binding);
  bool overwrite(Place place);
  bool hold(ir::ValueId value, Place place);
  bool copy(const Event& event);

  const codegen::MachineFunction& function_;
  const Events& events_;
};

struct EntryState {
  bool is_reached = false;
  std::vector<Holding> holdings;
  std::vector<Binding> bindings;
};

/// What is known on entry to each block.
IdVector<codegen::MachineBlockId, EntryState> solve_flow(const CodeMap& code, const Scopes& scopes,
                                                         const Events& events, const FunctionInfo& info);

}  // namespace prism::debug
