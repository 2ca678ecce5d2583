// A correct program computes with undefined bits all the time: it sets one bit-field beside others that have no value
// yet, and its optimized form tests `a & b` where `b` means nothing unless `a` holds. So a result's bit counts as
// undefined only where it could depend on an undefined one. With `?` for such a bit:
//
//     ??10 & 0011 = 0010        ??10 + 0001 = ??11        ??10 == 0001 is false        0?10 < 1000 is true
#include "middle/interpreter/definedness.h"

#include "middle/ir/evaluate.h"

namespace prism::interpreter {
namespace {

using ir::Opcode;

constexpr Uint128 all = ~Uint128{0};

// The least and the greatest that a value could be, as an unsigned number.
Uint128 least(const Value& value) { return value.bits & ~value.undefined; }
Uint128 greatest(const Value& value) { return value.bits | value.undefined; }
Uint128 lowest_bit(Uint128 bits) { return bits & -bits; }

/// An undefined bit reaches the product at its own place, raised by the other factor's low zeros, and all above.
Uint128 undefined_in_product(const Value& left, const Value& right) {
  return -(lowest_bit(left.undefined) * lowest_bit(greatest(right))) |
         -(lowest_bit(right.undefined) * lowest_bit(greatest(left)));
}

bool is_comparison_decided(ir::Predicate predicate, Value left, Value right, unsigned bits) {
  if (predicate == ir::Predicate::Equal || predicate == ir::Predicate::NotEqual)
    return ((left.bits ^ right.bits) & ~(left.undefined | right.undefined)) != 0;
  // With the sign flipped, signed numbers are ordered as unsigned ones.
  const Uint128 sign = is_signed(predicate) ? Uint128{1} << (bits - 1) : 0;
  left.bits ^= sign;
  right.bits ^= sign;
  return ir::evaluate_comparison(predicate, least(left) ^ sign, greatest(right) ^ sign, bits) ==
         ir::evaluate_comparison(predicate, greatest(left) ^ sign, least(right) ^ sign, bits);
}

}  // namespace

Uint128 undefined_bits(const ir::Instruction& instruction, ir::Type type, const std::array<Value, 3>& operands,
                       const TargetFacts& target) {
  using enum Opcode;
  const auto& [left, right, third] = operands;
  const Uint128 either = left.undefined | right.undefined;
  const auto apply = [&](Uint128 first, Uint128 second = 0, Uint128 last = 0) {
    return ir::evaluate(instruction, type, {first, second, last}, target);
  };
  switch (instruction.opcode) {
    case And:
    case VectorAnd: return either & greatest(left) & greatest(right);
    case Or:
    case VectorOr: return either & ~least(left) & ~least(right);
    case Xor:
    case VectorXor:
    case Not:
    case FloatNegate:
    case FloatAbsolute: return either;
    case Add:
    case PointerAdd: return either | ((least(left) + least(right)) ^ (greatest(left) + greatest(right)));
    case Subtract: return either | ((least(left) - greatest(right)) ^ (greatest(left) - least(right)));
    case Negate: return either | (-least(left) ^ -greatest(left));
    case Multiply: return undefined_in_product(left, right);
    case Compare:
      return !is_comparison_decided(instruction.predicate(), left, right, 8 * size_of(type, target.pointer_size));
    case FloatCompare: return 1;
    case CountLeadingZeros:
    case CountTrailingZeros: return apply(least(left)) == apply(greatest(left)) ? 0 : all;

    // These only move bits, and so move the undefined ones alike.
    case ShiftLeft:
    case ShiftRightUnsigned:
    case ShiftRightSigned:
    case RotateRight: return right.undefined != 0 ? all : apply(left.undefined, right.bits).value_or(all);
    case ByteSwap:
    case SignExtend8:
    case SignExtend16:
    case SignExtend:
    case ZeroExtend:
    case Truncate:
    case PointerToInteger:
    case IntegerToPointer:
    case Bitcast:
    case VectorSplat:
    case VectorExtract:
    case VectorInsert:
    case VectorShuffle: return apply(left.undefined, right.undefined, third.bits).value_or(all);
    default: return all;
  }
}

}  // namespace prism::interpreter
