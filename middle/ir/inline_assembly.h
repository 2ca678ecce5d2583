#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "middle/ir/type.h"
#include "support/id.h"

namespace prism::ir {

/// An `asm` statement. The instruction has one value for each operand but the register outputs that are only written.
/// Result number N is what operand N holds afterwards.
struct InlineAssembly {
  struct Operand {
    std::string name;
    std::string constraint;      ///< As written, with its `=`, `+` and `&`.
    std::string fixed_register;  ///< The name in a register variable's `asm("...")`.
    Type type = Type::Void;
    uint32_t size = 0;  ///< Of the C type.
    bool is_output = false;
    bool is_memory = false;  ///< The value is the operand's address, and there is no Result.

    // The back end sets these when it has chosen among the constraint's codes.
    bool is_constant = false;   ///< It has no value: it is `number`, plus the address of `symbol` if there is one.
    bool is_high_half = false;  ///< Of the operand before it. The text's numbers do not count it.
    SymbolId symbol;
    int64_t number = 0;

    bool has_value() const { return !is_constant && (!is_output || is_memory || constraint.starts_with('+')); }
  };

  std::string text;
  std::vector<Operand> operands;  ///< Outputs first.
  std::vector<std::string> clobbers;
  std::vector<std::string> labels;
  bool is_basic = false;  ///< `%` has no meaning in the text.
  bool is_volatile = false;
};

}  // namespace prism::ir
