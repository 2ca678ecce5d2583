// Integer operations that a target lacks, in terms of those that every target has, of wider ones, or of libgcc.
#include "backends/codegen/legalize/context.h"
#include "support/check.h"
#include "support/text.h"

namespace prism::codegen::legalizer {
namespace {

using enum Opcode;

/// Fields of `width` bits, of which every other one is set, beginning with the lowest: 0x5555... for 1.
int64_t alternating_mask(unsigned width) { return static_cast<int64_t>(UINT64_MAX / ((uint64_t{1} << width) + 1)); }

ValueId rotate(Context& context, ValueId value, ValueId amount) {
  const int64_t mask = context.bits_of(context.type_of(value)) - 1;
  const ValueId rest = context.apply(Subtract, context.constant(Type::I32, 0), amount);
  const ValueId low = context.apply(ShiftRightUnsigned, value, context.apply(And, amount, mask));
  return context.apply(Or, low, context.apply(ShiftLeft, value, context.apply(And, rest, mask)));
}

/// Exchanges neighbouring bytes, then neighbouring pairs, and so on.
ValueId swap_bytes(Context& context, ValueId value) {
  const unsigned half = context.bits_of(context.type_of(value)) / 2;
  for (unsigned width = 8; width < half; width *= 2) {
    const int64_t mask = alternating_mask(width);
    const ValueId up = context.apply(ShiftLeft, context.apply(And, value, mask), width);
    value = context.apply(Or, up, context.apply(And, context.apply(ShiftRightUnsigned, value, width), mask));
  }
  return context.binary(RotateRight, value, half);
}

/// Sums neighbouring bits, then pairs, then nibbles; a multiplication gathers the bytes' sums in the highest one.
ValueId count_ones(Context& context, ValueId value) {
  const auto upper_fields = [&](unsigned width) {
    return context.apply(And, context.apply(ShiftRightUnsigned, value, width), alternating_mask(width));
  };
  value = context.apply(Subtract, value, upper_fields(1));
  const ValueId upper_pairs = upper_fields(2);
  value = context.apply(Add, context.apply(And, value, alternating_mask(2)), upper_pairs);
  value = context.apply(Add, value, context.apply(ShiftRightUnsigned, value, 4));
  value = context.apply(Multiply, context.apply(And, value, alternating_mask(4)), int64_t{UINT64_MAX / 0xff});
  return context.apply(ShiftRightUnsigned, value, context.bits_of(context.type_of(value)) - 8);
}

ValueId count_leading_zeros(Context& context, ValueId value) {
  for (unsigned distance = 1; distance < context.bits_of(context.type_of(value)); distance *= 2) {
    value = context.apply(Or, value, context.apply(ShiftRightUnsigned, value, distance));
  }
  return context.unary(CountOnes, context.unary(Not, value));
}

ValueId count_trailing_zeros(Context& context, ValueId value) {
  const Type type = context.type_of(value);
  if (context.legality.is_legal(CountLeadingZeros, type) && !context.legality.is_legal(CountOnes, type)) {
    const ValueId lowest = context.apply(And, value, context.unary(Negate, value));
    return context.apply(Xor, context.unary(CountLeadingZeros, lowest), context.bits_of(type) - 1);
  }
  const ValueId below = context.apply(Add, value, -1);
  return context.unary(CountOnes, context.apply(And, below, context.unary(Not, value)));
}

/// Long multiplication with two digits, each half as wide as the type.
ValueId multiply_high_unsigned(Context& context, ValueId left, ValueId right) {
  const Type type = context.type_of(left);
  const unsigned width = context.bits_of(type) / 2;
  const ValueId mask = context.function().constant_from_bits(type, low_mask(width));
  const auto low = [&](ValueId value) { return context.apply(And, value, mask); };
  const auto high = [&](ValueId value) { return context.apply(ShiftRightUnsigned, value, width); };
  const auto multiply_add = [&](ValueId one, ValueId other, ValueId addend) {
    return context.apply(Add, context.apply(Multiply, one, other), addend);
  };
  const Halves a{low(left), high(left)}, b{low(right), high(right)};
  const ValueId first = multiply_add(a.high, b.low, high(context.apply(Multiply, a.low, b.low)));
  const ValueId second = multiply_add(a.low, b.high, low(first));
  const ValueId top = multiply_add(a.high, b.high, high(first));
  return context.apply(Add, top, high(second));
}

/// Read as unsigned, a negative factor is too large by 2^N, which adds the other factor to the high half.
ValueId multiply_high_signed(Context& context, ValueId left, ValueId right) {
  const int64_t sign_bit = context.bits_of(context.type_of(left)) - 1;
  ValueId high = context.apply(MultiplyHighUnsigned, left, right);
  for (auto [factor, other] : {std::pair(left, right), std::pair(right, left)}) {
    high = context.apply(Subtract, high, context.apply(And, context.apply(ShiftRightSigned, factor, sign_bit), other));
  }
  return high;
}

ValueId remainder(Context& context, Opcode divide, ValueId left, ValueId right) {
  return context.apply(Subtract, left, context.apply(Multiply, context.binary(divide, left, right), right));
}

ValueId extend_sign(Context& context, ValueId value, int64_t unused_bits) {
  return context.apply(ShiftRightSigned, context.apply(ShiftLeft, value, unused_bits), unused_bits);
}

}  // namespace

ValueId expand_integer_operation(Context& context, Instruction instruction) {
  const ValueId left = instruction.operands[0], right = instruction.operands[1];
  const bool can_widen = instruction.type < context.word_type;
  switch (instruction.opcode) {
    case MultiplyHighSigned:
      return can_widen ? widen_integer_operation(context, instruction) : multiply_high_signed(context, left, right);
    case MultiplyHighUnsigned:
      return can_widen ? widen_integer_operation(context, instruction) : multiply_high_unsigned(context, left, right);
    case Multiply:
    case DivideSigned:
    case DivideUnsigned: return call_integer_helper(context, instruction);
    case RemainderSigned: return remainder(context, DivideSigned, left, right);
    case RemainderUnsigned: return remainder(context, DivideUnsigned, left, right);
    case Negate: return context.apply(Subtract, context.constant(instruction.type, 0), left);
    case Not: return context.apply(Xor, left, -1);
    case RotateRight: return rotate(context, left, right);
    case CountLeadingZeros: return count_leading_zeros(context, left);
    case CountTrailingZeros: return count_trailing_zeros(context, left);
    case CountOnes: return count_ones(context, left);
    case ByteSwap: return swap_bytes(context, left);
    case SignExtend8: return extend_sign(context, left, 24);
    case SignExtend16: return extend_sign(context, left, 16);
    default: internal_error(concat("cannot expand ", name_of(instruction.opcode), " on ", name_of(instruction.type)));
  }
}

ValueId widen_integer_operation(Context& context, Instruction instruction) {
  const Opcode opcode = instruction.opcode;
  if (opcode == RotateRight) return expand_integer_operation(context, instruction);
  const bool is_signed = opcode == MultiplyHighSigned || opcode == DivideSigned || opcode == RemainderSigned ||
                         opcode == ShiftRightSigned || (opcode == Compare && ir::is_signed(instruction.predicate()));
  const bool is_shift = opcode >= ShiftLeft && opcode <= ShiftRightSigned;
  for (unsigned index = 0; index < (is_shift ? 1 : operand_count(opcode)); ++index) {
    instruction.operands[index] = context.extend_or_truncate(instruction.operands[index], Type::I64, is_signed);
  }
  if (opcode == Compare) return context.add(instruction);

  const bool is_high_product = opcode == MultiplyHighSigned || opcode == MultiplyHighUnsigned;
  ValueId wide = context.add({is_high_product ? Multiply : opcode, Type::I64, 0, 0, instruction.operands});
  if (is_high_product || opcode == ByteSwap) wide = context.apply(ShiftRightUnsigned, wide, 32);
  if (opcode == CountLeadingZeros) wide = context.apply(Add, wide, -32);
  return context.extend_or_truncate(wide, Type::I32);
}

ValueId call_integer_helper(Context& context, Instruction instruction) {
  const HelperKey key{instruction.opcode, instruction.type};
  const ValueId left = instruction.operands[0], right = instruction.operands[1];
  const bool is_remainder = instruction.is(RemainderSigned) || instruction.is(RemainderUnsigned);
  if (is_remainder && context.legality.helpers_give_remainders_second) {
    const Type both = ir::integer_type(2 * context.size_of(instruction.type));
    return context.half(HighHalf, context.call_helper(key, both, {left, right}));
  }
  if (operand_count(instruction.opcode) == 2) return context.call_helper(key, instruction.type, {left, right});
  const Type result = instruction.is(ByteSwap) ? instruction.type : Type::I32;
  return context.extend_or_truncate(context.call_helper(key, result, {left}), instruction.type);
}

}  // namespace prism::codegen::legalizer
