// Every operation unpacks its operands to `significand * 2^exponent`, computes with integers of any length, and rounds
// once. The host's float and double are IEEE formats themselves, so ordinary numbers of those two take a shorter way.
// A double-double rounds as a number of 106 bits, and is then split into its nearest double and the rest.
#include "support/exact_float.h"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <limits>

namespace prism {
namespace {

static_assert(std::numeric_limits<float>::is_iec559 && std::numeric_limits<double>::is_iec559);

using BigInteger =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

struct Layout {
  int precision;
  int exponent_bits;
  int stored_bits;  ///< Of the significand. Only the x87 format stores the leading one.

  int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  int special_exponent() const { return (1 << exponent_bits) - 1; }
  /// That of the smallest denormal.
  int least_exponent() const { return 2 - bias() - precision; }
  Uint128 leading_one() const { return Uint128{1} << (precision - 1); }
  Uint128 stored_mask() const { return (Uint128{1} << stored_bits) - 1; }
  Uint128 sign() const { return Uint128{1} << (stored_bits + exponent_bits); }
  int exponent_of(Uint128 bits) const { return static_cast<int>(bits >> stored_bits) & special_exponent(); }
  Uint128 fraction_of(Uint128 bits) const { return bits & (leading_one() - 1); }
};

/// That of a double-double describes its larger part.
Layout layout_of(FloatFormat format) {
  constexpr Layout layouts[] = {{24, 8, 23}, {53, 11, 52}, {64, 15, 64}, {113, 15, 112}, {53, 11, 52}};
  return layouts[static_cast<unsigned>(format)];
}

struct Finite {
  bool is_negative = false;
  BigInteger significand;
  int exponent = 0;
};

int width_of(const BigInteger& value) { return value == 0 ? 0 : static_cast<int>(msb(value)) + 1; }

ExactFloat with_sign(const ExactFloat& positive, bool is_negative) { return is_negative ? -positive : positive; }

Finite exact_sum(Finite left, Finite right) {
  if (left.exponent > right.exponent) std::swap(left, right);
  right.significand <<= right.exponent - left.exponent;
  if (left.is_negative == right.is_negative)
    return {left.is_negative, left.significand + right.significand, left.exponent};
  const BigInteger difference = left.significand - right.significand;
  return {difference != 0 && left.is_negative == (difference > 0), abs(difference), left.exponent};
}

Finite unpack_part(const Layout& layout, Uint128 bits) {
  const int exponent = layout.exponent_of(bits);
  const Uint128 significand = (bits & layout.stored_mask()) | (exponent ? layout.leading_one() : 0);
  return {(bits & layout.sign()) != 0, significand, layout.least_exponent() + std::max(exponent - 1, 0)};
}

Finite unpack(const ExactFloat& number) {
  const Layout layout = layout_of(number.format);
  Finite larger = unpack_part(layout, number.bits);
  if (number.format != FloatFormat::DoubleDouble) return larger;
  const Finite smaller = unpack_part(layout, number.bits >> 64);
  return smaller.significand == 0 ? larger : exact_sum(larger, smaller);
}

/// Leaves `precision` bits, or fewer where the exponent is `least_exponent`.
void round_to(Finite& number, int precision, int least_exponent) {
  const int shift = std::max(width_of(number.significand) - precision, least_exponent - number.exponent);
  number.exponent += shift;
  if (shift <= 0) {
    number.significand <<= -shift;
    return;
  }
  const bool has_half = bit_test(number.significand, shift - 1);
  const bool is_above_half = has_half && static_cast<int>(lsb(number.significand)) < shift - 1;
  number.significand >>= shift;
  if (has_half && (is_above_half || bit_test(number.significand, 0))) ++number.significand;
  if (width_of(number.significand) > precision) {
    number.significand >>= 1;
    ++number.exponent;
  }
}

ExactFloat pack_part(FloatFormat format, Finite number) {
  const Layout layout = layout_of(format);
  if (number.significand == 0) return with_sign({format, 0}, number.is_negative);
  round_to(number, layout.precision, layout.least_exponent());
  const auto significand = static_cast<Uint128>(number.significand);
  const int exponent = significand < layout.leading_one() ? 0 : number.exponent - layout.least_exponent() + 1;
  if (exponent >= layout.special_exponent()) return with_sign(ExactFloat::infinity(format), number.is_negative);
  const Uint128 bits = static_cast<Uint128>(exponent) << layout.stored_bits | (significand & layout.stored_mask());
  return with_sign({format, bits}, number.is_negative);
}

ExactFloat pack(FloatFormat format, Finite number) {
  if (format != FloatFormat::DoubleDouble) return pack_part(format, std::move(number));
  const Layout layout = layout_of(format);
  round_to(number, 2 * layout.precision, layout.least_exponent());
  const ExactFloat larger = pack_part(FloatFormat::Double, number);
  if (larger.is_infinite() || larger.is_zero()) return {format, larger.bits};
  return {format, pack_part(FloatFormat::Double, exact_sum(number, unpack(-larger))).bits << 64 | larger.bits};
}

/// Has enough bits to round rightly in any format: the last one says whether anything remained.
Finite quotient(Finite dividend, const Finite& divisor) {
  constexpr int wanted_bits = 120;
  const int shift = std::max(0, wanted_bits + width_of(divisor.significand) - width_of(dividend.significand));
  BigInteger whole, rest;
  divide_qr(dividend.significand << shift, divisor.significand, whole, rest);
  return {dividend.is_negative != divisor.is_negative, whole * 2 + (rest != 0 ? 1 : 0),
          dividend.exponent - divisor.exponent - shift - 1};
}

float as_float(const ExactFloat& number) { return std::bit_cast<float>(static_cast<uint32_t>(number.bits)); }
double as_double(const ExactFloat& number) { return std::bit_cast<double>(static_cast<uint64_t>(number.bits)); }
ExactFloat from_host(float value) { return {FloatFormat::Single, std::bit_cast<uint32_t>(value)}; }
ExactFloat from_host(double value) { return {FloatFormat::Double, std::bit_cast<uint64_t>(value)}; }

/// For finite operands.
template <class Operation>
std::optional<ExactFloat> on_host(const ExactFloat& left, const ExactFloat& right, Operation operation) {
  if (left.format == FloatFormat::Single) return from_host(operation(as_float(left), as_float(right)));
  if (left.format == FloatFormat::Double) return from_host(operation(as_double(left), as_double(right)));
  return std::nullopt;
}

ExactFloat invalid_result(FloatFormat format) { return ExactFloat::nan(format, true, 0); }

template <class Host>
std::optional<ExactFloat> parse_on_host(std::string_view text) {
  Host value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(from_host(value)) : std::nullopt;
}

/// `value * base^scale`
struct Digits {
  BigInteger value;
  int64_t scale = 0;
  int64_t count = 0;  ///< Without leading zeros.
};

/// Takes the digits and the point off `text`.
std::optional<Digits> read_digits(std::string_view& text, int base) {
  // No halfway point between two numbers of any format has more digits. Of the rest, only that they are there counts.
  constexpr int64_t most_digits = 12000;
  Digits digits;
  bool has_digit = false, has_point = false, has_more = false;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text[0] == '.' && !std::exchange(has_point, true)) continue;
    unsigned digit = 0;
    if (std::from_chars(text.data(), text.data() + 1, digit, base).ec != std::errc()) break;
    has_digit = true;
    digits.scale -= has_point;
    if (digits.count == most_digits) {
      ++digits.scale;
      has_more |= digit != 0;
    } else if (digit != 0 || digits.count != 0) {
      digits.value = digits.value * base + digit;
      ++digits.count;
    }
  }
  if (has_more) digits = {digits.value * base + 1, digits.scale - 1, digits.count + 1};
  return has_digit ? std::optional(std::move(digits)) : std::nullopt;
}

