#include "middle/ir/evaluate.h"

#include <doctest/doctest.h>

namespace prism::ir {
namespace {

using enum Opcode;
using enum Type;

constexpr Uint128 all_ones = ~Uint128{0};

std::optional<Uint128> apply(Opcode opcode, Type type, Uint128 left, Uint128 right = 0) {
  return evaluate({opcode, type}, type, {left, right, 0}, TargetFacts{.pointer_size = 4});
}

bool gives(std::optional<Uint128> result, Uint128 expected) { return result == expected; }

TEST_CASE("integers wrap at the target's widths") {
  CHECK(gives(apply(Add, I32, 0xffffffff, 2), 1));
  CHECK(gives(apply(PointerAdd, Ptr, 0xfffffffc, 8), 4));
  CHECK(gives(apply(ShiftRightSigned, I32, 0x80000000, 31), 0xffffffff));
  CHECK(gives(apply(RotateRight, I32, 3, 33), 0x80000001));
  CHECK(gives(apply(RemainderSigned, I32, 0xfffffff9, 4), 0xfffffffd));
  CHECK(gives(apply(ByteSwap, I32, 0x01020304), 0x04030201));
  CHECK(gives(apply(CountLeadingZeros, I128, 1), 127));
  CHECK(gives(apply(MultiplyHighSigned, I64, UINT64_MAX, 5), UINT64_MAX));
  CHECK(gives(apply(MultiplyHighUnsigned, I128, all_ones, all_ones), all_ones - 1));
}

TEST_CASE("what is undefined has no value") {
  CHECK_FALSE(apply(DivideUnsigned, I32, 1, 0));
  CHECK_FALSE(apply(DivideSigned, I32, 0x80000000, 0xffffffff));
  CHECK_FALSE(apply(ShiftLeft, I64, 1, 64));
  CHECK_FALSE(apply(CountTrailingZeros, I32, 0));
  CHECK_FALSE(evaluate({FloatToSigned, I32}, F32, {0x4f000000, 0, 0}, {}));
}

TEST_CASE("conversions and comparisons read their operand's type") {
  CHECK(gives(evaluate({SignExtend, I64}, I32, {0x80000000, 0, 0}, {}), 0xffffffff80000000));
  CHECK(gives(evaluate({SignedToFloat, F32}, I32, {0xffffffff, 0, 0}, {}), 0xbf800000));
  CHECK(gives(evaluate({UnsignedToFloat, F32}, I32, {0xffffffff, 0, 0}, {}), 0x4f800000));
  CHECK(evaluate_comparison(Predicate::Less, 0x80000000, 0, 32));
  CHECK_FALSE(evaluate_comparison(Predicate::Less, 0x80000000, 0, 64));
}

TEST_CASE("only the negated float predicates hold for a NaN") {
  for (auto index = static_cast<uint8_t>(Predicate::FloatEqual); index < predicate_count; ++index) {
    CHECK(gives(evaluate({FloatCompare, I32, 0, index}, F32, {0x7fc00000, 0, 0}, {}), index % 2));
  }
}

}  // namespace
}  // namespace prism::ir
