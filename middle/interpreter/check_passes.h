// Interprets a program again after each pass that changed one of its functions, to find the first that changes what it
// does. A pass must keep a function's meaning whatever state the other functions are in, so the program of each run
// has every function as the passes so far have left it.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "middle/interpreter/interpreter.h"
#include "middle/ir/function.h"
#include "middle/passes/pass_observer.h"

namespace prism::interpreter {

/// Keeps a copy of each state of one unit's functions, in the order in which they arose.
class PassHistory : public ir::PassObserver {
 public:
  struct State {
    std::unique_ptr<ir::Function> function;
    std::string_view pass;  ///< Empty before the first.
  };

  void observe(const ir::Function& function, std::string_view pass) override;
  const std::vector<State>& states() const { return states_; }

 private:
  std::mutex mutex_;
  std::vector<State> states_;
};

/// There is a history for each unit, which gives its functions. What the program writes before any pass has run goes
/// to the standard streams of `options`. The outcome is that run's, unless a pass changes it.
Outcome check_passes(std::span<const Unit> units, std::span<const PassHistory> histories, const Options& options);

}  // namespace prism::interpreter
