#pragma once

#include <string>
#include <vector>

#include "middle/ir/type.h"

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

    bool has_value() const { return !is_output || is_memory || constraint.starts_with('+'); }
  };

  std::string text;
  std::vector<Operand> operands;  ///< Outputs first.
  std::vector<std::string> clobbers;
  std::vector<std::string> labels;
  bool is_basic = false;  ///< `%` has no meaning in the text.
  bool is_volatile = false;
};

}  // namespace prism::ir
