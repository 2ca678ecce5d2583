// LLVM's intrinsic functions.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "frontend/llvm/emitter.h"

namespace prism::llvm {

struct IntrinsicCall {
  std::string_view name;  ///< Without `llvm.`, and with the types that end it.
  const Prototype& prototype;
  std::span<const Value> arguments;

  const Type* result() const { return prototype.result.type; }
  /// Whether it is this one, whatever types follow.
  bool is(std::string_view stem) const {
    return name.starts_with(stem) && (name.size() == stem.size() || name[stem.size()] == '.');
  }
};

/// Fails for one that is not supported. The value's type is `void` for one that gives nothing.
Value expand_intrinsic(Emitter& emitter, const IntrinsicCall& call);

// The families. Each gives nothing for a name that is not its own.

std::optional<Value> expand_integer_intrinsic(Emitter& emitter, const IntrinsicCall& call);
std::optional<Value> expand_float_intrinsic(Emitter& emitter, const IntrinsicCall& call);
std::optional<Value> expand_vector_intrinsic(Emitter& emitter, const IntrinsicCall& call);

/// Checks the types of the result and then the arguments, or of their lanes, against one letter each:
///
///     v void    p a pointer    i an integer    n a constant integer    f a float    ? anything
///     I, F  an integer or a float, of one type wherever the letter stands    * any further arguments
void check_types(const Emitter& emitter, const IntrinsicCall& call, std::string_view letters, bool has_lanes = false);

/// The row of the table that the call names, or null.
template <class Row, size_t Count>
const Row* find_intrinsic(const Row (&table)[Count], const IntrinsicCall& call) {
  for (const Row& row : table) {
    if (call.is(row.name.text())) return &row;
  }
  return nullptr;
}

}  // namespace prism::llvm
