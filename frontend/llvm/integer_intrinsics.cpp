// The intrinsics on integers, each written once for every width.
#include <algorithm>
#include <array>
#include <bit>

#include "frontend/llvm/integers.h"
#include "frontend/llvm/intrinsics.h"
#include "frontend/llvm/operators.h"
#include "frontend/llvm/vectors.h"

namespace prism::llvm {
namespace {

using ir::Opcode;
using ir::Predicate;
using Lanes = std::span<const Value>;

enum class Action : uint8_t {
  Minimum,
  Maximum,
  Absolute,
  Order,
  Count,
  SwapBytes,
  ReverseBits,
  Funnel,
  Saturate,
  Overflow,
};

struct Row {
  Spelling<18> name;
  Spelling<4> types;
  Action action;
  Opcode opcode = Opcode::Undefined;

  bool is_signed() const { return name.text()[0] == 's'; }
};

constexpr Row rows[] = {
    {"smin", "III", Action::Minimum},
    {"umin", "III", Action::Minimum},
    {"smax", "III", Action::Maximum},
    {"umax", "III", Action::Maximum},
    {"abs", "IIn", Action::Absolute},
    {"scmp", "iII", Action::Order},
    {"ucmp", "iII", Action::Order},
    {"ctlz", "IIn", Action::Count, Opcode::CountLeadingZeros},
    {"cttz", "IIn", Action::Count, Opcode::CountTrailingZeros},
    {"ctpop", "II", Action::Count, Opcode::CountOnes},
    {"bswap", "II", Action::SwapBytes},
    {"bitreverse", "II", Action::ReverseBits},
    {"fshl", "IIII", Action::Funnel, Opcode::ShiftLeft},
    {"fshr", "IIII", Action::Funnel, Opcode::ShiftRightUnsigned},
    {"sadd.sat", "III", Action::Saturate, Opcode::Add},
    {"uadd.sat", "III", Action::Saturate, Opcode::Add},
    {"ssub.sat", "III", Action::Saturate, Opcode::Subtract},
    {"usub.sat", "III", Action::Saturate, Opcode::Subtract},
    {"sshl.sat", "III", Action::Saturate, Opcode::ShiftLeft},
    {"ushl.sat", "III", Action::Saturate, Opcode::ShiftLeft},
    {"sadd.with.overflow", "?II", Action::Overflow, Opcode::Add},
    {"uadd.with.overflow", "?II", Action::Overflow, Opcode::Add},
    {"ssub.with.overflow", "?II", Action::Overflow, Opcode::Subtract},
    {"usub.with.overflow", "?II", Action::Overflow, Opcode::Subtract},
    {"smul.with.overflow", "?II", Action::Overflow, Opcode::Multiply},
    {"umul.with.overflow", "?II", Action::Overflow, Opcode::Multiply},
};

/// The value in the IR's own integers, the least significant first: one i32, or i64 limbs.
ir::ValueList words_of(Emitter& emitter, const Integer& value) {
  return value.width() <= 64 ? value.value().parts : limbs_of(emitter, value.value());
}

Integer count_bits(Emitter& emitter, Opcode opcode, const Integer& value, bool may_be_zero) {
  const ir::ValueList words = words_of(emitter, value);
  const ir::Type type = emitter.function().type_of(words[0]);
  const int64_t word_bits = emitter.function().bits_of(type);
  ValueId count = may_be_zero ? emitter.constant(type, value.width()) : ValueId();
  // The word that is looked at last decides, unless it is zero.
  for (size_t step = 0; step < words.size(); ++step) {
    const auto index = static_cast<int64_t>(opcode == Opcode::CountTrailingZeros ? words.size() - 1 - step : step);
    ValueId own = emitter.unary(opcode, words[index]);
    if (opcode == Opcode::CountOnes) {
      count = count ? emitter.binary(Opcode::Add, count, own) : own;
      continue;
    }
    const int64_t passed =
        opcode == Opcode::CountTrailingZeros ? index * word_bits : value.width() - (index + 1) * word_bits;
    if (passed != 0) own = emitter.binary(Opcode::Add, own, passed);
    count = count ? emitter.select(emitter.compare(Predicate::NotEqual, words[index], emitter.constant(type, 0)), own,
                                   count)
                  : own;
  }
  return Integer(emitter, {emitter.types.integer(word_bits), {count}}).resized(value.width(), false);
}

ValueId reverse_bits_of_each_byte(Emitter& emitter, ValueId word) {
  constexpr std::pair<int64_t, int64_t> steps[] = {
      {4, 0x0f0f0f0f0f0f0f0f}, {2, 0x3333333333333333}, {1, 0x5555555555555555}};
  for (const auto& [distance, mask] : steps) {
    const ValueId up = emitter.binary(Opcode::ShiftLeft, emitter.binary(Opcode::And, word, mask), distance);
    const ValueId down = emitter.binary(Opcode::And, emitter.binary(Opcode::ShiftRightUnsigned, word, distance), mask);
    word = emitter.binary(Opcode::Or, up, down);
  }
  return word;
}

Integer reverse(Emitter& emitter, const Integer& value, bool reverses_bits) {
  ir::ValueList words = words_of(emitter, value);
  std::reverse(words.begin(), words.end());
  for (ValueId& word : words) {
    word = emitter.unary(Opcode::ByteSwap, word);
    if (reverses_bits) word = reverse_bits_of_each_byte(emitter, word);
  }
  const uint32_t width = words.size() * emitter.function().bits_of(emitter.function().type_of(words[0]));
  const Integer whole(emitter, from_limbs(emitter, emitter.types.integer(width), words));
  return (whole >> (width - value.width())).resized(value.width(), false);
}

/// Shifts the two values as one, and keeps the half that moves away from the other.
Integer funnel(Emitter& emitter, Opcode opcode, const Integer& high, const Integer& low, const Integer& amount) {
  const uint32_t width = high.width();
  const bool goes_left = opcode == Opcode::ShiftLeft;
  const ir::Function& function = emitter.function();
  const bool is_rotation = (width == 32 || width == 64) && high.value().id() == low.value().id();
  if (is_rotation) {
    const Integer right = (goes_left ? amount.of(0) - amount : amount).resized(32, false);
    return {emitter, {high.type(), {emitter.binary(Opcode::RotateRight, high.value().id(), right.value().id())}}};
  }
  if (!amount.type()->has_limbs() && function.is_constant(amount.value().id())) {
    const auto known = static_cast<uint32_t>(function.constant_bits(amount.value().id()) % width);
    if (known == 0) return goes_left ? high : low;
    const Integer upper = high << (goes_left ? known : width - known);
    return upper | (low >> (goes_left ? width - known : known));
  }
  // The other half's shift is made in two steps, since it may be by the whole width.
  const Integer near = std::has_single_bit(width) ? amount & amount.of(width - 1)
                                                  : amount.with(Opcode::RemainderUnsigned, amount.of(width));
  const Integer far = amount.of(width - 1) - near;
  const Integer upper = goes_left ? high.with(Opcode::ShiftLeft, near) : (high << 1).with(Opcode::ShiftLeft, far);
  return upper |
         (goes_left ? (low >> 1).with(Opcode::ShiftRightUnsigned, far) : low.with(Opcode::ShiftRightUnsigned, near));
}

ValueId multiplication_overflows(Emitter& emitter, bool is_signed, const Integer& left, const Integer& right,
                                 const Integer& product) {
  const uint32_t width = left.width();
  if (width != 32 && width != 64) {
    const Integer wide = left.resized(2 * width, is_signed);
    const Integer exact = wide.with(Opcode::Multiply, right.resized(2 * width, is_signed));
    return exact.is(Predicate::NotEqual, product.resized(2 * width, is_signed));
  }
  const Opcode opcode = is_signed ? Opcode::MultiplyHighSigned : Opcode::MultiplyHighUnsigned;
  const Integer high(emitter, {left.type(), {emitter.binary(opcode, left.value().id(), right.value().id())}});
  return high.is(Predicate::NotEqual,
                 is_signed ? product.with(Opcode::ShiftRightSigned, left.of(width - 1)) : left.of(0));
}

ValueId overflows(Emitter& emitter, const Row& row, const Integer& left, const Integer& right, const Integer& result) {
  if (row.opcode == Opcode::Multiply) return multiplication_overflows(emitter, row.is_signed(), left, right, result);
  if (row.opcode == Opcode::ShiftLeft)
    return result.with(row.is_signed() ? Opcode::ShiftRightSigned : Opcode::ShiftRightUnsigned, right)
        .is(Predicate::NotEqual, left);
  const bool adds = row.opcode == Opcode::Add;
  if (!row.is_signed()) return (adds ? result : left).is(Predicate::Below, right);
  const Integer changes_sign = result ^ left;
  return (changes_sign & ((adds ? result : left) ^ right)).is_negative();
}

Integer saturate(Emitter& emitter, const Row& row, const Integer& left, const Integer& right) {
  const Integer result = left.with(row.opcode, right);
  const ValueId is_beyond = overflows(emitter, row, left, right, result);
  if (!row.is_signed()) return left.of(row.opcode == Opcode::Subtract ? 0 : -1).where(is_beyond, result);
  // The limit has the sign of the left operand.
  const Integer largest = left.of(-1) >> 1;
  return (largest + (left >> (left.width() - 1))).where(is_beyond, result);
}

Integer order(Emitter& emitter, bool is_signed, const Integer& left, const Integer& right, uint32_t width) {
  const auto truth = [&](Predicate predicate) {
    return Integer(emitter, emitter.truth(left.is(predicate, right))).resized(width, false);
  };
  const Integer is_greater = truth(is_signed ? Predicate::Greater : Predicate::Above);
  return is_greater - truth(is_signed ? Predicate::Less : Predicate::Below);
}

Integer expand_lane(Emitter& emitter, const Row& row, Lanes lanes, const Type* result) {
  const auto operand = [&](size_t index) { return Integer(emitter, lanes[index]); };
  const Integer first = operand(0);
  switch (row.action) {
    case Action::Absolute: return first.negated_where(first.is_negative());
    case Action::Order: return order(emitter, row.is_signed(), first, operand(1), result->width);
    case Action::Count:
      return count_bits(emitter, row.opcode, first,
                        lanes.size() > 1 && emitter.function().as_constant(lanes[1].id()) == 0);
    case Action::Funnel: return funnel(emitter, row.opcode, first, operand(1), operand(2));
    case Action::Saturate: return saturate(emitter, row, first, operand(1));
    default: return reverse(emitter, first, row.action == Action::ReverseBits);
  }
}

Value with_overflow(Emitter& emitter, const Row& row, const IntrinsicCall& call) {
  const Value& left = call.arguments[0];
  Value pair = binary(emitter, row.opcode, left, call.arguments[1]);
  const Type* flags = emitter.types.shaped_like(left.type, emitter.types.integer(1));
  pair.append(map_lanes(emitter, flags, std::array{left, call.arguments[1], pair}, [&](Lanes lanes) {
    return emitter.truth(overflows(emitter, row, {emitter, lanes[0]}, {emitter, lanes[1]}, {emitter, lanes[2]}));
  }));
  pair.type = emitter.types.pair(left.type, flags);
  if (pair.type != call.result()) emitter.fail("'@llvm.", call.name, "' gives a number and an i1");
  return pair;
}

}  // namespace

std::optional<Value> expand_integer_intrinsic(Emitter& emitter, const IntrinsicCall& call) {
  const Row* row = find_intrinsic(rows, call);
  if (!row) return std::nullopt;
  check_types(emitter, call, row->types.text(), true);
  const Lanes arguments = call.arguments;
  if (row->action == Action::Overflow) return with_overflow(emitter, *row, call);
  if (row->action <= Action::Maximum) {
    const Predicate less = row->is_signed() ? Predicate::Less : Predicate::Below;
    const Value keeps_first =
        compare(emitter, row->action == Action::Minimum ? less : ir::swapped(less), arguments[0], arguments[1]);
    return select(emitter, keeps_first, arguments[0], arguments[1]);
  }
  return map_lanes(emitter, call.result(), arguments,
                   [&](Lanes lanes) { return expand_lane(emitter, *row, lanes, call.result()->lane_type()).value(); });
}

}  // namespace prism::llvm
