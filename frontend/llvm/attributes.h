// The attributes of parameters, results and functions. Most only inform LLVM's optimizer, and are skipped; those that
// change what the code does are kept or refused.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "frontend/llvm/lexer.h"
#include "frontend/llvm/types.h"

namespace prism::llvm {

/// A parameter, an argument or a result, with what says how it crosses a call.
struct Parameter {
  enum Flag : uint8_t { SignExtended = 1, ZeroExtended = 2, InRegister = 4, ByValue = 8, ResultAddress = 16 };

  const Type* type = nullptr;
  const Type* pointee = nullptr;  ///< Of `byval`, `sret` or `elementtype`.
  uint32_t alignment = 0;         ///< Of what it points to, if that is stated.
  uint32_t stack_alignment = 0;   ///< `alignstack`
  uint8_t flags = 0;

  bool has(Flag flag) const { return flags & flag; }
};

/// Adds the attributes at the lexer to the parameter.
void read_parameter_attributes(Lexer& lexer, TypeTable& types, Parameter& parameter);

struct CallingConvention {
  Convention convention = Convention::Usual;
  FloatPassing float_passing = FloatPassing::Usual;
};

CallingConvention read_calling_convention(Lexer& lexer);

struct FunctionAttributes {
  enum Flag : uint16_t {
    NoReturn = 1 << 0,
    ReturnsTwice = 1 << 1,
    Cold = 1 << 2,
    NoWrites = 1 << 3,
    NoReads = 1 << 4,
    WillReturn = 1 << 5,
    AlwaysInline = 1 << 6,
    NeverInline = 1 << 7,
    InlineHint = 1 << 8,
    Naked = 1 << 9,
    ProtectsStack = 1 << 10,
    SoftFloat = 1 << 11,
    LongCall = 1 << 12,
    ShortCall = 1 << 13,
    NullIsAddress = 1 << 14,
  };

  uint16_t flags = 0;
  std::optional<std::string_view> interrupt_kind;
  std::string_view call_error, call_warning;

  bool has(Flag flag) const { return flags & flag; }
  void merge(const FunctionAttributes& other);
};

class AttributeGroups {
 public:
  /// The lexer stands after the word `attributes`.
  void define(Lexer& lexer);
  /// Adds the attributes and the references to groups that are at the lexer.
  void read(Lexer& lexer, FunctionAttributes& attributes) const;

 private:
  std::map<std::string_view, FunctionAttributes> groups_;
};

}  // namespace prism::llvm
