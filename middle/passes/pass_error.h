#pragma once

#include <string_view>

#include "middle/ir/ids.h"
#include "support/check.h"

namespace prism::ir {

/// An internal error that knows where it arose. The driver looks up the function's name, which a worker may not do.
struct PassError : InternalError {
  SymbolId function;
  std::string_view pass;
};

/// Calls `work`, and blames an internal error in it on this pass.
template <class Work>
auto as_pass(std::string_view pass, SymbolId function, Work work) {
  try {
    return work();
  } catch (InternalError& error) {
    throw PassError{std::move(error), function, pass};
  }
}

}  // namespace prism::ir
