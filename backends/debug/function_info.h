// What a worker found out about one function's code, kept until the unit's entries are written.
// Offsets count from the start of the function.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "assembler/operand.h"
#include "middle/ir/debug_record.h"

namespace prism::debug {

using InstanceId = Id<struct InstanceTag>;

struct CodeRange {
  uint32_t begin = 0, end = 0;
};

/// A DWARF expression in `FunctionInfo::bytes`. An empty one says nothing.
struct Expression {
  uint32_t first = 0;
  uint16_t size = 0;
  uint16_t symbol_at = 0;  ///< Where the address of `symbol` goes, if there is one.
  SymbolId symbol;
};

/// A scope of the source as it occurs in the code: in the function itself, or in one inlined call.
struct ScopeInstance {
  ir::ScopeId scope;
  ir::InlineId inlined_at;
  InstanceId parent;
  SourceLocation call;  ///< For an inlined function's outermost scope.
  std::vector<CodeRange> ranges;
};

/// Where some bytes of a variable are, for a stretch of the code.
struct Whereabouts {
  CodeRange range;
  uint32_t piece_offset = 0, piece_size = 0;  ///< The whole variable if the size is 0.
  Expression expression;
};

struct VariableInstance {
  InstanceId scope;
  ir::VariableId variable;
  Expression home;                       ///< If it is in one place throughout its scope.
  std::vector<Whereabouts> whereabouts;  ///< Otherwise. Those of one piece are in order.
};

struct CallSite {
  struct Argument {
    Expression location, value;
  };

  uint32_t return_offset = 0;
  SymbolId callee;  ///< None if the call is indirect.
  bool is_tail_call = false;
  uint32_t first_argument = 0, argument_count = 0;
};

struct FunctionInfo {
  assembler::LabelId start;
  uint32_t size = 0;
  IdVector<InstanceId, ScopeInstance> scopes;  ///< The function's own is first, and each follows its parent.
  std::vector<VariableInstance> variables;     ///< By scope, then by variable.
  std::vector<CallSite> calls;
  std::vector<CallSite::Argument> arguments;
  std::vector<uint8_t> bytes;

  std::span<const uint8_t> bytes_of(const Expression& expression) const {
    return {bytes.data() + expression.first, expression.size};
  }
};

}  // namespace prism::debug
