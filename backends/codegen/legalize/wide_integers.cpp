// Operations on integers wider than a word, as operations on their halves. On a 32-bit target:
//
//   %sum = add.i64 %a, %b        %low   = add %a.low, %b.low
//                                %carry = cmp ult %low, %a.low
//                                %high  = add (add %a.high, %b.high), %carry
//
// A subtraction is `sub (sub %a.high, %b.high), (cmp ult %a.low, %b.low)`. Targets with a carry flag match both shapes.
// Halves that are still too wide are split in turn.
#include "backends/codegen/legalize/context.h"
#include "support/check.h"

namespace prism::codegen::legalizer {
namespace {

using enum Opcode;

Predicate unsigned_form(Predicate predicate) {
  constexpr unsigned distance = static_cast<unsigned>(Predicate::Below) - static_cast<unsigned>(Predicate::Less);
  return is_signed(predicate) ? static_cast<Predicate>(static_cast<unsigned>(predicate) + distance) : predicate;
}

class Splitter {
 public:
  Splitter(Context& context, Type type)
      : context_(context), type_(type), half_(context.half_type(type)), width_(context.bits_of(half_)) {}

  ValueId split(const Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    const auto [first, second, third] = instruction.operands;
    switch (opcode) {
      case Add: return join(add(halves(first), halves(second)));
      case Subtract: return join(subtract(halves(first), halves(second)));
      case Negate: return join(subtract({zero(), zero()}, halves(first)));
      case Multiply:
        if (context_.legality.calls_wide_multiply) return call_integer_helper(context_, instruction);
        return join(multiply(halves(first), halves(second)));
      case DivideSigned:
      case DivideUnsigned:
      case RemainderSigned:
      case RemainderUnsigned: return divide(instruction);
      case And:
      case Or:
      case Xor: return join(bitwise(opcode, halves(first), halves(second)));
      case Not: return join(each(Not, halves(first)));
      case ShiftLeft:
      case ShiftRightUnsigned:
      case ShiftRightSigned:
        if (context_.legality.calls_wide_shifts && !context_.function().is_constant(second))
          return call_integer_helper(context_, instruction);
        return join(shift(opcode, halves(first), second));
      case CountLeadingZeros:
      case CountTrailingZeros:
      case CountOnes: return join({count(opcode, halves(first)), zero()});
      case ByteSwap: return join(exchanged(each(ByteSwap, halves(first))));
      case Compare: return compare(instruction.predicate(), halves(first), halves(second));
      case SignExtend:
      case ZeroExtend: return join(extend(first, opcode == SignExtend));
      case Truncate: return context_.extend_or_truncate(context_.half(LowHalf, first), instruction.type);
      default: return expand_integer_operation(context_, instruction);
    }
  }

 private:
  Halves halves(ValueId value) { return context_.halves(value); }
  ValueId join(Halves value) { return context_.join_halves(type_, value.low, value.high); }
  ValueId zero() { return context_.constant(half_, 0); }
  bool is_zero(ValueId value) const { return context_.is_constant(value, 0); }
  ValueId sign_of(ValueId half) { return context_.apply(ShiftRightSigned, half, width_ - 1); }
  static Halves exchanged(Halves value) { return {value.high, value.low}; }

  Halves each(Opcode opcode, Halves value) {
    return {context_.unary(opcode, value.low), context_.unary(opcode, value.high)};
  }

  Halves bitwise(Opcode opcode, Halves left, Halves right) {
    return {context_.apply(opcode, left.low, right.low), context_.apply(opcode, left.high, right.high)};
  }

  Halves extend(ValueId value, bool is_signed) {
    const ValueId low = context_.extend_or_truncate(value, half_, is_signed);
    return {low, is_signed ? sign_of(low) : zero()};
  }

  ValueId is_below(ValueId left, ValueId right) {
    return context_.extend_or_truncate(context_.compare(Predicate::Below, left, right), half_);
  }

  Halves add(Halves left, Halves right) {
    const ValueId low = context_.apply(Add, left.low, right.low);
    const ValueId carry = is_zero(left.low) || is_zero(right.low) ? zero() : is_below(low, left.low);
    return {low, context_.apply(Add, context_.apply(Add, left.high, right.high), carry)};
  }

  Halves subtract(Halves left, Halves right) {
    const ValueId low = context_.apply(Subtract, left.low, right.low);
    const ValueId borrow = is_zero(right.low) ? zero() : is_below(left.low, right.low);
    return {low, context_.apply(Subtract, context_.apply(Subtract, left.high, right.high), borrow)};
  }

  bool is_sign_extended(Halves value) const {
    const ir::Function& function = context_.function();
    if (const auto low = function.as_constant(value.low)) return context_.is_constant(value.high, *low < 0 ? -1 : 0);
    const Instruction& high = function[value.high];
    return high.is(ShiftRightSigned) && high.operands[0] == value.low &&
           context_.is_constant(high.operands[1], width_ - 1);
  }

