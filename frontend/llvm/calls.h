// Both sides of a call: `call`, `callbr` and `va_arg`, and a function's own parameters and `ret`.
#pragma once

#include <vector>

#include "frontend/llvm/body.h"
#include "frontend/llvm/conventions.h"
#include "frontend/llvm/flow.h"

namespace prism::llvm {

/// The function that is being read, as its callers see it.
class Callee {
 public:
  /// Gives the function its signature, and defines its parameters.
  explicit Callee(Body& body);

  /// The lexer stands after `ret`.
  void read_return();

 private:
  Body& body_;
  CallPlan plan_;
  ValueId result_address_;
};

/// The lexer stands after `call`, or after `callbr` if there is a `flow`.
Value read_call(Body& body, Flow* flow);

/// The lexer stands after `va_arg`.
Value read_variable_argument(Body& body);

}  // namespace prism::llvm
