#pragma once

#include <string_view>

namespace prism::ir {

class Function;

/// Sees each function before any pass, with an empty name, and again after each pass that changed it. It is called on
/// the thread that runs the pass.
class PassObserver {
 public:
  virtual ~PassObserver() = default;
  virtual void observe(const Function& function, std::string_view pass) = 0;
};

}  // namespace prism::ir
