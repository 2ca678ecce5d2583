// What each pure operation computes. Constant folding and the interpreter share it.
#pragma once

#include <array>
#include <optional>

#include "middle/ir/instruction.h"
#include "support/bits.h"

namespace prism::ir {

/// Values are bit patterns, extended with zeros. `operand_type` is that of the first operand.
/// Gives nothing where the result is undefined, where the opcode is not a function of its operands' bits, and for the
/// square root of a type wider than f64.
std::optional<Uint128> evaluate(const Instruction& instruction, Type operand_type,
                                const std::array<Uint128, 3>& operands, const TargetFacts& target);

/// Compares two integers of `bits` bits.
bool evaluate_comparison(Predicate predicate, Uint128 left, Uint128 right, unsigned bits);

}  // namespace prism::ir
