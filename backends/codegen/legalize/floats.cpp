// Floating-point arithmetic and comparisons that the hardware lacks, and moves between floats and their bits.
#include "backends/codegen/abi/pieces.h"
#include "backends/codegen/legalize/context.h"
#include "support/check.h"

namespace prism::codegen::legalizer {
namespace {

using enum Opcode;
using enum Predicate;

bool is_negated(Predicate predicate) { return static_cast<unsigned>(predicate) % 2 != 0; }

ValueId negation(Context& context, ValueId truth) { return context.test(Equal, truth, 0); }

ValueId either(Context& context, Predicate one, Predicate other, ValueId left, ValueId right) {
  const ValueId first = context.compare(one, left, right);
  return context.apply(Or, first, context.compare(other, left, right));
}

/// libgcc's comparisons give a number that stands to zero as the operands stand to each other. For a NaN, each gives
/// one that makes its own predicate false.
ValueId compare_by_helper(Context& context, Predicate predicate, ValueId left, ValueId right) {
  const Predicate plain = is_negated(predicate) ? inverse(predicate) : predicate;
  Predicate test = Equal;
  switch (plain) {
    case FloatLess: test = Less; break;
    case FloatLessEqual: test = LessEqual; break;
    case FloatGreater: test = Greater; break;
    case FloatGreaterEqual: test = GreaterEqual; break;
    case FloatLessGreater: {
      const ValueId differs = either(context, FloatLess, FloatGreater, left, right);
      return is_negated(predicate) ? negation(context, differs) : differs;
    }
    default: break;
  }
  if (context.legality.helpers_compare_to_booleans && plain != FloatOrdered) test = NotEqual;
  const HelperKey key{FloatCompare, context.type_of(left), static_cast<uint8_t>(plain)};
  return context.test(is_negated(predicate) ? inverse(test) : test, context.call_helper(key, Type::I32, {left, right}),
                      0);
}

ValueId change_sign(Context& context, Opcode opcode, ValueId number) {
  const Type type = context.type_of(number);
  const Uint128 sign = Uint128{1} << (context.bits_of(type) - 1);
  const ValueId mask =
      context.function().constant_from_bits(context.bits_type(type), opcode == FloatNegate ? sign : ~sign);
  return context.from_bits(type, context.apply(opcode == FloatNegate ? Xor : And, context.bits(number), mask));
}

// A double-double is the sum of two doubles, of which the smaller cannot change the larger.

ValueId compare_double_doubles(Context& context, Predicate predicate, Halves left, Halves right) {
  const ValueId is_tied = context.compare(FloatEqual, left.low, right.low);
  const ValueId by_smaller = context.compare(predicate, left.high, right.high);
  return context.select(is_tied, by_smaller, context.compare(predicate, left.low, right.low));
}

ValueId change_double_double_sign(Context& context, Opcode opcode, Halves number) {
  const ValueId larger = context.unary(opcode, number.low);
  ValueId smaller = context.unary(FloatNegate, number.high);
  if (opcode == FloatAbsolute) {
    smaller = context.select(context.compare(FloatEqual, larger, number.low), number.high, smaller);
  }
  return context.join_halves(Type::DoubleDouble, larger, smaller);
}

ValueId store_to_scratch(Context& context, ValueId value, int64_t offset) {
  return context.store(context.displace(context.scratch(), offset), value,
                       access_at(context.legality.stack_alignment, offset));
}

ValueId load_from_scratch(Context& context, Type type, int64_t offset) {
  return context.load(type, context.displace(context.scratch(), offset),
                      access_at(context.legality.stack_alignment, offset));
}

int64_t offset_of_half(const Context& context, Opcode which, Type half) {
  return (which == HighHalf) != context.is_big_endian() ? context.size_of(half) : 0;
}

ValueId expand_bitcast(Context& context, Type to, ValueId value) {
  const Type from = context.type_of(value), number = is_float(to) ? to : from;
  const ir::Function& function = context.function();
  if (from == number && (function.is_floating(value) || function[value].is(Bitcast))) return context.bits(value);

  const Opcode by_halves = to == number ? JoinHalves : LowHalf;
  if (number == Type::DoubleDouble || context.legality.is_legal(by_halves, number)) {
    const Halves halves = context.halves(value);
    const auto cast = [&](ValueId half) {
      return number == Type::DoubleDouble ? context.convert(Bitcast, context.half_type(to), half) : half;
    };
    const ValueId low = cast(halves.low);
    return context.join_halves(to, low, cast(halves.high));
  }
  store_to_scratch(context, value, 0);
  return load_from_scratch(context, to, 0);
}

ValueId expand_half(Context& context, Opcode which, Type half, ValueId value) {
  const Type whole = context.type_of(value);
  const ir::Function& function = context.function();
  if (function.is_floating(value) || function[value].is(JoinHalves)) return context.half(which, value);
  PRISM_CHECK(!context.is_split(whole));
  if (is_integer(whole)) {
    const int64_t shift = which == HighHalf ? context.bits_of(half) : 0;
    return context.extend_or_truncate(context.apply(ShiftRightUnsigned, value, shift), half);
  }
  if (context.is_soft(whole) || function[value].is(Bitcast)) return context.half(which, context.bits(value));
  store_to_scratch(context, value, 0);
  return load_from_scratch(context, half, offset_of_half(context, which, half));
}

ValueId expand_join(Context& context, Type whole, ValueId low, ValueId high) {
  const Type half = context.half_type(whole);
  if (is_integer(whole)) {
    const ValueId upper = context.apply(ShiftLeft, context.extend_or_truncate(high, whole), context.bits_of(half));
    return context.apply(Or, upper, context.extend_or_truncate(low, whole));
  }
  if (context.is_soft(whole)) return context.from_bits(whole, context.join_halves(context.bits_type(whole), low, high));
  store_to_scratch(context, low, offset_of_half(context, LowHalf, half));
  store_to_scratch(context, high, offset_of_half(context, HighHalf, half));
  return load_from_scratch(context, whole, 0);
}

}  // namespace

ValueId expand_float_operation(Context& context, Instruction instruction) {
  const Opcode opcode = instruction.opcode;
  const ValueId left = instruction.operands[0], right = instruction.operands[1];
  const Type type = context.type_of(left);
  switch (opcode) {
    case FloatNegate:
    case FloatAbsolute:
      if (type == Type::DoubleDouble) return change_double_double_sign(context, opcode, context.halves(left));
      return change_sign(context, opcode, left);
    case FloatCompare:
      if (type != Type::DoubleDouble) return compare_by_helper(context, instruction.predicate(), left, right);
      return compare_double_doubles(context, instruction.predicate(), context.halves(left), context.halves(right));
    case FloatSquareRoot: return context.call_helper({opcode, type}, type, {left});
    default: return context.call_helper({opcode, type}, type, {left, right});
  }
}

ValueId expand_float_predicate(Context& context, Instruction instruction) {
  const Predicate predicate = instruction.predicate();
  const ValueId left = instruction.operands[0], right = instruction.operands[1];
  const Legality& legality = context.legality;
  if (legality.is_legal(swapped(predicate))) return context.compare(swapped(predicate), right, left);
  const Predicate opposite = inverse(predicate);
  if (is_negated(predicate) || legality.is_legal(opposite) || legality.is_legal(swapped(opposite))) {
    return negation(context, context.compare(opposite, left, right));
  }
  switch (predicate) {
    case FloatLessGreater: return either(context, FloatLess, FloatGreater, left, right);
    case FloatOrdered: {
      const ValueId left_is_number = context.compare(FloatEqual, left, left);
      return context.apply(And, left_is_number, context.compare(FloatEqual, right, right));
    }
    case FloatLessEqual: return either(context, FloatLess, FloatEqual, left, right);
    case FloatGreaterEqual: return either(context, FloatGreater, FloatEqual, left, right);
    case FloatEqual: return negation(context, either(context, FloatNotOrdered, FloatLessGreater, left, right));
    default: internal_error("a target must be able to tell whether one float is less than another");
  }
}

ValueId expand_reinterpretation(Context& context, Instruction instruction) {
  const ValueId value = instruction.operands[0];
  if (instruction.is(Bitcast)) return expand_bitcast(context, instruction.type, value);
  if (instruction.is(JoinHalves)) return expand_join(context, instruction.type, value, instruction.operands[1]);
  return expand_half(context, instruction.opcode, instruction.type, value);
}

}  // namespace prism::codegen::legalizer
