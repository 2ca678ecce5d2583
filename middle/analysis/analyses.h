// The analyses of one function's control flow, each computed when it is first asked for.
#pragma once

#include <optional>

#include "middle/analysis/control_flow.h"
#include "middle/analysis/dominators.h"
#include "middle/analysis/loops.h"

namespace prism::ir {

class Analyses {
 public:
  explicit Analyses(const Function& function) : function_(function) {}

  const ControlFlow& flow() { return flow_ ? *flow_ : flow_.emplace(function_); }
  const Dominators& dominators() { return dominators_ ? *dominators_ : dominators_.emplace(function_, flow()); }
  const Loops& loops() { return loops_ ? *loops_ : loops_.emplace(function_, flow(), dominators()); }

  /// Whoever adds, removes or redirects an edge calls this.
  void invalidate() {
    flow_.reset();
    dominators_.reset();
    loops_.reset();
  }

 private:
  const Function& function_;
  std::optional<ControlFlow> flow_;
  std::optional<Dominators> dominators_;
  std::optional<Loops> loops_;
};

}  // namespace prism::ir
