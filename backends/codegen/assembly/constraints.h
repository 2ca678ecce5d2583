// Reads the constraints of an `asm` statement, and chooses how each operand reaches the text.
#pragma once

#include <string>
#include <vector>

#include "backends/codegen/assembly/dialect.h"
#include "backends/codegen/target.h"

namespace prism::codegen {

/// What is known of an input's value before the program runs.
struct KnownValue {
  bool is_known = false;
  SymbolId symbol;
  int64_t number = 0;
};

struct Placement {
  enum class Kind : uint8_t {
    Constant,
    Register,
    Flag,      ///< An output that a condition of the flags gives. `code` is the condition.
    Matching,  ///< An input that shares the place of operand number `output`.
    Memory,
  };

  Kind kind = Kind::Register;
  std::string code;
  Type type = Type::Void;  ///< As which a register holds it.
  size_t output = 0;
  bool is_early = false;
  std::string memory_code;  ///< What it may take instead of a register, if there are too few.
};

/// What a code allows for an operand of this type, or nothing if it names no registers.
std::optional<RegisterConstraint> registers_for(const Target& target, const Dialect& dialect, std::string_view code,
                                                Type type);

/// Takes the cheapest alternative that suits all operands. `values` has one entry for each. Throws a CodeError.
std::vector<Placement> choose_placements(const Target& target, const Dialect& dialect,
                                         const ir::InlineAssembly& statement, std::span<const KnownValue> values,
                                         SourceLocation location);

}  // namespace prism::codegen