  Halves multiply(Halves left, Halves right) {
    const ValueId low = context_.apply(Multiply, left.low, right.low);
    if (is_sign_extended(left) && is_sign_extended(right)) {
      return {low, context_.apply(MultiplyHighSigned, left.low, right.low)};
    }
    ValueId high = context_.apply(MultiplyHighUnsigned, left.low, right.low);
    high = context_.apply(Add, high, context_.apply(Multiply, left.low, right.high));
    return {low, context_.apply(Add, high, context_.apply(Multiply, left.high, right.low))};
  }

  ValueId divide(const Instruction& instruction) {
    const Halves left = halves(instruction.operands[0]), right = halves(instruction.operands[1]);
    if (!is_zero(left.high) || !is_zero(right.high)) return call_integer_helper(context_, instruction);
    const bool is_quotient = instruction.is(DivideSigned) || instruction.is(DivideUnsigned);
    return join({context_.binary(is_quotient ? DivideUnsigned : RemainderUnsigned, left.low, right.low), zero()});
  }

  /// Bits leave the `source` half and enter the `target` one: the high half in a left shift, else the low.
  Halves shift(Opcode opcode, Halves value, ValueId amount) {
    const bool is_left = opcode == ShiftLeft;
    const ValueId source = is_left ? value.low : value.high, target = is_left ? value.high : value.low;
    const Opcode onward = is_left ? ShiftLeft : ShiftRightUnsigned, backward = is_left ? ShiftRightUnsigned : ShiftLeft;
    const auto in_order = [&](ValueId new_source, ValueId new_target) {
      return is_left ? Halves{new_source, new_target} : Halves{new_target, new_source};
    };
    const auto fill = [&] { return opcode == ShiftRightSigned ? sign_of(source) : zero(); };

    const ValueId within = context_.apply(And, amount, width_ - 1);
    const ValueId crosses = context_.apply(And, amount, width_);
    const ValueId shifted = context_.apply(opcode, source, within);
    if (context_.is_constant(crosses, width_)) return in_order(fill(), shifted);
    if (is_zero(within) && is_zero(crosses)) return value;

    // Shifting back by the whole width would give any value, so a variable amount takes two steps.
    const std::optional<int64_t> known = context_.function().as_constant(within);
    const ValueId entering =
        known ? context_.apply(backward, source, width_ - *known)
              : context_.apply(backward, context_.apply(backward, source, 1), context_.apply(Xor, within, width_ - 1));
    const ValueId merged = context_.apply(Or, context_.apply(onward, target, within), entering);
    if (known) return in_order(shifted, merged);
    const ValueId is_far = context_.test(Predicate::NotEqual, crosses, 0);
    const ValueId filled = fill();
    const ValueId new_target = context_.select(is_far, shifted, merged);
    return in_order(context_.select(is_far, filled, shifted), new_target);
  }

  ValueId count(Opcode opcode, Halves value) {
    const Halves counts = each(opcode, value);
    if (opcode == CountOnes) return context_.apply(Add, counts.low, counts.high);
    const bool is_leading = opcode == CountLeadingZeros;
    const ValueId is_in_first = context_.test(Predicate::NotEqual, is_leading ? value.high : value.low, 0);
    const ValueId beyond_first = context_.apply(Add, is_leading ? counts.low : counts.high, width_);
    return context_.select(is_in_first, is_leading ? counts.high : counts.low, beyond_first);
  }

  ValueId compare(Predicate predicate, Halves left, Halves right) {
    using enum Predicate;
    if (left.high == right.high) return context_.compare(unsigned_form(predicate), left.low, right.low);
    if (is_sign_extended(left) && is_sign_extended(right)) return context_.compare(predicate, left.low, right.low);
    if (predicate == Equal || predicate == NotEqual) {
      const Halves difference = bitwise(Xor, left, right);
      return context_.test(predicate, context_.apply(Or, difference.low, difference.high), 0);
    }
    // No low half is below 0 or above all ones, so the high ones decide alone.
    const bool asks_if_below = unsigned_form(predicate) == Below || unsigned_form(predicate) == AboveEqual;
    if (context_.is_constant(right.low, asks_if_below ? 0 : -1))
      return context_.compare(predicate, left.high, right.high);

    const ValueId is_tied = context_.compare(Equal, left.high, right.high);
    const ValueId by_low = context_.compare(unsigned_form(predicate), left.low, right.low);
    return context_.select(is_tied, by_low, context_.compare(predicate, left.high, right.high));
  }

  Context& context_;
  const Type type_, half_;
  const int64_t width_;  ///< Of a half.
};

}  // namespace

ValueId split_integer_operation(Context& context, Instruction instruction) {
  const bool narrows = instruction.is(Compare) || instruction.is(Truncate);
  return Splitter(context, narrows ? context.type_of(instruction.operands[0]) : instruction.type).split(instruction);
}

}  // namespace prism::codegen::legalizer
