// What the source says about a module, for the debugger. Only the parser thread adds to it, in source order.
// Where each variable is at each instruction is in the functions: see DebugRecord.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "middle/ir/ids.h"
#include "support/source_location.h"
#include "support/stable_vector.h"

namespace prism::ir {

/// A C type. No type at all is `void`.
struct DebugType {
  enum class Kind : uint8_t {
    // clang-format off
    Boolean, SignedChar, UnsignedChar, Signed, Unsigned, Float, ComplexFloat, ComplexInteger,
    Pointer, Const, Volatile, Restrict, Atomic, Typedef,
    Array, Vector, Struct, Union, Enum, Function,
    // clang-format on
  };

  /// A member of a struct or a union, an enumerator, or a function's parameter.
  struct Member {
    std::string_view name;
    DebugTypeId type;
    SourceLocation location;
    uint64_t bit_offset = 0;  ///< From the start of the struct, in the order of memory.
    uint32_t bit_width = 0;   ///< 0 unless it is a bit-field.
    int64_t value = 0;        ///< Of an enumerator.
  };

  Kind kind = Kind::Signed;
  bool is_complete = true;
  bool is_variadic = false;
  bool has_prototype = true;
  bool is_reversed = false;  ///< Whether a number's bytes are in the other order than the target's.
  std::string_view name;
  SourceLocation location;
  ScopeId scope;     ///< Where a tag or a typedef is declared; none for the file.
  DebugTypeId base;  ///< What it points to, qualifies, names, holds, is stored as or returns.
  uint64_t size = 0;
  uint64_t count = 0;         ///< Of elements.
  VariableId count_variable;  ///< The artificial variable that holds a variable-length array's count.
  std::vector<Member> members;
};

/// A function, or a block within one.
struct DebugScope {
  ScopeId parent;  ///< None for a function.
  SourceLocation location;
  std::string_view name;  ///< This and the rest are for a function.
  DebugTypeId type;
  SymbolId symbol;
  bool is_external = false;
  bool is_declared_inline = false;
  bool is_artificial = false;
  bool is_noreturn = false;
};

struct DebugVariable {
  enum class Kind : uint8_t { Local, Parameter, Static, Global };

  Kind kind = Kind::Local;
  bool is_artificial = false;
  std::string_view name;
  DebugTypeId type;
  SourceLocation location;
  ScopeId scope;    ///< None for the file. A function's parameters come in order.
  SymbolId symbol;  ///< Of a Static or a Global.
};

/// A #define or an #undef, under -g3.
struct DebugMacro {
  SourceLocation location;
  bool is_definition = true;
  std::string text;  ///< What follows the directive.
};

struct DebugInfo {
  std::vector<DebugMacro> macros;
  StableVector<DebugTypeId, DebugType> types;
  StableVector<ScopeId, DebugScope> scopes;
  StableVector<VariableId, DebugVariable> variables;
};

}  // namespace prism::ir
