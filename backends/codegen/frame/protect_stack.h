// The stack protector.
#pragma once

#include "backends/codegen/target.h"
#include "middle/ir/builder.h"

namespace prism::codegen {

class StackProtection {
 public:
  /// Declares the C library's guard and handler in the module, so it runs before the parser does.
  StackProtection(ir::Module& module, const Target& target);

  /// Gives the function a guard, if the options and its variables call for one. Runs before the ABI is expanded.
  void apply(ir::Function& function) const;

 private:
  bool is_wanted(const ir::Function& function) const;
  ValueId load_guard(ir::Builder& builder) const;

  const Target& target_;
  SymbolId guard_, handler_;
  ir::SymbolFacts guard_facts_, handler_facts_;
};

}  // namespace prism::codegen
