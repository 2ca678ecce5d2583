#include "support/exact_float.h"

#include <doctest/doctest.h>

#include <array>
#include <string>

namespace prism {
namespace {

using enum FloatFormat;

constexpr Uint128 wide(uint64_t high, uint64_t low) { return Uint128{high} << 64 | low; }

ExactFloat number(FloatFormat format, std::string_view text) {
  return ExactFloat::parse(format, text).value_or(ExactFloat::nan(format, true, 1));
}

bool parses_as(FloatFormat format, std::string_view text, Uint128 bits) { return number(format, text).bits == bits; }

TEST_CASE("a tenth is rounded to each format") {
  CHECK(parses_as(Single, "0.1", 0x3dcccccd));
  CHECK(parses_as(Double, ".1", 0x3fb999999999999a));
  CHECK(parses_as(X87, "1e-1", wide(0x3ffb, 0xcccccccccccccccd)));
  CHECK(parses_as(Quad, "0.1", wide(0x3ffb999999999999, 0x999999999999999a)));
  CHECK(parses_as(DoubleDouble, "0.1", wide(0xbc5999999999999a, 0x3fb999999999999a)));
}

TEST_CASE("a tie goes to the even neighbour, unless any digit follows") {
  CHECK(parses_as(Single, "0x1.000001p0", 0x3f800000));
  CHECK(parses_as(Single, "0x1.000003p0", 0x3f800002));
  CHECK(parses_as(X87, "18446744073709551617", wide(0x403f, 0x8000000000000000)));
  CHECK(parses_as(X87, "18446744073709551617." + std::string(20000, '0') + "1", wide(0x403f, 0x8000000000000001)));
}

TEST_CASE("the ends of the range") {
  CHECK(parses_as(Double, "0x1p-1074", 1));
  CHECK(parses_as(Double, "0x1p-1075", 0));
  CHECK(parses_as(Double, "2.5e-324", 1));
  CHECK(parses_as(Double, "0x0.fffffffffffff8p-1022", 0x0010000000000000));
  CHECK(parses_as(X87, "0x1p-16445", 1));
  CHECK(parses_as(Quad, "1e-99999999999999999999", 0));
  CHECK(number(Single, "3.4028236e38").is_infinite());
  CHECK(number(Quad, "1e99999999999999999999").is_infinite());
}

TEST_CASE("malformed numbers are refused") {
  for (const char* text : {"", ".", "1e", "1e+", "0x1.0", "0xp0", "1.2.3", "inf", "-1"}) {
    CHECK_FALSE(ExactFloat::parse(Double, text));
  }
}

TEST_CASE("wide arithmetic that is rounded again agrees with the host's") {
  const std::array texts = {"0.1", "3", "1e-310", "7e300", "123456.789", "0x1.fffffffffffffp0"};
  for (const char* first : texts) {
    for (const char* second : texts) {
      const ExactFloat left = number(Double, first), right = number(Double, second);
      const ExactFloat wide_left = left.convert(Quad), wide_right = right.convert(Quad);
      CHECK(((wide_left + wide_right).convert(Double).bits == (left + right).bits));
      CHECK(((wide_left - wide_right).convert(Double).bits == (left - right).bits));
      CHECK(((wide_left * wide_right).convert(Double).bits == (left * right).bits));
      CHECK(((wide_left / wide_right).convert(Double).bits == (left / right).bits));
    }
  }
}

TEST_CASE("zeros, infinities and NaNs") {
  const ExactFloat zero{X87, 0}, infinity = ExactFloat::infinity(X87);
  CHECK((-zero + -zero).is_negative());
  CHECK_FALSE((-zero + zero).is_negative());
  CHECK(std::is_eq(zero.compare(-zero)));
  CHECK(std::is_lt((-infinity).compare(zero)));
  CHECK((infinity - infinity).is_nan());
  CHECK((zero * infinity).is_nan());
  CHECK((ExactFloat::nan(Single, true, 5).convert(Double).bits == 0x7ff80000a0000000));
  CHECK((ExactFloat::nan(Double, false, 0).bits == 0x7ff4000000000000));
}

TEST_CASE("conversion to an integer truncates, and fails outside the type") {
  CHECK(((-number(Double, "2147483648.9")).to_integer(32, true) == static_cast<Uint128>(Int128{INT32_MIN})));
  CHECK_FALSE(number(Double, "2147483648").to_integer(32, true));
  CHECK(((-number(Single, "0.9")).to_integer(32, false) == Uint128{0}));
  CHECK_FALSE((-number(Single, "1")).to_integer(32, false));
  CHECK((ExactFloat::from_integer(Single, ~Uint128{0}, true).bits == 0xbf800000));
}

TEST_CASE("a double-double has its larger part first in either byte order") {
  const ExactFloat tenth = number(DoubleDouble, "0.1");
  std::array<uint8_t, 16> bytes{};
  tenth.store(bytes.data(), ByteOrder::Big);
  CHECK((bytes[0] == 0x3f && bytes[8] == 0xbc));
  CHECK((ExactFloat::load(DoubleDouble, bytes.data(), ByteOrder::Big).bits == tenth.bits));
  tenth.store(bytes.data(), ByteOrder::Little);
  CHECK((bytes[7] == 0x3f && bytes[15] == 0xbc));
}

}  // namespace
}  // namespace prism
