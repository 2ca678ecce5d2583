// The rules for sums, products, quotients and addresses of up to 64 bits.
#include "middle/passes/folder.h"

namespace prism::ir {

using enum Opcode;

ValueId Folder::fold_add_constant(const Instruction& add, uint64_t addend) {
  const ValueId left = add.operands[0];
  if (addend == 0) return left;
  if (const auto inner = match(left, Add)) {
    const Int128 sum = Int128{static_cast<int64_t>(inner.constant)} + static_cast<int64_t>(addend);
    const bool fits = sum == sign_extend(inner.constant + addend, size_of(left));
    return binary(Add, inner.operand, inner.constant + addend, fits ? add.flags & inner.flags : 0);
  }
  const Instruction source = at(left);
  if (source.is(Subtract) && constant(source.operands[0])) {
    return binary(Subtract, binary(Add, source.operands[0], addend), source.operands[1]);
  }
  if (source.is(Negate)) return binary(Subtract, add.operands[1], source.operands[0]);
  if (source.is(Not)) return binary(Subtract, number(add.type, addend - 1), source.operands[0]);
  return {};
}

ValueId Folder::fold_add(const Instruction& add) {
  if (const auto addend = constant(add.operands[1])) return fold_add_constant(add, *addend);
  for (unsigned side = 0; side < 2; ++side) {
    const ValueId one = add.operands[side], other = add.operands[1 - side];
    const Instruction source = at(one);
    if (source.is(Negate)) return binary(Subtract, other, source.operands[0]);
    if (source.is(Subtract) && source.operands[1] == other) return source.operands[0];
    // Moving the constant outwards would lose the promise that lets an int be widened.
    const auto inner = match(one, Add);
    if (inner && has_one_use(one) && (add.type == function_.word_type() || !(add.flags & inner.flags))) {
      return binary(Add, binary(Add, inner.operand, other), inner.constant);
    }
  }
  return fold_rotation(add);
}

ValueId Folder::fold_pointer_difference(ValueId left, ValueId right) {
  const Instruction first = at(left), second = at(right);
  if (first.is(PointerAdd) && first.operands[0] == right) return first.operands[1];
  if (second.is(PointerAdd) && second.operands[0] == left) return unary(Negate, second.operands[1]);
  if (first.is(PointerAdd) && second.is(PointerAdd) && first.operands[0] == second.operands[0]) {
    return binary(Subtract, first.operands[1], second.operands[1]);
  }
  if (first.is(SymbolAddress) && second.is(SymbolAddress) && first.symbol() == second.symbol()) {
    return number(function_.word_type(), static_cast<uint64_t>(first.symbol_offset()) - second.symbol_offset());
  }
  return {};
}

ValueId Folder::fold_subtract(const Instruction& subtract) {
  const ValueId left = subtract.operands[0], right = subtract.operands[1];
  if (const auto amount = constant(right)) {
    const bool is_own_negation = zero_extend(*amount << 1, size_of(left)) == 0;
    return binary(Add, left, -*amount, is_own_negation ? 0 : subtract.flags);
  }
  if (left == right) return number(subtract.type, 0);
  if (is_number(left, 0)) return make({Negate, subtract.type, subtract.flags, 0, {right}});
  const Instruction first = at(left), second = at(right);
  if (second.is(Negate)) return binary(Add, left, second.operands[0]);
  for (unsigned side = 0; side < 2; ++side) {
    if (first.is(Add) && first.operands[side] == right) return first.operands[1 - side];
    if (second.is(Add) && second.operands[side] == left) return unary(Negate, second.operands[1 - side]);
    if (first.is(Add) && second.is(Add) && first.operands[side] == second.operands[side]) {
      if (has_one_use(left) || constant(first.operands[1 - side])) {
        return binary(Subtract, first.operands[1 - side], second.operands[1 - side]);
      }
    }
  }
  if (first.is(Subtract) && first.operands[0] == right) return unary(Negate, first.operands[1]);
  if (second.is(Subtract) && second.operands[0] == left) return second.operands[1];
  if (const auto inner = match(right, Add); inner && constant(left)) {
    return binary(Subtract, binary(Add, left, -inner.constant), inner.operand);
  }
  if (first.is(PointerToInteger) && second.is(PointerToInteger)) {
    return fold_pointer_difference(first.operands[0], second.operands[0]);
  }
  return {};
}

ValueId Folder::fold_negate(const Instruction& negate) {
  const Instruction source = at(negate.operands[0]);
  if (source.is(Subtract) && has_one_use(negate.operands[0]))
    return binary(Subtract, source.operands[1], source.operands[0]);
  return operand_of(negate.operands[0], Negate);
}

ValueId Folder::fold_multiply(const Instruction& multiply) {
  const ValueId left = multiply.operands[0];
  if (!constant(multiply.operands[1])) return {};
  const int64_t factor = at(multiply.operands[1]).constant();
  if (factor == 0) return multiply.operands[1];
  if (factor == -1) return unary(Negate, left);
  const uint64_t pattern = zero_extend(factor, size_of(left));
  if (std::has_single_bit(pattern))
    return binary(ShiftLeft, left, std::countr_zero(pattern), factor > 0 ? multiply.flags : 0);
  if (const auto inner = match(left, Multiply)) return binary(Multiply, inner.operand, inner.constant * pattern);
  if (const auto inner = match(left, ShiftLeft)) return binary(Multiply, inner.operand, pattern << inner.constant);
  const auto quotient = match(left, DivideSigned);
  if (quotient && (quotient.flags & flag::Exact) && quotient.constant == static_cast<uint64_t>(factor))
    return quotient.operand;
  return {};
}

// The other constant divisors wait for a later pass, so that the rules still see divisions.
ValueId Folder::fold_divide(const Instruction& divide) {
  const ValueId left = divide.operands[0], right = divide.operands[1];
  const bool is_remainder = divide.is(RemainderSigned) || divide.is(RemainderUnsigned);
  const bool is_signed = divide.is(DivideSigned) || divide.is(RemainderSigned);
  if (is_number(right, 1)) return is_remainder ? number(divide.type, 0) : left;
  if (is_signed && is_number(right, -1)) return is_remainder ? number(divide.type, 0) : unary(Negate, left);
  if (is_signed && bits.is_non_negative(right) &&
      (bits.is_non_negative(left) ||
       conditions.decide({Predicate::GreaterEqual, left, number(divide.type, 0)}) == true)) {
    return binary(is_remainder ? RemainderUnsigned : DivideUnsigned, left, right, divide.flags);
  }
  const uint64_t divisor = zero_extend(constant(right).value_or(0), size_of(left));
  if (!is_signed) {
    if (std::has_single_bit(divisor)) {
      return is_remainder ? binary(And, left, divisor - 1)
                          : binary(ShiftRightUnsigned, left, std::countr_zero(divisor));
    }
    if (bits.of(left).possible < divisor) return is_remainder ? left : number(divide.type, 0);
    const Instruction power = at(right);
    if (!power.is(ShiftLeft) || !is_number(power.operands[0], 1)) return {};
    return is_remainder ? binary(And, left, binary(Add, right, UINT64_MAX))
                        : binary(ShiftRightUnsigned, left, power.operands[1]);
  }
  if (is_remainder || !bits.is_non_negative(right)) return {};
  const auto product = match(left, Multiply);
  if (product && (product.flags & flag::NoSignedWrap) && product.constant == divisor) return product.operand;
  if (divide.has(flag::Exact) && std::has_single_bit(divisor))
    return binary(ShiftRightSigned, left, std::countr_zero(divisor));
  return {};
}

/// An index as a sum with a constant, looking through scaling and widening: `sext(i + 1) << 2` is `(sext(i) << 2) + 4`.
Folder::WithConstant Folder::split_offset(ValueId index, unsigned depth) {
  if (depth == 0) return {};
  // In `a[++i]`, the old `i` would have to stay beside the new one.
  const auto is_worth_it = [&](ValueId sum, WithConstant parts) {
    return has_one_use(sum) || !has_one_use(parts.operand);
  };
  if (const auto sum = match(index, Add)) return is_worth_it(index, sum) ? sum : WithConstant();
  if (const ValueId narrow = operand_of(index, SignExtend)) {
    const auto sum = match(narrow, Add);
    if (!sum || !(sum.flags & flag::NoSignedWrap) || !is_worth_it(narrow, sum)) return {};
    return {convert(SignExtend, type_of(index), sum.operand), sum.constant};
  }
  for (Opcode opcode : {ShiftLeft, Multiply}) {
    const auto scaled = match(index, opcode);
    const auto sum = scaled ? split_offset(scaled.operand, depth - 1) : WithConstant();
    if (!sum) continue;
    return {binary(opcode, sum.operand, scaled.constant),
            opcode == Multiply ? sum.constant * scaled.constant : sum.constant << scaled.constant};
  }
  return {};
}

ValueId Folder::fold_pointer_add(const Instruction& add) {
  constexpr unsigned relocated_offset_bits = 21;  // What any target's relocations can add to a symbol.
  const ValueId base = add.operands[0], index = add.operands[1];
  const auto inner = match(base, PointerAdd);
  if (const auto offset = constant(index)) {
    if (*offset == 0) return base;
    if (inner) return binary(PointerAdd, inner.operand, inner.constant + *offset);
    const Instruction symbol = at(base);
    const auto total = static_cast<int64_t>(symbol.symbol_offset() + *offset);
    if (!symbol.is(SymbolAddress) || !fits_signed(total, relocated_offset_bits)) return {};
    return function_.symbol_address(symbol.symbol(), symbol.symbol_facts(), total);
  }
  if (inner && (has_one_use(base) || !has_one_use(inner.operand))) {
    return binary(PointerAdd, binary(PointerAdd, inner.operand, index), inner.constant);
  }
  if (const auto sum = split_offset(index, 3))
    return binary(PointerAdd, binary(PointerAdd, base, sum.operand), sum.constant);
  return {};
}

}  // namespace prism::ir
