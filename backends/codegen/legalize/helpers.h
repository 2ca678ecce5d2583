// The library functions that stand in for operations which a target lacks.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "backends/codegen/legalize/legality.h"
#include "middle/ir/module.h"

namespace prism::codegen {

/// Names one helper by the operation that it performs.
struct HelperKey {
  ir::Opcode opcode = ir::Opcode::Undefined;
  ir::Type type = ir::Type::Void;  ///< Of the operands.
  uint8_t variant = 0;             ///< A conversion's result type, a Predicate, or an atomic operation's size.

  friend auto operator<=>(const HelperKey&, const HelperKey&) = default;
};

class Helpers {
 public:
  /// Declares them all in the module, since only the parser's thread may add symbols: call it there, before parsing.
  /// Those that no code refers to leave no trace in the object.
  Helpers(ir::Module& module, const Legality& legality);

  SymbolId find(HelperKey key) const;

 private:
  std::vector<std::pair<HelperKey, SymbolId>> symbols_;  ///< Sorted.
};

}  // namespace prism::codegen
