#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "middle/passes/target_costs.h"

namespace prism::ir {

class PassObserver;

enum class OptimizationLevel : uint8_t { None, Debug, Less, Default, More, Size };  // -O0 -Og -O1 -O2 -O3 -Os

struct PipelineOptions {
  OptimizationLevel level = OptimizationLevel::None;
  TargetCosts costs;
  bool inlines = true;  ///< Without it, only `always_inline` functions are inlined.
  bool makes_tail_calls = true;
  bool makes_tables = true;   ///< Of the constants that a switch picks from.
  bool keeps_faults = false;  ///< At -O0, no constant is folded: the interpreter is to see those that overflow.
  bool verifies = false;
  std::string print_after;          ///< The name of a pass, or "all".
  std::string stop_after;           ///< No pass runs on a function after this one has.
  std::vector<std::string> passes;  ///< If there are any, these run instead of the level's. For file tests.
  PassObserver* observer = nullptr;

  bool optimizes_size() const { return level == OptimizationLevel::Size; }
};

}  // namespace prism::ir
