// Which bits of a pure operation's result are undefined, and which operations overflow.
#pragma once

#include <array>

#include "middle/interpreter/value.h"
#include "middle/ir/instruction.h"

namespace prism::interpreter {

/// For an operation that `ir::evaluate` knows, other than one on each lane. `type` is that of the first operand. Bits
/// above the result's width may be set.
Uint128 undefined_bits(const ir::Instruction& instruction, ir::Type type, const std::array<Value, 3>& operands,
                       const TargetFacts& target);

/// Whether an operation that may have the flag NoSignedWrap leaves the signed numbers of `bits` bits.
[[gnu::always_inline]] inline bool overflows(ir::Opcode opcode, Uint128 left, Uint128 right, unsigned bits) {
  const auto overflows_as = [&]<class Integer>(Integer result) {
    const auto first = static_cast<Integer>(left), second = static_cast<Integer>(right);
    switch (opcode) {
      case ir::Opcode::Add: return __builtin_add_overflow(first, second, &result);
      case ir::Opcode::Subtract: return __builtin_sub_overflow(first, second, &result);
      case ir::Opcode::Multiply: return __builtin_mul_overflow(first, second, &result);
      case ir::Opcode::Negate: return __builtin_sub_overflow(0, first, &result);
      case ir::Opcode::ShiftLeft: return right < bits && static_cast<Integer>(left << right) >> right != first;
      default: return false;
    }
  };
  return bits == 32 ? overflows_as(int32_t{}) : bits == 64 ? overflows_as(int64_t{}) : overflows_as(Int128{});
}

}  // namespace prism::interpreter
