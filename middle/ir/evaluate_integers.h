// The part of the evaluator that computes with integers. It is inline, so that the interpreter's loop gets a copy of it
// for each opcode and width. Values are bit patterns of `bits` bits, extended with zeros.
#pragma once

#include <optional>

#include "middle/ir/opcode.h"
#include "support/bits.h"

namespace prism::ir {
namespace integers {

constexpr Uint128 mask_of(unsigned bits) { return ~Uint128{0} >> (128 - bits); }
constexpr Int128 as_signed(Uint128 value, unsigned bits) {
  return static_cast<Int128>(value << (128 - bits)) >> (128 - bits);
}
constexpr uint64_t low_half(Uint128 value) { return static_cast<uint64_t>(value); }
constexpr uint64_t high_half(Uint128 value) { return static_cast<uint64_t>(value >> 64); }

constexpr Uint128 unsigned_high_product(Uint128 left, Uint128 right, unsigned bits) {
  if (bits <= 64) return left * right >> bits;
  const Uint128 low = Uint128{low_half(left)} * low_half(right);
  const Uint128 first = Uint128{high_half(left)} * low_half(right) + high_half(low);
  const Uint128 second = Uint128{low_half(left)} * high_half(right) + low_half(first);
  return Uint128{high_half(left)} * high_half(right) + high_half(first) + high_half(second);
}

constexpr Uint128 swap_bytes(Uint128 value, unsigned bits) {
  return (Uint128{__builtin_bswap64(low_half(value))} << 64 | __builtin_bswap64(high_half(value))) >> (128 - bits);
}

[[gnu::always_inline]] inline std::optional<Uint128> divide(Opcode opcode, Uint128 left, Uint128 right, unsigned bits) {
  if (right == 0) return std::nullopt;
  if (opcode == Opcode::DivideUnsigned) return left / right;
  if (opcode == Opcode::RemainderUnsigned) return left % right;
  if (right == mask_of(bits) && left == Uint128{1} << (bits - 1)) return std::nullopt;
  const Int128 dividend = as_signed(left, bits), divisor = as_signed(right, bits);
  return opcode == Opcode::DivideSigned ? dividend / divisor : dividend % divisor;
}

[[gnu::always_inline]] inline std::optional<Uint128> shift(Opcode opcode, Uint128 value, unsigned amount,
                                                           unsigned bits) {
  if (opcode == Opcode::RotateRight) return value >> (amount % bits) | value << (-amount % bits);
  if (amount >= bits) return std::nullopt;
  if (opcode == Opcode::ShiftLeft) return value << amount;
  return opcode == Opcode::ShiftRightUnsigned ? value >> amount : as_signed(value, bits) >> amount;
}

[[gnu::always_inline]] inline std::optional<Uint128> count_zeros(Opcode opcode, Uint128 value, unsigned bits) {
  if (value == 0) return std::nullopt;
  const uint64_t low = low_half(value), high = high_half(value);
  if (opcode == Opcode::CountTrailingZeros) return low ? std::countr_zero(low) : 64 + std::countr_zero(high);
  return (high ? std::countl_zero(high) : 64 + std::countl_zero(low)) - (128 - bits);
}

}  // namespace integers

/// For the opcodes from Add to PointerAdd. Gives nothing where the result is undefined. Bits above `bits` may be set.
[[gnu::always_inline]] inline std::optional<Uint128> evaluate_arithmetic(Opcode opcode, Uint128 left, Uint128 right,
                                                                         unsigned bits) {
  using namespace integers;
  using enum Opcode;
  switch (opcode) {
    case Add:
    case PointerAdd: return left + right;
    case Subtract: return left - right;
    case Multiply: return left * right;
    case MultiplyHighUnsigned: return unsigned_high_product(left, right, bits);
    case MultiplyHighSigned:
      return unsigned_high_product(left, right, bits) - (as_signed(left, bits) < 0 ? right : 0) -
             (as_signed(right, bits) < 0 ? left : 0);
    case DivideSigned:
    case DivideUnsigned:
    case RemainderSigned:
    case RemainderUnsigned: return divide(opcode, left, right, bits);
    case Negate: return -left;
    case And: return left & right;
    case Or: return left | right;
    case Xor: return left ^ right;
    case Not: return ~left;
    case ShiftLeft:
    case ShiftRightUnsigned:
    case ShiftRightSigned:
    case RotateRight: return shift(opcode, left, static_cast<unsigned>(right), bits);
    case CountLeadingZeros:
    case CountTrailingZeros: return count_zeros(opcode, left, bits);
    case CountOnes: return std::popcount(low_half(left)) + std::popcount(high_half(left));
    case ByteSwap: return swap_bytes(left, bits);
    default: return std::nullopt;
  }
}

[[gnu::always_inline]] inline bool compare_integers(Predicate predicate, Uint128 left, Uint128 right, unsigned bits) {
  using enum Predicate;
  const Uint128 mask = integers::mask_of(bits);
  // With the sign flipped, signed numbers are ordered as unsigned ones.
  const Uint128 sign = is_signed(predicate) ? Uint128{1} << (bits - 1) : 0;
  const Uint128 first = (left & mask) ^ sign, second = (right & mask) ^ sign;
  switch (predicate) {
    case Equal: return first == second;
    case NotEqual: return first != second;
    case Less:
    case Below: return first < second;
    case LessEqual:
    case BelowEqual: return first <= second;
    case Greater:
    case Above: return first > second;
    default: return first >= second;
  }
}

}  // namespace prism::ir
