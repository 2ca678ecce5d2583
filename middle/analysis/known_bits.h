// Which bits of an i32 or an i64 are surely 0, and how many surely equal its sign.
#pragma once

#include "middle/analysis/conditions.h"
#include "middle/analysis/control_flow.h"

namespace prism::ir {

struct Bits {
  uint64_t possible = ~uint64_t{0};  ///< Those that may be 1.
  uint8_t width = 64;                ///< The value is the sign extension of this many low bits.
};

/// Learns of values one by one, definitions before uses. Of any other value it knows nothing.
class KnownBits {
 public:
  explicit KnownBits(const Function& function) : function_(function), bits_(function.value_count()) {}

  void learn(ValueId instruction);
  void learn_parameters(BlockId block, std::span<const Predecessor> predecessors);

  Bits of(ValueId value) const;
  bool is_boolean(ValueId value) const { return of(value).possible <= 1; }
  bool is_non_negative(ValueId value) const;
  Range range_of(ValueId value) const;

 private:
  bool is_tracked(ValueId value) const {
    return function_.type_of(value) == Type::I32 || function_.type_of(value) == Type::I64;
  }
  void set(ValueId value, Bits bits);
  Bits compute(ValueId value) const;
  Bits compute_shift(const Instruction& instruction, unsigned size) const;
  Bits compute_argument(ValueId parameter, ValueId argument) const;

  const Function& function_;
  IdVector<ValueId, Bits> bits_;
};

}  // namespace prism::ir