std::optional<int64_t> read_exponent(std::string_view text, char letter) {
  if (text.empty() || (text[0] | ' ') != letter) return std::nullopt;
  text.remove_prefix(1);
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  constexpr int64_t beyond_any_text = int64_t{1} << 40;
  int64_t exponent = 0;
  for (char digit : text) {
    if (digit < '0' || digit > '9') return std::nullopt;
    exponent = std::min(exponent * 10 + (digit - '0'), beyond_any_text);
  }
  return is_negative ? -exponent : exponent;
}

ExactFloat from_decimal(FloatFormat format, const Digits& digits) {
  constexpr int64_t beyond_any_format = 5000;
  if (digits.count == 0 || digits.scale + digits.count < -beyond_any_format) return {format, 0};
  if (digits.scale + digits.count > beyond_any_format) return ExactFloat::infinity(format);
  const auto scale = static_cast<int>(digits.scale);
  const BigInteger fives = pow(BigInteger(5), std::abs(scale));
  if (scale >= 0) return pack(format, {false, digits.value * fives, scale});
  return pack(format, quotient({false, digits.value, scale}, {false, fives, 0}));
}

unsigned size_in_memory(FloatFormat format) {
  constexpr unsigned sizes[] = {4, 8, 10, 16, 16};
  return sizes[static_cast<unsigned>(format)];
}

