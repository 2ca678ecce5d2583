// `strtol`, `strtod` and their kin.
#include "middle/interpreter/library/conversions.h"

#include <cctype>
#include <cerrno>

#include "middle/interpreter/library/call.h"
#include "middle/interpreter/library/formats.h"
#include "middle/interpreter/library/reals.h"

namespace prism::interpreter {

extern "C" Quad strtof128(const char*, char**) noexcept;

namespace {

/// The start of a string, as far as it might be a number. What follows need not even be readable.
std::string_view number_text(const ByteReader& string, bool is_real) {
  size_t length = 0;
  while (std::isspace(string[length])) ++length;
  if (is_among(string[length], "+-")) ++length;
  for (int previous = 0;; previous = string[length++]) {
    const int next = string[length];
    const bool is_of_real = is_among(next, "._(") || (is_among(next, "+-") && is_among(previous, "eEpP"));
    if (is_real && next == ')') return string.text(length + 1);
    if (!std::isalnum(next) && !(is_real && is_of_real)) return string.text(length);
  }
}

void store_end(Call& call, size_t length) {
  if (call.pointer(1).bits != 0) call.memory.store_pointer(call.pointer(1), call.pointer(0) + length);
}

Value convert_integer(Call& call, unsigned size, bool is_signed) {
  const int base = call.integer(2);
  if (base < 0 || base == 1 || base > 36) return call.failure(EINVAL, 0);
  const ParsedInteger parsed = parse_integer(number_text(call.reader(0), false), base, size, is_signed);
  store_end(call, parsed.length);
  return parsed.is_out_of_range ? call.failure(ERANGE, parsed.bits) : parsed.bits;
}

Value convert_plain_integer(Call& call, unsigned size) {
  return parse_integer(number_text(call.reader(0), false), 10, size, true).bits;
}

Value convert_real(Call& call, FloatFormat format, bool has_end = true) {
  size_t length = 0;
  errno = 0;
  const ExactFloat number = parse_real(format, std::string(number_text(call.reader(0), true)), length);
  if (errno != 0) call.library.set_errno(errno);
  if (has_end) store_end(call, length);
  return number.bits;
}

constexpr LibraryEntry entries[] = {
    {"strtol", [](Call& call) { return convert_integer(call, call.word_size(), true); }},
    {"strtoul", [](Call& call) { return convert_integer(call, call.word_size(), false); }},
    {"strtoll strtoimax", [](Call& call) { return convert_integer(call, 8, true); }},
    {"strtoull strtoumax", [](Call& call) { return convert_integer(call, 8, false); }},
    {"atoi atol", [](Call& call) { return convert_plain_integer(call, call.word_size()); }},
    {"atoll", [](Call& call) { return convert_plain_integer(call, 8); }},
    {"strtof", [](Call& call) { return convert_real(call, FloatFormat::Single); }},
    {"strtod", [](Call& call) { return convert_real(call, FloatFormat::Double); }},
    {"strtold", [](Call& call) { return convert_real(call, call.target.long_double_format); }},
    {"atof", [](Call& call) { return convert_real(call, FloatFormat::Double, false); }},
};

}  // namespace

unsigned digit_value(int character) {
  return std::isdigit(character) ? character - '0' : std::isalpha(character) ? std::tolower(character) - 'a' + 10 : 36;
}

ParsedInteger parse_integer(std::string_view text, unsigned base, unsigned size, bool is_signed) {
  const auto character = [&](size_t index) { return index < text.size() ? static_cast<uint8_t>(text[index]) : 0; };
  size_t at = 0;
  while (std::isspace(character(at))) ++at;
  const bool is_negative = character(at) == '-';
  if (is_among(character(at), "+-")) ++at;
  const bool has_prefix =
      character(at) == '0' && is_among(character(at + 1), "xX") && digit_value(character(at + 2)) < 16;
  if (base == 0) base = has_prefix ? 16 : character(at) == '0' ? 8 : 10;
  if (base == 16 && has_prefix) at += 2;
  if (digit_value(character(at)) >= base) return {};

  const uint64_t largest = is_signed ? low_mask(8 * size - 1) + is_negative : low_mask(8 * size);
  Uint128 magnitude = 0;
  for (; digit_value(character(at)) < base; ++at) {
    if (magnitude <= largest) magnitude = magnitude * base + digit_value(character(at));
  }
  if (magnitude > largest) return {is_signed && is_negative ? -largest : largest, at, true};
  return {static_cast<uint64_t>(is_negative ? -magnitude : magnitude), at};
}

ExactFloat parse_real(FloatFormat format, const std::string& text, size_t& length) {
  char* end = nullptr;
  ExactFloat number{format};
  if (format == FloatFormat::Single) {
    number.bits = std::bit_cast<uint32_t>(std::strtof(text.c_str(), &end));
  } else if (format == FloatFormat::Double) {
    number.bits = std::bit_cast<uint64_t>(std::strtod(text.c_str(), &end));
  } else {
    number = from_quad(strtof128(text.c_str(), &end), format);
  }
  length = end - text.c_str();
  return number;
}

std::span<const LibraryEntry> conversion_functions() { return entries; }

}  // namespace prism::interpreter
