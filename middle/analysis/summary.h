// What callers need to know of a function whose middle stage is over.
#pragma once

#include <vector>

#include "middle/analysis/analyses.h"

namespace prism::ir {

struct Summary {
  const Function* body = nullptr;  ///< None if it is never inlined.
  std::vector<BlockId> blocks;     ///< Of the body, in reverse postorder.
  uint32_t size = 0;
  uint64_t frame_size = 0;
  uint32_t inline_depth = 0;  ///< How many levels of calls were inlined into it.
  uint32_t only_calls = 0;    ///< As the call graph counts them.
  bool allocates_stack = false;
  bool calls_indirectly = false;
  bool inlines_only_if_told = false;     ///< It would then behave differently, or keep memory for longer.
  std::vector<uint16_t> constant_gains;  ///< The size that goes if the entry parameter is a constant.
  uint8_t call_flags = 0;                ///< NoReturn, NoWrites and NoReads, as far as they hold.
};

Summary summarize(const Function& function, Analyses& analyses);

/// The bytes of the local slots.
uint64_t frame_size(const Function& function);

}  // namespace prism::ir
