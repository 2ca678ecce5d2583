#include "frontend/lower/scalars.h"

namespace prism::frontend {
namespace {

using ir::Opcode;
using ir::Predicate;

ValueId normalize(Emitter& emitter, ValueId value, const Type* type) {
  return extend_low_bits(emitter, value, type->width(), type->is_signed());
}

/// Whether every value of one integer type is also one of another.
bool is_within(const Type* inner, const Type* outer) {
  if (inner->is_signed() == outer->is_signed()) return inner->width() <= outer->width();
  return outer->is_signed() && inner->width() < outer->width();
}

Opcode opcode_of(Operator op, const Type* type) {
  using enum Opcode;
  constexpr Opcode of_signed[] = {Add,       Subtract,         Multiply, DivideSigned, RemainderSigned,
                                  ShiftLeft, ShiftRightSigned, And,      Or,           Xor};
  constexpr Opcode of_unsigned[] = {
      Add, Subtract, Multiply, DivideUnsigned, RemainderUnsigned, ShiftLeft, ShiftRightUnsigned, And, Or, Xor};
  constexpr Opcode of_floats[] = {FloatAdd, FloatSubtract, FloatMultiply, FloatDivide};
  return (type->is_floating() ? of_floats : type->is_signed() ? of_signed : of_unsigned)[static_cast<size_t>(op)];
}

uint8_t overflow_flag(const Type* type, bool wraps) {
  return !wraps && type->is_signed() && type->width() >= 32 && type->width() == type->size() * 8
             ? ir::flag::NoSignedWrap
             : 0;
}

/// All ones for a negative value, and else zero.
ValueId sign_word(Emitter& emitter, ValueId value, bool is_signed) {
  const ir::Type type = emitter.function().type_of(value);
  if (!is_signed) return emitter.constant(type, 0);
  return emitter.binary(Opcode::ShiftRightSigned, value, emitter.function().bits_of(type) - 1);
}

/// Where the operands and the result all have one signedness, a short test does.
ValueId overflows_uniformly(Emitter& emitter, Operator op, bool is_signed, ValueId left, ValueId right, ValueId low) {
  if (op == Operator::Multiply) {
    const ValueId high =
        emitter.binary(is_signed ? Opcode::MultiplyHighSigned : Opcode::MultiplyHighUnsigned, left, right);
    return emitter.compare(Predicate::NotEqual, high, sign_word(emitter, low, is_signed));
  }
  if (!is_signed)
    return op == Operator::Add ? emitter.compare(Predicate::Below, low, left)
                               : emitter.compare(Predicate::Below, left, right);
  const ValueId changed = emitter.binary(Opcode::Xor, left, low);
  const ValueId other = emitter.binary(Opcode::Xor, right, op == Operator::Add ? low : left);
  return emitter.compare(Predicate::Less, emitter.binary(Opcode::And, changed, other),
                         emitter.constant(emitter.function().type_of(low), 0));
}

/// The upper word of the exact result, given each operand's own upper word.
ValueId upper_word(Emitter& emitter, Operator op, Value left, Value right, ValueId low) {
  if (op == Operator::Multiply) {
    ValueId high = emitter.binary(Opcode::MultiplyHighUnsigned, left.first, right.first);
    high = emitter.binary(Opcode::Subtract, high, emitter.binary(Opcode::And, left.second, right.first));
    return emitter.binary(Opcode::Subtract, high, emitter.binary(Opcode::And, right.second, left.first));
  }
  const Opcode opcode = op == Operator::Add ? Opcode::Add : Opcode::Subtract;
  const ValueId carry = emitter.resize(overflows_uniformly(emitter, op, false, left.first, right.first, low),
                                       emitter.function().type_of(low), false);
  return emitter.binary(opcode, emitter.binary(opcode, left.second, right.second), carry);
}

}  // namespace

Predicate predicate_of(Operator op, const Type* type) {
  using enum Predicate;
  constexpr Predicate of_signed[] = {Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual};
  constexpr Predicate of_unsigned[] = {Equal, NotEqual, Below, BelowEqual, Above, AboveEqual};
  constexpr Predicate of_floats[] = {FloatEqual,     FloatNotEqual, FloatLess,
                                     FloatLessEqual, FloatGreater,  FloatGreaterEqual};
  const size_t index = static_cast<size_t>(op) - static_cast<size_t>(Operator::Equal);
  return (type->is_floating() ? of_floats : type->is_signed() ? of_signed : of_unsigned)[index];
}

ValueId extend_low_bits(Emitter& emitter, ValueId value, unsigned width, bool is_signed) {
  const ir::Type type = emitter.function().type_of(value);
  const unsigned unused = emitter.function().bits_of(type) - width;
  if (unused == 0) return value;
  if (!is_signed)
    return emitter.binary(Opcode::And, value, emitter.function().constant_from_bits(type, (Uint128{1} << width) - 1));
  if (type == ir::Type::I32 && (width == 8 || width == 16))
    return emitter.unary(width == 8 ? Opcode::SignExtend8 : Opcode::SignExtend16, value);
  return emitter.binary(Opcode::ShiftRightSigned, emitter.binary(Opcode::ShiftLeft, value, unused), unused);
}

ValueId compare_with_zero(Emitter& emitter, ValueId value, bool wants_zero) {
  const ir::Type type = emitter.function().type_of(value);
  const Predicate is_zero = ir::is_float(type) ? Predicate::FloatEqual : Predicate::Equal;
  return emitter.compare(wants_zero ? is_zero : ir::inverse(is_zero), value, emitter.constant(type, 0));
}

ValueId convert_scalar(Emitter& emitter, ValueId value, const Type* from, const Type* to) {
  const ir::Type type = ir_type(to), word = emitter.function().word_type();
  if (to->is_bool()) return from->is_bool() ? value : compare_with_zero(emitter, value);
  if (from->is_floating()) {
    if (to->is_floating())
      return from->format == to->format ? value : emitter.convert(Opcode::FloatConvert, type, value);
    const bool needs_top_bit = !to->is_signed() && to->width() == emitter.function().bits_of(type);
    return normalize(emitter,
                     emitter.convert(needs_top_bit ? Opcode::FloatToUnsigned : Opcode::FloatToSigned, type, value), to);
  }
  if (to->is_floating()) {
    const bool has_top_bit = !from->is_signed() && from->width() == emitter.function().bits_of(ir_type(from));
    return emitter.convert(has_top_bit ? Opcode::UnsignedToFloat : Opcode::SignedToFloat, type, value);
  }
  if (to->is_pointer_like()) {
    return from->is_pointer_like()
               ? value
               : emitter.convert(Opcode::IntegerToPointer, type, emitter.resize(value, word, from->is_signed()));
  }
  if (from->is_pointer_like())
    return normalize(emitter, emitter.resize(emitter.convert(Opcode::PointerToInteger, word, value), type, true), to);
  value = emitter.resize(value, type, from->is_signed());
  return is_within(from, to) ? value : normalize(emitter, value, to);
}

ValueId scalar_binary(Emitter& emitter, Operator op, const Type* type, ValueId left, ValueId right, bool wraps) {
  if (is_comparison(op)) return emitter.compare(predicate_of(op, type), left, right);
  if (type->is_pointer())
    return emitter.function().as_constant(right) == 0 ? left : emitter.binary(Opcode::PointerAdd, left, right);
  if (type->is_floating()) return emitter.binary(opcode_of(op, type), left, right);
  if (is_shift(op)) {
    const std::optional<int64_t> amount = emitter.function().as_constant(right);
    right = amount ? emitter.constant(ir::Type::I32, *amount) : emitter.resize(right, ir::Type::I32, false);
  }
  const ValueId result =
      emitter.binary(opcode_of(op, type), left, right, op <= Operator::Multiply ? overflow_flag(type, wraps) : 0);
  return op <= Operator::Divide || op == Operator::ShiftLeft ? normalize(emitter, result, type) : result;
}

void expose_overflow(Emitter& emitter, Operator op, const Type* type, ValueId left, ValueId right, ValueId result) {
  if (!type->is_integer() || !type->is_signed()) return;
  ir::Function& function = emitter.function();
  const unsigned unused = function.bits_of(ir_type(type)) - type->width();
  if (unused == 0 && op == Operator::ShiftLeft) function[result].flags |= ir::flag::NoSignedWrap;
  if (unused == 0 || op > Operator::Divide) return;
  // The exact result fits its type if it still fits the IR type when it is moved to the top.
  const ValueId exact =
      emitter.binary(opcode_of(op, type), left, right, op == Operator::Divide ? 0 : ir::flag::NoSignedWrap);
  emitter.binary(Opcode::Multiply, exact, function.constant_from_bits(ir_type(type), Uint128{1} << unused),
                 ir::flag::NoSignedWrap);
}

ValueId scalar_negation(Emitter& emitter, const Type* type, ValueId value, bool wraps) {
  if (type->is_floating()) return emitter.unary(Opcode::FloatNegate, value);
  return normalize(emitter, emitter.add({Opcode::Negate, ir_type(type), overflow_flag(type, wraps), 0, {value}}), type);
}

ValueId scalar_complement(Emitter& emitter, const Type* type, ValueId value) {
  const ValueId result = emitter.unary(Opcode::Not, value);
  return type->is_signed() ? result : normalize(emitter, result, type);
}

Value checked_arithmetic(Emitter& emitter, Operator op, const Type* type, ValueId left, const Type* left_type,
                         ValueId right, const Type* right_type) {
  const ir::Type wide = std::max({ir_type(type), ir_type(left_type), ir_type(right_type)});
  const bool is_signed = type->is_signed();
  // An operand suits the result's signedness if its value is the same when its wide bits are read that way.
  const auto suits = [&](ValueId value, const Type* own) {
    const std::optional<int64_t> known = emitter.function().as_constant(value);
    return own->is_signed() == is_signed || (known && *known >= 0) ||
           (is_signed && own->width() < emitter.function().bits_of(wide));
  };
  const bool is_uniform = suits(left, left_type) && suits(right, right_type);
  left = emitter.resize(left, wide, left_type->is_signed());
  right = emitter.resize(right, wide, right_type->is_signed());
  const ValueId low = emitter.binary(opcode_of(op, type), left, right);

  ValueId overflowed;
  if (is_uniform) {
    overflowed = overflows_uniformly(emitter, op, is_signed, left, right, low);
  } else {
    const Value first{left, sign_word(emitter, left, left_type->is_signed())},
        second{right, sign_word(emitter, right, right_type->is_signed())};
    const ValueId high = upper_word(emitter, op, first, second, low);
    overflowed = emitter.compare(Predicate::NotEqual, high, sign_word(emitter, low, is_signed));
  }
  const ValueId cut = normalize(emitter, low, type);
  if (cut != low) overflowed = emitter.binary(Opcode::Or, overflowed, emitter.compare(Predicate::NotEqual, cut, low));
  return {emitter.resize(cut, ir_type(type), is_signed), overflowed};
}

}  // namespace prism::frontend
