// What a function says to the debugger. None of it is visible to optimization: a record is not a use, stands beside
// the instructions and not among them, and stays where it is when they are moved or removed.
#pragma once

#include <cstdint>

#include "middle/ir/ids.h"
#include "support/source_location.h"

namespace prism::ir {

/// Where in the source an instruction or a record comes from. Without -g there is only the location.
struct Position {
  SourceLocation location;
  ScopeId scope;
  InlineId inlined_at;  ///< None in the function's own code.

  bool operator==(const Position&) const = default;
};

/// One inlined call.
struct InlineSite {
  ScopeId callee;
  Position call;
};

struct DebugRecord {
  enum class Kind : uint8_t {
    Statement,  ///< A statement begins at `position`.
    Value,      ///< From here on the variable is `value`, or unknown if there is none.
    Address,    ///< From here on the variable is in memory at `value`.
  };

  Kind kind = Kind::Statement;
  Position position;  ///< Its `inlined_at` also tells which instance of the variable is meant.
  VariableId variable;
  /// May have been replaced since, or removed: a removed pure instruction still says how to compute its value.
  ValueId value;
  uint32_t piece_offset = 0;  ///< The bytes of the variable that are meant; all where the size is 0.
  uint32_t piece_size = 0;
};

/// A variable that is in memory throughout its scope.
struct Home {
  VariableId variable;
  InlineId inlined_at;
  ValueId address;  ///< A slot's, or an aggregate parameter.
};

}  // namespace prism::ir
