#pragma once

#include "support/id.h"

namespace prism::ir {

// Ids into one function's arrays. An id never changes its meaning. Debug information takes some of them,
// so generated code may depend on the order of two ids but never on their numbers.
using ValueId = Id<struct ValueTag>;  ///< An instruction, and the value that it gives.
using BlockId = Id<struct BlockTag>;
using SlotId = Id<struct SlotTag>;
using SignatureId = Id<struct SignatureTag>;
using SwitchId = Id<struct SwitchTag>;
using AssemblyId = Id<struct AssemblyTag>;
using RecordId = Id<struct RecordTag>;
using InlineId = Id<struct InlineTag>;

// Ids into the module's debug information.
using DebugTypeId = Id<struct DebugTypeTag>;
using ScopeId = Id<struct ScopeTag>;
using VariableId = Id<struct VariableTag>;

}  // namespace prism::ir
