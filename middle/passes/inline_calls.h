#pragma once

#include <functional>

#include "middle/analysis/summary.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// A function's place in the call graph.
struct Neighbours {
  /// None for a callee that must not be relied on, or that is not sure to be finished.
  std::function<const Summary*(SymbolId)> summary_of;
  const IdVector<SymbolId, bool>* never_returning = nullptr;  ///< Known of all callees, finished or not.
  uint32_t only_calls = 0;                                    ///< Of the function itself.
  uint32_t inline_depth = 0;                                  ///< Rises as calls are inlined.
  bool has_inlined_indirect_call = false;
};

/// Whether any call could be worth inlining, so that the body must be kept for the callers.
bool may_be_inlined(const Summary& callee);

/// Inlines the direct calls that are worth it, and gives the others the flags that their callees' summaries allow.
bool inline_calls(Function& function, Analyses& analyses, const PipelineOptions& options, Neighbours& neighbours);

}  // namespace prism::ir
