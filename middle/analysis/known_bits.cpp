// Nothing here is concluded from NoSignedWrap, except for a loop's counter: value numbering may still take the flag
// from an instruction, when it finds a twin without it.
#include "middle/analysis/known_bits.h"

#include <algorithm>

namespace prism::ir {
namespace {

Bits extended_from(unsigned width) { return {.width = static_cast<uint8_t>(std::min(width, 64U))}; }
Bits either(Bits one, Bits other) { return {one.possible | other.possible, std::max(one.width, other.width)}; }
unsigned top_of(Bits bits) { return std::bit_width(bits.possible); }
unsigned bottom_of(Bits bits) { return std::countr_zero(bits.possible); }

/// Leaves only what fits a value of `size` bits, and says of the sign what the zeros imply.
Bits normalized(Bits bits, unsigned size) {
  bits.possible &= low_mask(size);
  bits.width = std::min({unsigned{bits.width}, size, top_of(bits) + 1});
  return bits;
}

Bits bits_of(const Passing& passing) {
  if (passing.size >= 4) return {};
  return passing.is_signed ? extended_from(8 * passing.size) : Bits{low_mask(8 * passing.size)};
}

}  // namespace

Bits KnownBits::of(ValueId value) const {
  if (!is_tracked(value)) return {};
  const unsigned size = function_.type_of(value) == Type::I32 ? 32 : 64;
  if (const auto constant = function_.as_constant(value)) {
    const auto magnitude = static_cast<uint64_t>(*constant < 0 ? ~*constant : *constant);
    return {zero_extend(*constant, size), static_cast<uint8_t>(std::bit_width(magnitude) + 1)};
  }
  return normalized(bits_.contains(value) ? bits_[value] : Bits(), size);
}

bool KnownBits::is_non_negative(ValueId value) const {
  return is_tracked(value) && top_of(of(value)) < function_.bits_of(function_.type_of(value));
}

Range KnownBits::range_of(ValueId value) const {
  const unsigned size = function_.bits_of(function_.type_of(value));
  const Bits bits = of(value);
  if (is_non_negative(value) || bits.width >= size) return Range::between(0, bits.possible, size);
  return Range::between(~low_mask(bits.width - 1), low_mask(bits.width - 1), size);
}

void KnownBits::set(ValueId value, Bits bits) {
  if (!bits_.contains(value)) bits_.resize(function_.value_count());
  bits_[value] = bits;
}

void KnownBits::learn(ValueId instruction) {
  if (is_tracked(instruction)) set(instruction, compute(instruction));
}

Bits KnownBits::compute_shift(const Instruction& instruction, unsigned size) const {
  const Bits left = of(instruction.operands[0]);
  const auto constant = function_.as_constant(instruction.operands[1]);
  if (!constant || *constant < 0 || *constant >= size) {
    if (instruction.is(Opcode::ShiftLeft)) return {};
    return {low_mask(top_of(left)), instruction.is(Opcode::ShiftRightSigned) ? left.width : uint8_t{64}};
  }
  const auto amount = static_cast<unsigned>(*constant);
  if (instruction.is(Opcode::ShiftLeft)) return {left.possible << amount, extended_from(left.width + amount).width};
  if (instruction.is(Opcode::ShiftRightUnsigned)) return {left.possible >> amount};
  return {static_cast<uint64_t>(sign_extend(left.possible, size) >> amount),
          static_cast<uint8_t>(left.width > amount ? left.width - amount : 1)};
}

Bits KnownBits::compute(ValueId value) const {
  using enum Opcode;
  const Instruction& instruction = function_[value];
  const unsigned size = function_.bits_of(instruction.type);
  const auto operand = [&](unsigned index) { return of(instruction.operands[index]); };
  switch (instruction.opcode) {
    case Add: {
      const Bits both = either(operand(0), operand(1));
      return {low_mask(top_of(both) + 1) & ~low_mask(bottom_of(both)), extended_from(both.width + 1).width};
    }
    case Subtract: return extended_from(either(operand(0), operand(1)).width + 1);
    case Negate: return extended_from(operand(0).width + 1);
    case Multiply: {
      const Bits left = operand(0), right = operand(1);
      return {low_mask(top_of(left) + top_of(right)) & ~low_mask(bottom_of(left) + bottom_of(right)),
              extended_from(left.width + right.width).width};
    }
    case DivideUnsigned: return {low_mask(top_of(operand(0)))};
    case RemainderUnsigned: return {low_mask(std::min(top_of(operand(0)), top_of(operand(1))))};
    case And: return {operand(0).possible & operand(1).possible, either(operand(0), operand(1)).width};
    case Or:
    case Xor: return either(operand(0), operand(1));
    case Not: return extended_from(operand(0).width);
    case Select: return either(operand(1), operand(2));
    case ShiftLeft:
    case ShiftRightUnsigned:
    case ShiftRightSigned: return compute_shift(instruction, size);
    case CountOnes: return {2 * size - 1};
    case Compare:
    case FloatCompare:
    case IsConstant: return {1};
    case SignExtend8:
    case LoadSigned8: return extended_from(8);
    case SignExtend16:
    case LoadSigned16: return extended_from(16);
    case LoadUnsigned8: return {0xff};
    case LoadUnsigned16: return {0xffff};
    case SignExtend: return {static_cast<uint64_t>(sign_extend(operand(0).possible, 32)), operand(0).width};
    case ZeroExtend: return {operand(0).possible};
    case Truncate: return operand(0);
    case Call: return bits_of(function_.signatures[instruction.signature()].result);
    default: return of(value);
  }
}

Bits KnownBits::compute_argument(ValueId parameter, ValueId argument) const {
  const Instruction& instruction = function_[argument];
  if (instruction.is(Opcode::Add) && instruction.has(flag::NoSignedWrap) && instruction.operands[0] == parameter &&
      function_.as_constant(instruction.operands[1]).value_or(-1) >= 0) {
    // If the other arguments are not negative, a counter that only rises is not either; and if they may be, the sum of
    // all arguments says so.
    return {low_mask(function_.bits_of(instruction.type) - 1)};
  }
  // An argument on a back edge was not learnt yet.
  return normalized(compute(argument), function_.bits_of(instruction.type));
}

void KnownBits::learn_parameters(BlockId block, std::span<const Predecessor> predecessors) {
  const ValueList& parameters = function_[block].parameters;
  const Signature& signature = function_.signature;
  for (size_t index = 0; index < parameters.size(); ++index) {
    const ValueId parameter = parameters[index];
    if (!is_tracked(parameter)) continue;
    if (block == function_.entry()) {
      if (!signature.is_lowered) set(parameter, bits_of(signature.parameters[index - signature.result.is_aggregate()]));
      continue;
    }
    Bits bits{0, 1};
    for (const Predecessor& predecessor : predecessors) {
      const ValueId argument = function_.resolve(edge_of(function_, predecessor).arguments[index]);
      if (argument != parameter) bits = either(bits, compute_argument(parameter, argument));
    }
    set(parameter, bits);
  }
}

}  // namespace prism::ir
