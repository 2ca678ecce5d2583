// The rules for floats. Each gives the same number for every operand, signed zeros and infinities included.
#include "middle/passes/fold_constants.h"
#include "middle/passes/folder.h"
#include "support/exact_float.h"

namespace prism::ir {
namespace {

using enum Opcode;

ExactFloat number_in(const Function& function, ValueId constant) {
  return {float_format(function.type_of(constant)), function.constant_bits(constant)};
}

}  // namespace

/// The value in a narrower type, if it came from there or is a constant that loses nothing.
ValueId Folder::narrowed(ValueId value, Type type) {
  if (const ValueId source = operand_of(value, FloatConvert)) return type_of(source) == type ? source : ValueId();
  if (!function_.is_constant(value)) return {};
  const ExactFloat wide = number_in(function_, value), narrow = wide.convert(float_format(type));
  return !wide.is_nan() && narrow.convert(wide.format).bits == wide.bits
             ? function_.constant_from_bits(type, narrow.bits)
             : ValueId();
}

ValueId Folder::fold_float_convert(const Instruction& conversion) {
  const ValueId value = conversion.operands[0];
  const Instruction source = at(value);
  if (source.is(FloatConvert) && type_of(source.operands[0]) <= Type::F64 &&
      type_of(source.operands[0]) < source.type) {
    return type_of(source.operands[0]) == conversion.type ? source.operands[0]
                                                          : convert(FloatConvert, conversion.type, source.operands[0]);
  }
  // A double has more than twice the digits of a float, so rounding twice gives what rounding once does.
  if (conversion.type != Type::F32 || source.type != Type::F64 || !has_one_use(value)) return {};
  if (source.opcode < FloatAdd || source.opcode > FloatSquareRoot) return {};
  const ValueId left = narrowed(source.operands[0], Type::F32);
  if (operand_count(source.opcode) == 1) return left ? unary(source.opcode, left) : ValueId();
  const ValueId right = narrowed(source.operands[1], Type::F32);
  return left && right ? binary(source.opcode, left, right) : ValueId();
}

ValueId Folder::fold_float_by_constant(const Instruction& instruction) {
  const ValueId left = instruction.operands[0];
  const ExactFloat right = number_in(function_, instruction.operands[1]);
  if (instruction.is(FloatAdd) || instruction.is(FloatSubtract)) {
    return right.is_zero() && right.is_negative() == instruction.is(FloatAdd) ? left : ValueId();
  }
  const bool is_single = instruction.type == Type::F32;
  const ExactFloat one{right.format, is_single ? std::bit_cast<uint32_t>(1.0F) : std::bit_cast<uint64_t>(1.0)};
  if (right.bits == one.bits) return left;
  if (instruction.is(FloatMultiply)) return right.bits == (one + one).bits ? binary(FloatAdd, left, left) : ValueId();
  const auto is_power_of_two = [&](const ExactFloat& number) {
    return (number.bits & low_mask(is_single ? 23 : 52)) == 0 && !number.is_zero() && !number.is_infinite();
  };
  if (!is_power_of_two(right) || !is_power_of_two(one / right)) return {};
  return binary(FloatMultiply, left, function_.constant_from_bits(instruction.type, (one / right).bits));
}

ValueId Folder::fold_float(const Instruction& instruction) {
  const ValueId left = instruction.operands[0], right = instruction.operands[1];
  switch (instruction.opcode) {
    case FloatAdd:
    case FloatSubtract:
    case FloatMultiply:
    case FloatDivide: return constant(right) ? fold_float_by_constant(instruction) : ValueId();
    case FloatNegate: return operand_of(left, FloatNegate);
    case FloatAbsolute:
      return at(left).is(FloatNegate) || at(left).is(FloatAbsolute) ? unary(FloatAbsolute, at(left).operands[0])
                                                                    : ValueId();
    case FloatConvert: return fold_float_convert(instruction);
    case SignedToFloat:
    case UnsignedToFloat:
      if (at(left).is(SignExtend) && instruction.is(SignedToFloat))
        return convert(SignedToFloat, instruction.type, at(left).operands[0]);
      return instruction.is(UnsignedToFloat) && bits.is_non_negative(left)
                 ? convert(SignedToFloat, instruction.type, left)
                 : ValueId();
    case FloatCompare: {
      if (function_.is_constant(right) && number_in(function_, right).is_nan()) {
        return fold_constant(function_, {FloatCompare, Type::I32, 0, instruction.detail, {right, right}});
      }
      if (const auto answer = conditions.decide({instruction.predicate(), left, right}))
        return number(Type::I32, *answer);
      if (instruction.predicate() == Predicate::FloatLess && at(left).is(FloatAbsolute) && is_number(right, 0))
        return number(Type::I32, 0);
      if (type_of(left) != Type::F64 || !at(left).is(FloatConvert)) return {};
      const ValueId first = narrowed(left, Type::F32), second = narrowed(right, Type::F32);
      return first && second ? compare(instruction.predicate(), first, second) : ValueId();
    }
    default: return {};
  }
}

}  // namespace prism::ir
