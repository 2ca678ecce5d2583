// After Granlund and Montgomery, "Division by invariant integers using multiplication". For N bits, x / d is
// x * m >> (N + s), where m is 2^(N + s) / d rounded up, and s is large enough that the error never reaches a whole
// number. For 32 bits, x / 10 is x * 0xcccccccd >> 35.
#include "middle/passes/expand_divisions.h"

#include "middle/ir/rewriter.h"

namespace prism::ir {
namespace {

using enum Opcode;

struct Reciprocal {
  Uint128 factor;
  unsigned shift;
};

/// For dividends of `precision` bits, without their sign. The divisor is no power of two, and below 2^(bits - 1).
Reciprocal reciprocal_of(uint64_t divisor, unsigned bits, unsigned precision) {
  for (unsigned shift = 0;; ++shift) {
    const Uint128 power = Uint128{1} << (bits + shift), factor = power / divisor + 1;
    if (factor * divisor - power <= power >> precision) return {factor, shift};
  }
}

class Divider {
 public:
  Divider(Rewriter& rewriter, ValueId dividend)
      : rewriter_(rewriter),
        dividend_(dividend),
        type_(rewriter.function().type_of(dividend)),
        bits_(rewriter.function().bits_of(type_)) {}

  ValueId exact(int64_t divisor, bool is_signed);
  ValueId by_unsigned(uint64_t divisor);
  ValueId by_signed(uint64_t magnitude);

 private:
  ValueId shift(Opcode opcode, ValueId value, unsigned amount) {
    return amount ? rewriter_.binary(opcode, value, amount) : value;
  }
  bool has_wider_word() const { return type_ < rewriter_.function().word_type(); }
  /// The dividend times a factor below 2^bits, shifted right by `bits + amount`.
  ValueId scale(uint64_t factor, unsigned amount, bool is_signed);

  Rewriter& rewriter_;
  ValueId dividend_;
  Type type_;
  unsigned bits_;
};

ValueId Divider::scale(uint64_t factor, unsigned amount, bool is_signed) {
  const Opcode down = is_signed ? ShiftRightSigned : ShiftRightUnsigned;
  const auto pattern = static_cast<int64_t>(factor);
  if (has_wider_word()) {
    const ValueId product = rewriter_.binary(Multiply, rewriter_.resize(dividend_, Type::I64, is_signed), pattern);
    return rewriter_.resize(shift(down, product, bits_ + amount), type_, false);
  }
  ValueId high = rewriter_.binary(is_signed ? MultiplyHighSigned : MultiplyHighUnsigned, dividend_, pattern);
  if (is_signed && factor >> (bits_ - 1)) high = rewriter_.binary(Add, high, dividend_);  // It was taken as negative.
  return shift(down, high, amount);
}

/// An odd number has an inverse modulo 2^N. Each of Newton's steps doubles the bits that are right.
ValueId Divider::exact(int64_t divisor, bool is_signed) {
  const unsigned twos = std::countr_zero(static_cast<uint64_t>(divisor));
  const uint64_t odd = is_signed ? divisor >> twos : zero_extend(divisor, bits_) >> twos;
  uint64_t inverse = odd;
  while (odd * inverse != 1) inverse *= 2 - odd * inverse;
  return rewriter_.binary(Multiply, shift(is_signed ? ShiftRightSigned : ShiftRightUnsigned, dividend_, twos),
                          static_cast<int64_t>(inverse));
}

ValueId Divider::by_unsigned(uint64_t divisor) {
  if (std::has_single_bit(divisor)) return shift(ShiftRightUnsigned, dividend_, std::countr_zero(divisor));
  if (divisor >> (bits_ - 1)) {
    const ValueId bound = rewriter_.constant(type_, static_cast<int64_t>(divisor));
    return rewriter_.resize(rewriter_.compare(Predicate::AboveEqual, dividend_, bound), type_, false);
  }
  const auto [factor, amount] = reciprocal_of(divisor, bits_, bits_);
  const uint64_t low_bits = zero_extend(static_cast<uint64_t>(factor), bits_);
  if (factor == low_bits) return scale(low_bits, amount, false);
  // The factor has one bit too many. That bit adds the dividend, which is halved so that the sum fits.
  const ValueId high = scale(low_bits, 0, false);
  const ValueId half = shift(ShiftRightUnsigned, rewriter_.binary(Subtract, dividend_, high), 1);
  return shift(ShiftRightUnsigned, rewriter_.binary(Add, half, high), amount - 1);
}

// Shifting rounds down, but division rounds towards zero.
ValueId Divider::by_signed(uint64_t magnitude) {
  if (magnitude == 1) return dividend_;
  const ValueId sign = shift(ShiftRightSigned, dividend_, bits_ - 1);
  if (std::has_single_bit(magnitude)) {
    const unsigned amount = std::countr_zero(magnitude);
    return shift(ShiftRightSigned, rewriter_.binary(Add, dividend_, shift(ShiftRightUnsigned, sign, bits_ - amount)),
                 amount);
  }
  const auto [factor, amount] = reciprocal_of(magnitude, bits_, bits_ - 1);
  return rewriter_.binary(Subtract, scale(static_cast<uint64_t>(factor), amount, true), sign);
}

ValueId expand(Rewriter& rewriter, const Instruction& division, int64_t divisor, const PipelineOptions& options) {
  const Function& function = rewriter.function();
  const bool is_signed = division.is(DivideSigned) || division.is(RemainderSigned);
  const bool is_negative = is_signed && divisor < 0;
  const uint64_t magnitude =
      zero_extend(is_negative ? -static_cast<uint64_t>(divisor) : divisor, function.bits_of(division.type));
  Divider divider(rewriter, division.operands[0]);
  const bool is_remainder = division.is(RemainderSigned) || division.is(RemainderUnsigned);
  if (!is_remainder && division.has(flag::Exact)) return divider.exact(divisor, is_signed);
  const bool can_multiply = division.type < function.word_type() ||
                            (division.type == function.word_type() && options.costs.has_multiply_high);
  if (!std::has_single_bit(magnitude) && (!can_multiply || options.optimizes_size())) return {};
  const ValueId quotient = is_signed ? divider.by_signed(magnitude) : divider.by_unsigned(magnitude);
  if (!is_remainder) return is_negative ? rewriter.unary(Negate, quotient) : quotient;
  return rewriter.binary(Subtract, division.operands[0],
                         rewriter.binary(Multiply, quotient, static_cast<int64_t>(magnitude)));
}

}  // namespace

bool expand_divisions(Function& function, const PipelineOptions& options) {
  Rewriter rewriter(function);
  bool changed = false;
  for (BlockId block : function.blocks()) {
    for (ValueId value : function.instructions(block)) {
      const Instruction division = function[value];
      const int64_t divisor =
          has_trait(division.opcode, trait::MayTrap) ? function.as_constant(division.operands[1]).value_or(0) : 0;
      if (divisor == 0) continue;
      rewriter.insert_before(value);
      const ValueId result = expand(rewriter, division, divisor, options);
      if (result) rewriter.replace(value, result);
      changed |= bool(result);
    }
  }
  if (changed) rewriter.resolve_all();
  return changed;
}

}  // namespace prism::ir
