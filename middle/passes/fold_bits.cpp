// The rules for masks, shifts and changes of width.
#include "middle/passes/folder.h"

namespace prism::ir {

using enum Opcode;

ValueId Folder::strip(ValueId value, uint64_t mask) const {
  constexpr unsigned most_steps = 6;
  for (unsigned step = 0; step < most_steps; ++step) {
    const Instruction& instruction = function_[value];
    const ValueId left = instruction.operands[0], right = instruction.operands[1];
    const bool merges = instruction.is(Or) || instruction.is(Xor);
    if ((instruction.is(SignExtend8) && mask <= 0xff) || (instruction.is(SignExtend16) && mask <= 0xffff) ||
        (instruction.is(And) && (mask & ~constant(right).value_or(0)) == 0) ||
        (merges && (bits.of(right).possible & mask) == 0)) {
      value = left;
    } else if (merges && (bits.of(left).possible & mask) == 0) {
      value = right;
    } else {
      break;
    }
  }
  return value;
}

/// The same narrow load with the other extension, in the place of the old one.
ValueId Folder::reload(ValueId load, Opcode opcode) {
  Instruction instruction = at(load);
  if (!has_one_use(load) || instruction.has(flag::Volatile)) return {};
  instruction.opcode = opcode;
  Builder builder(function_);
  builder.insert_before(load);
  const ValueId value = builder.add(instruction);
  bits.learn(value);
  return value;
}

ValueId Folder::fold_mask(ValueId value, uint64_t mask) {
  const uint64_t possible = bits.of(value).possible;
  if ((possible & mask) == 0) return number(type_of(value), 0);
  if ((possible & ~mask) == 0) return value;
  if (const auto inner = match(value, And)) return binary(And, inner.operand, inner.constant & mask);
  if (const ValueId stripped = strip(value, mask); stripped != value) return binary(And, stripped, mask);
  if (const auto inner = match(value, Or); inner && (mask & ~inner.constant) == 0) return number(type_of(value), mask);
  if (const auto shift = match(value, ShiftRightSigned);
      shift && has_one_use(value) && mask <= low_mask(size_of(value) - shift.constant)) {
    return binary(And, binary(ShiftRightUnsigned, shift.operand, shift.constant), mask);
  }
  const Instruction source = at(value);
  if (source.is(LoadSigned8) && mask == 0xff) return reload(value, LoadUnsigned8);
  if (source.is(LoadSigned16) && mask == 0xffff) return reload(value, LoadUnsigned16);
  if (source.is(SignExtend) && mask <= UINT32_MAX)
    return convert(ZeroExtend, source.type, binary(And, source.operands[0], mask));
  if (source.is(Add) && has_one_use(value)) {
    const ValueId left = strip(source.operands[0], low_mask(std::bit_width(mask)));
    if (left != source.operands[0] && has_one_use(source.operands[0]))
      return binary(And, binary(Add, left, source.operands[1]), mask);
  }
  return {};
}

ValueId Folder::fold_and(const Instruction& conjunction) {
  const ValueId left = conjunction.operands[0], right = conjunction.operands[1];
  if (const auto mask = constant(right)) return fold_mask(left, zero_extend(*mask, size_of(left)));
  if (left == right) return left;
  if (operand_of(left, Not) == right || operand_of(right, Not) == left) return number(conjunction.type, 0);
  return {};
}

ValueId Folder::fold_or(const Instruction& disjunction) {
  const ValueId left = disjunction.operands[0], right = disjunction.operands[1];
  if (left == right) return left;
  const auto ones = constant(right);
  if (!ones) return fold_rotation(disjunction);
  if (*ones == 0) return left;
  if ((bits.of(left).possible & ~*ones) == 0) return right;
  if (const auto inner = match(left, Or)) return binary(Or, inner.operand, inner.constant | *ones);
  const ValueId stripped = strip(left, zero_extend(~*ones, size_of(left)));
  return stripped == left ? ValueId() : binary(Or, stripped, right);
}

ValueId Folder::fold_xor(const Instruction& difference) {
  const ValueId left = difference.operands[0], right = difference.operands[1];
  if (left == right) return number(difference.type, 0);
  const Instruction first = at(left), second = at(right);
  if (const auto flipped = constant(right)) {
    if (*flipped == 0) return left;
    if (*flipped == UINT64_MAX) return unary(Not, left);
    if (*flipped == 1 && (first.is(Compare) || first.is(FloatCompare))) return truth_of(left, false);
    if (const auto inner = match(left, Xor)) return binary(Xor, inner.operand, inner.constant ^ *flipped);
    return first.is(Not) ? binary(Xor, first.operands[0], ~*flipped) : ValueId();
  }
  for (unsigned side = 0; side < 2; ++side) {
    if (first.is(Xor) && first.operands[side] == right) return first.operands[1 - side];
    if (second.is(Xor) && second.operands[side] == left) return second.operands[1 - side];
  }
  return fold_rotation(difference);
}

/// `x >> n | x << (size - n)`, also with `-n & (size - 1)` as an amount, and the same to the left.
ValueId Folder::fold_rotation(const Instruction& combination) {
  Instruction down = at(combination.operands[0]), up = at(combination.operands[1]);
  if (down.is(ShiftLeft)) std::swap(down, up);
  if (!down.is(ShiftRightUnsigned) || !up.is(ShiftLeft) || down.operands[0] != up.operands[0]) return {};
  const unsigned size = function_.bits_of(combination.type);
  const auto is_opposite = [&](ValueId one, ValueId other) {
    const Instruction negation = at(strip(one, size - 1));
    if (negation.is(Negate)) return strip(negation.operands[0], size - 1) == strip(other, size - 1);
    return negation.is(Subtract) && constant(negation.operands[0]).value_or(1) % size == 0 &&
           strip(negation.operands[1], size - 1) == strip(other, size - 1);
  };
  const ValueId by_down = down.operands[1], by_up = up.operands[1];
  const bool is_fixed = constant(by_down).value_or(size + 1) + constant(by_up).value_or(size + 1) == size &&
                        constant(by_down) && constant(by_up);
  // Where both amounts are 0, only `or` still gives the operand.
  if (!is_fixed && !(combination.is(Or) && (is_opposite(by_down, by_up) || is_opposite(by_up, by_down)))) return {};
  return binary(RotateRight, down.operands[0], by_down);
}

ValueId Folder::fold_constant_shift(const Instruction& shift, unsigned amount) {
  const ValueId value = shift.operands[0];
  const unsigned size = size_of(value);
  if (const auto inner = match(value, shift.opcode)) {
    const uint64_t total = inner.constant + amount;
    if (total < size) return binary(shift.opcode, inner.operand, total);
    return shift.is(ShiftRightSigned) ? binary(shift.opcode, inner.operand, size - 1) : number(shift.type, 0);
  }
  const auto up = match(value, ShiftLeft);
  if (shift.is(ShiftRightSigned)) {
    if (!up || up.constant != amount) return {};
    if (bits.of(up.operand).width + amount <= size) return up.operand;
    if (size == 32 && (amount == 16 || amount == 24))
      return unary(amount == 16 ? SignExtend16 : SignExtend8, up.operand);
    return size == 64 && amount == 32 ? convert(SignExtend, Type::I64, convert(Truncate, Type::I32, up.operand))
                                      : ValueId();
  }
  const uint64_t kept = shift.is(ShiftLeft) ? low_mask(size - amount) : low_mask(size) & ~low_mask(amount);
  if (const ValueId stripped = strip(value, kept); stripped != value) return binary(shift.opcode, stripped, amount);
  if (shift.is(ShiftRightUnsigned)) {
    if (up && up.constant == amount) return binary(And, up.operand, low_mask(size - amount));
    const auto signed_down = match(value, ShiftRightSigned);
    return signed_down && amount == size - 1 ? binary(ShiftRightUnsigned, signed_down.operand, amount) : ValueId();
  }
  for (Opcode opcode : {ShiftRightUnsigned, ShiftRightSigned}) {
    const auto down = match(value, opcode);
    if (down && down.constant == amount && has_one_use(value)) return binary(And, down.operand, ~low_mask(amount));
  }
  const auto product = match(value, Multiply);
  return product && has_one_use(value) ? binary(Multiply, product.operand, product.constant << amount) : ValueId();
}

ValueId Folder::fold_shift(const Instruction& shift) {
  const ValueId value = shift.operands[0], amount = shift.operands[1];
  if (is_number(amount, 0) || is_number(value, 0)) return value;
  if (shift.is(RotateRight)) {
    const ValueId stripped = strip(amount, size_of(value) - 1);
    if (constant(amount).value_or(0) >= size_of(value))
      return binary(RotateRight, value, *constant(amount) % size_of(value));
    return stripped == amount ? ValueId() : binary(RotateRight, value, stripped);
  }
  if (shift.is(ShiftRightSigned) && bits.of(value).width == 1) return value;
  if (shift.is(ShiftRightSigned) && bits.is_non_negative(value)) return binary(ShiftRightUnsigned, value, amount);
  const uint64_t count = constant(amount).value_or(UINT64_MAX);
  return count < size_of(value) ? fold_constant_shift(shift, count) : ValueId();
}

ValueId Folder::fold_narrow_extension(const Instruction& extension) {
  const ValueId value = extension.operands[0];
  const unsigned width = extension.is(SignExtend8) ? 8 : 16;
  if (bits.of(value).width <= width) return value;
  if (const ValueId stripped = strip(value, low_mask(width)); stripped != value)
    return unary(extension.opcode, stripped);
  if (at(value).is(width == 8 ? LoadUnsigned8 : LoadUnsigned16))
    return reload(value, width == 8 ? LoadSigned8 : LoadSigned16);
  return {};
}

ValueId Folder::fold_extension(const Instruction& extension) {
  const ValueId value = extension.operands[0];
  const Instruction source = at(value);
  if (source.is(ZeroExtend) || source.is(extension.opcode))
    return convert(source.opcode, extension.type, source.operands[0]);
  if (source.is(Truncate) && extension.type == Type::I64 && type_of(source.operands[0]) == Type::I64) {
    if (extension.is(SignExtend) && source.has(flag::NoSignedWrap)) return source.operands[0];
    const Bits known = bits.of(source.operands[0]);
    if (extension.is(ZeroExtend) ? known.possible <= UINT32_MAX : known.width <= 32) return source.operands[0];
  }
  // Most machines extend with zeros for nothing. A counter keeps its sign extension, by which it is widened later.
  const bool is_counter = source.is(Parameter) || source.is(Add) || source.is(Subtract);
  if (extension.is(SignExtend) && !is_counter && bits.is_non_negative(value))
    return convert(ZeroExtend, extension.type, value);
  return {};
}

ValueId Folder::fold_truncate(const Instruction& truncate) {
  const ValueId value = truncate.operands[0];
  const Instruction source = at(value);
  const auto is_extension = [&](ValueId each) { return at(each).is(SignExtend) || at(each).is(ZeroExtend); };
  if (is_extension(value) || source.is(Truncate)) {
    const Type from = type_of(source.operands[0]);
    if (from == truncate.type) return source.operands[0];
    return convert(from > truncate.type ? Truncate : source.opcode, truncate.type, source.operands[0]);
  }
  if (source.type != Type::I64) return {};
  if (const ValueId stripped = strip(value, UINT32_MAX); stripped != value)
    return convert(Truncate, Type::I32, stripped);
  if (!has_one_use(value)) return {};
  const auto narrow = [&](unsigned index) { return convert(Truncate, Type::I32, source.operands[index]); };
  if (const auto up = match(value, ShiftLeft); up && up.constant < 32 && is_extension(up.operand)) {
    return binary(ShiftLeft, narrow(0), up.constant);
  }
  const bool keeps_low_bits =
      source.is(Add) || source.is(Subtract) || source.is(Multiply) || source.is(And) || source.is(Or) || source.is(Xor);
  if (!keeps_low_bits) return {};
  // On a machine of 32 bits, half of the work goes in any case.
  if (function_.word_type() == Type::I64 && !is_extension(source.operands[0]) && !is_extension(source.operands[1]))
    return {};
  const ValueId left = narrow(0);
  return binary(source.opcode, left, narrow(1));
}

}  // namespace prism::ir
