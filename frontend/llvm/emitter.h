// What every operation on LLVM's values needs in order to become IR.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <initializer_list>
#include <span>
#include <string>

#include "frontend/llvm/globals.h"
#include "frontend/llvm/literals.h"
#include "frontend/llvm/types.h"
#include "middle/ir/rewriter.h"

namespace prism::llvm {

using ir::ValueId;

/// A value of LLVM, in the parts that types.h tells of.
struct Value {
  const Type* type = nullptr;
  ir::ValueList parts;

  /// The only part of most values.
  ValueId id() const { return parts.front(); }
  /// The value of `inner` type that starts at that part.
  Value slice(const Type* inner, uint32_t first_part) const {
    return {inner, {parts.begin() + first_part, parts.begin() + first_part + inner->part_count}};
  }
  void append(const Value& inner) { parts.insert(parts.end(), inner.parts.begin(), inner.parts.end()); }
};

class Emitter : public ir::Rewriter {
 public:
  Emitter(ir::Function& function, TypeTable& types, Globals& globals)
      : Rewriter(function), types(types), globals(globals), target(function.target()) {}

  TypeTable& types;
  Globals& globals;
  const TargetFacts& target;
  uint32_t text_offset = 0;  ///< Of the instruction that is being read.
  /// A lifetime was marked for something other than a whole slot, such as a phi. Any slot may then outlive its own
  /// marks.
  bool has_doubtful_lifetime = false;

  /// A comparison of vectors in registers gives lanes of i1, and the machine's mask, which spares their users work.
  struct Mask {
    Value lanes, mask;
  };
  boost::unordered_flat_map<ValueId, Mask> masks;  ///< By the first lane.

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    fail_at(text_offset, parts...);
  }

  Value zero(const Type* type);
  /// Of an integer or a float.
  Value from_bits(const Type* type, const Bits& bits);
  Value number(const Type* type, Int128 value) { return from_bits(type, bits_of(value, type->width)); }
  Value truth(ValueId condition) { return {types.integer(1), {condition}}; }
  Value choose(ValueId condition, const Value& if_true, const Value& if_false);

  ValueId address_of(SymbolId symbol) { return function_.symbol_address(symbol, globals.module().facts_of(symbol)); }
  /// The arguments and the result are scalars that fill their IR types.
  Value call_library(const std::string& name, const Type* result, std::span<const Value> arguments, uint8_t flags = 0);
};

}  // namespace prism::llvm