/// Where in memory byte number `index` of the bit pattern lies.
unsigned place_of_byte(FloatFormat format, unsigned index, ByteOrder order) {
  if (order == ByteOrder::Little) return index;
  return format == FloatFormat::DoubleDouble ? index ^ 7 : size_in_memory(format) - 1 - index;
}

}  // namespace

std::optional<ExactFloat> ExactFloat::parse(FloatFormat format, std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0X")) {
    text.remove_prefix(2);
    const auto digits = read_digits(text, 16);
    const auto exponent = read_exponent(text, 'p');
    if (!digits || !exponent) return std::nullopt;
    constexpr int64_t beyond_any_format = 100'000;
    const int64_t scale = std::clamp(4 * digits->scale + *exponent, -beyond_any_format, beyond_any_format);
    return pack(format, {false, digits->value, static_cast<int>(scale)});
  }
  if (format <= FloatFormat::Double && !text.empty() && text[0] >= '0' && text[0] <= '9') {
    const auto number = format == FloatFormat::Single ? parse_on_host<float>(text) : parse_on_host<double>(text);
    if (number) return number;
  }
  auto digits = read_digits(text, 10);
  const auto exponent = text.empty() ? 0 : read_exponent(text, 'e');
  if (!digits || !exponent) return std::nullopt;
  digits->scale += *exponent;
  return from_decimal(format, *digits);
}

ExactFloat ExactFloat::from_integer(FloatFormat format, Uint128 value, bool is_signed) {
  const bool is_negative = is_signed && static_cast<Int128>(value) < 0;
  return pack(format, {is_negative, is_negative ? -value : value, 0});
}

ExactFloat ExactFloat::infinity(FloatFormat format) {
  const Layout layout = layout_of(format);
  const Uint128 exponent = static_cast<Uint128>(layout.special_exponent()) << layout.stored_bits;
  return {format, exponent | (layout.leading_one() & layout.stored_mask())};
}

ExactFloat ExactFloat::nan(FloatFormat format, bool quiet_bit, Uint128 payload) {
  const Uint128 quiet = layout_of(format).leading_one() >> 1;
  const Uint128 fraction = (payload & (quiet - 1)) | (quiet_bit ? quiet : 0);
  return {format, infinity(format).bits | (fraction ? fraction : quiet >> 1)};
}

ExactFloat ExactFloat::convert(FloatFormat to) const {
  if (to == format) return *this;
  if (is_infinite()) return with_sign(infinity(to), is_negative());
  if (is_nan()) {
    const int gain = layout_of(to).precision - layout_of(format).precision;
    const Uint128 fraction = layout_of(format).fraction_of(bits);
    const Uint128 moved = gain >= 0 ? fraction << gain : fraction >> -gain;
    return with_sign(nan(to, moved & (layout_of(to).leading_one() >> 1), moved), is_negative());
  }
  return pack(to, unpack(*this));
}

std::optional<Uint128> ExactFloat::to_integer(unsigned width, bool is_signed) const {
  if (is_nan() || is_infinite()) return std::nullopt;
  const Finite number = unpack(*this);
  BigInteger whole =
      number.exponent >= 0 ? number.significand << number.exponent : number.significand >> -number.exponent;
  if (whole == 0) return 0;
  if (number.is_negative && !is_signed) return std::nullopt;
  if (width_of(number.is_negative ? whole - 1 : whole) > static_cast<int>(width) - is_signed) return std::nullopt;
  const auto magnitude = static_cast<Uint128>(whole);
  return number.is_negative ? -magnitude : magnitude;
}

