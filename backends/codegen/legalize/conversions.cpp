// Conversions between integers and floats, and between floats, that the hardware lacks. Each rounds only once.
#include "backends/codegen/legalize/context.h"
#include "support/check.h"

namespace prism::codegen::legalizer {
namespace {

using enum Opcode;

ValueId power_of_two(Context& context, Type type, unsigned exponent) {
  Uint128 bits = 0;
  switch (type) {
    case Type::F32: bits = Uint128{127 + exponent} << 23; break;
    case Type::F64: bits = Uint128{1023 + exponent} << 52; break;
    case Type::F80: bits = Uint128{16383 + exponent} << 64 | uint64_t{1} << 63; break;
    default: PRISM_UNREACHABLE();
  }
  return context.function().constant_from_bits(type, bits);
}

ValueId to_precision(Context& context, Type type, ValueId number) {
  return context.type_of(number) == type ? number : context.convert(FloatConvert, type, number);
}

/// An unsigned i32 in the low half of the double 2^52 adds itself to that number.
ValueId convert_by_bias(Context& context, Type to, ValueId value, bool is_signed) {
  constexpr int64_t high_half = 0x43300000;
  const int64_t bias = is_signed ? int64_t{1} << 31 : 0;
  const ValueId biased =
      context.join_halves(Type::F64, context.apply(Xor, value, bias), context.constant(Type::I32, high_half));
  return to_precision(context, to,
                      context.binary(FloatSubtract, biased, context.constant(Type::F64, high_half << 32 | bias)));
}

ValueId unsigned_to_float(Context& context, Type to, ValueId value) {
  const unsigned width = context.bits_of(context.type_of(value));
  const ValueId is_large = context.test(Predicate::Less, value, 0);
  if (context.bits_of(to) > width) {
    // The float holds every such integer, so the wrap can be undone exactly.
    const ValueId wrapped = context.convert(SignedToFloat, to, value);
    return context.select(is_large, context.binary(FloatAdd, wrapped, power_of_two(context, to, width)), wrapped);
  }
  // A large number is halved. The bit that drops out stays in the lowest one, where it still decides a tie.
  const ValueId lowest = context.apply(And, value, 1);
  const ValueId halved = context.apply(Or, context.apply(ShiftRightUnsigned, value, 1), lowest);
  const ValueId number = context.convert(SignedToFloat, to, context.select(is_large, halved, value));
  return context.select(is_large, context.binary(FloatAdd, number, number), number);
}

ValueId float_to_unsigned(Context& context, Type to, ValueId number) {
  const unsigned top_bit = context.bits_of(to) - 1;
  const ValueId limit = power_of_two(context, context.type_of(number), top_bit);
  const ValueId is_large = context.compare(Predicate::FloatGreaterEqual, number, limit);
  const ValueId reduced = context.select(is_large, context.binary(FloatSubtract, number, limit), number);
  const ValueId rest = context.convert(FloatToSigned, to, reduced);
  return context.apply(Xor, rest, context.apply(ShiftLeft, context.extend_or_truncate(is_large, to), top_bit));
}

/// Every i32, signed or not, is a signed i64.
ValueId by_way_of_i64(Context& context, Opcode opcode, Type to, ValueId value) {
  if (is_integer(to)) return context.extend_or_truncate(context.convert(FloatToSigned, Type::I64, value), to);
  return context.convert(SignedToFloat, to, context.extend_or_truncate(value, Type::I64, opcode == SignedToFloat));
}

/// Gives none where it takes a helper.
ValueId convert_double_double(Context& context, Opcode opcode, Type to, ValueId value) {
  const Type from = context.type_of(value);
  if (from == Type::DoubleDouble) {
    if (to == Type::I32) return by_way_of_i64(context, opcode, to, value);
    return is_float(to) ? to_precision(context, to, context.half(LowHalf, value)) : ValueId();
  }
  if (from == Type::I64 || from == Type::I128) return {};
  const ValueId larger = from == Type::F64 ? value : context.convert(opcode, Type::F64, value);
  return context.join_halves(to, larger, context.constant(Type::F64, 0));
}

/// Gives none where it takes a helper.
ValueId convert_inline(Context& context, Opcode opcode, Type to, ValueId value) {
  const Type from = context.type_of(value);
  const Legality& legality = context.legality;
  if (opcode == FloatConvert || !legality.has_registers(from) || !legality.has_registers(to)) return {};
  const Type integer = is_integer(to) ? to : from;
  if (integer < context.word_type) return by_way_of_i64(context, opcode, to, value);
  if (is_integer(to)) return opcode == FloatToUnsigned ? float_to_unsigned(context, to, value) : ValueId();

  const bool has_signed_form = legality.conversion(SignedToFloat, from, to) == Action::Legal;
  const bool has_cheap_bias = legality.is_legal(JoinHalves, Type::F64);
  if (from == Type::I32 && legality.has_registers(Type::F64) && (has_cheap_bias || !has_signed_form)) {
    return convert_by_bias(context, to, value, opcode == SignedToFloat);
  }
  return opcode == UnsignedToFloat ? unsigned_to_float(context, to, value) : ValueId();
}

}  // namespace

ValueId expand_conversion(Context& context, Instruction instruction, Action action) {
  const ValueId value = instruction.operands[0];
  const Type from = context.type_of(value), to = instruction.type;
  if (from == to) return value;
  ValueId result;
  if (from == Type::DoubleDouble || to == Type::DoubleDouble) {
    result = convert_double_double(context, instruction.opcode, to, value);
  } else if (action != Action::Helper) {
    result = convert_inline(context, instruction.opcode, to, value);
  }
  return result ? result : context.call_helper({instruction.opcode, from, static_cast<uint8_t>(to)}, to, {value});
}

}  // namespace prism::codegen::legalizer