void ExactFloat::store(uint8_t* bytes, ByteOrder order) const {
  for (unsigned index = 0; index < size_in_memory(format); ++index) {
    bytes[place_of_byte(format, index, order)] = static_cast<uint8_t>(bits >> 8 * index);
  }
}

ExactFloat ExactFloat::load(FloatFormat format, const uint8_t* bytes, ByteOrder order) {
  ExactFloat number{format, 0};
  for (unsigned index = 0; index < size_in_memory(format); ++index) {
    number.bits |= Uint128{bytes[place_of_byte(format, index, order)]} << 8 * index;
  }
  return number;
}

bool ExactFloat::is_nan() const {
  const Layout layout = layout_of(format);
  return layout.exponent_of(bits) == layout.special_exponent() && layout.fraction_of(bits) != 0;
}

bool ExactFloat::is_infinite() const {
  const Layout layout = layout_of(format);
  return layout.exponent_of(bits) == layout.special_exponent() && layout.fraction_of(bits) == 0;
}

bool ExactFloat::is_zero() const { return (bits & (layout_of(format).sign() - 1)) == 0; }
bool ExactFloat::is_negative() const { return (bits & layout_of(format).sign()) != 0; }

ExactFloat ExactFloat::operator-() const {
  const Uint128 sign = layout_of(format).sign();
  const bool has_smaller_part = format == FloatFormat::DoubleDouble && bits >> 64 != 0;
  return {format, bits ^ sign ^ (has_smaller_part ? sign << 64 : 0)};
}

ExactFloat ExactFloat::operator+(const ExactFloat& other) const {
  if (is_nan() || other.is_nan()) return is_nan() ? *this : other;
  if (is_infinite() && other.is_infinite() && is_negative() != other.is_negative()) return invalid_result(format);
  if (is_infinite() || other.is_infinite()) return is_infinite() ? *this : other;
  if (const auto sum = on_host(*this, other, std::plus())) return *sum;
  return pack(format, exact_sum(unpack(*this), unpack(other)));
}

ExactFloat ExactFloat::operator-(const ExactFloat& other) const { return *this + (other.is_nan() ? other : -other); }

ExactFloat ExactFloat::operator*(const ExactFloat& other) const {
  if (is_nan() || other.is_nan()) return is_nan() ? *this : other;
  const bool negative = is_negative() != other.is_negative();
  if (is_infinite() || other.is_infinite()) {
    return is_zero() || other.is_zero() ? invalid_result(format) : with_sign(infinity(format), negative);
  }
  if (const auto product = on_host(*this, other, std::multiplies())) return *product;
  const Finite left = unpack(*this), right = unpack(other);
  return pack(format, {negative, left.significand * right.significand, left.exponent + right.exponent});
}

ExactFloat ExactFloat::operator/(const ExactFloat& other) const {
  if (is_nan() || other.is_nan()) return is_nan() ? *this : other;
  if ((is_infinite() && other.is_infinite()) || (is_zero() && other.is_zero())) return invalid_result(format);
  const bool negative = is_negative() != other.is_negative();
  if (is_infinite() || other.is_zero()) return with_sign(infinity(format), negative);
  if (other.is_infinite()) return with_sign({format, 0}, negative);
  if (const auto result = on_host(*this, other, std::divides())) return *result;
  return pack(format, quotient(unpack(*this), unpack(other)));
}

std::partial_ordering ExactFloat::compare(const ExactFloat& other) const {
  if (is_nan() || other.is_nan()) return std::partial_ordering::unordered;
  const auto infinite_sign = [](const ExactFloat& number) {
    return !number.is_infinite() ? 0 : number.is_negative() ? -1 : 1;
  };
  if (is_infinite() || other.is_infinite()) return infinite_sign(*this) <=> infinite_sign(other);
  const Finite difference = exact_sum(unpack(*this), unpack(-other));
  if (difference.significand == 0) return std::partial_ordering::equivalent;
  return difference.is_negative ? std::partial_ordering::less : std::partial_ordering::greater;
}

}  // namespace prism
