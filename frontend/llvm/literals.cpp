#include "frontend/llvm/literals.h"

#include <charconv>

#include "support/exact_float.h"

namespace prism::llvm {
namespace {

struct Promise {
  Spelling<8> name;
};

constexpr Promise promises[] = {{"inbounds"}, {"nsw"},  {"nuw"},     {"exact"},   {"disjoint"}, {"nneg"},
                                {"nusw"},     {"fast"}, {"nnan"},    {"ninf"},    {"nsz"},      {"arcp"},
                                {"contract"}, {"afn"},  {"reassoc"}, {"samesign"}};

void clear_beyond(Bits& bits, uint32_t width) { bits.back() &= low_mask((width - 1) % 64 + 1); }

Bits parse_integer(const Token& token, uint32_t width) {
  const bool is_negative = token.text[0] == '-';
  const std::string_view digits = token.text.substr(is_negative ? 1 : 0);
  if (digits.empty()) fail_at(token.offset, "expected an integer");
  Bits bits((width + 63) / 64, 0);
  for (const char digit : digits) {
    if (digit < '0' || digit > '9') fail_at(token.offset, "expected an integer");
    Uint128 carry = digit - '0';
    for (uint64_t& word : bits) {
      carry += Uint128{word} * 10;
      word = static_cast<uint64_t>(carry);
      carry >>= 64;
    }
  }
  if (is_negative) {
    bool carry = true;
    for (uint64_t& word : bits) {
      word = ~word + carry;
      carry &= word == 0;
    }
  }
  clear_beyond(bits, width);
  return bits;
}

uint64_t parse_hexadecimal(const Token& token, std::string_view digits) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, 16);
  if (error != std::errc() || end != digits.end()) fail_at(token.offset, "this is no floating-point number");
  return number;
}

/// A `float` is written as the `double` of the same value. A NaN keeps its payload, and stays signalling.
Uint128 narrowed(uint64_t bits) {
  const ExactFloat number{FloatFormat::Double, bits};
  if (!number.is_nan()) return number.convert(FloatFormat::Single).bits;
  return bits >> 63 << 31 | zero_extend(bits >> 29, 31);
}

Uint128 parse_float(const Token& token, FloatFormat format) {
  const std::string_view text = token.text;
  if (format > FloatFormat::Double) {
    // The x87's digits start with the exponent; the other formats' start with the low word.
    const bool is_x87 = format == FloatFormat::X87;
    const std::string_view prefix = is_x87 ? "0xK" : format == FloatFormat::Quad ? "0xL" : "0xM";
    const size_t first_digits = is_x87 ? 4 : 16;
    if (!text.starts_with(prefix) || text.size() != prefix.size() + first_digits + 16)
      fail_at(token.offset, "expected '", prefix, "' and ", first_digits + 16, " digits");
    const Uint128 first = parse_hexadecimal(token, text.substr(prefix.size(), first_digits));
    const Uint128 second = parse_hexadecimal(token, text.substr(prefix.size() + first_digits));
    return is_x87 ? first << 64 | second : second << 64 | first;
  }
  uint64_t bits = 0;
  if (text.starts_with("0x")) {
    bits = parse_hexadecimal(token, text.substr(2));
  } else {
    const bool is_negative = text[0] == '-';
    const std::optional<ExactFloat> number = ExactFloat::parse(FloatFormat::Double, text.substr(is_negative ? 1 : 0));
    if (!number) fail_at(token.offset, "this is no floating-point number");
    bits = static_cast<uint64_t>((is_negative ? -*number : *number).bits);
  }
  return format == FloatFormat::Single ? narrowed(bits) : bits;
}

}  // namespace

Bits bits_of(Int128 value, uint32_t width) {
  Bits bits;
  for (uint32_t done = 0; done < width; done += 64, value >>= 64) bits.push_back(static_cast<uint64_t>(value));
  clear_beyond(bits, width);
  return bits;
}

bool accept_zero(Lexer& lexer, const Type* type) {
  return (type->is_pointer() && lexer.accept("null")) || lexer.accept("zeroinitializer") || lexer.accept("undef") ||
         lexer.accept("poison");
}

std::optional<Bits> accept_number(Lexer& lexer, const Type* type) {
  const Token token = lexer.token();
  if (lexer.accept(Token::Kind::Number)) {
    if (type->is_integer()) return parse_integer(token, type->width);
    if (!type->is_float()) fail_at(token.offset, "a number cannot have the type '", type, "'");
    return bits_of(static_cast<Int128>(parse_float(token, ir::float_format(type->part_type))), type->width);
  }
  const bool is_truth = type->is_integer() && type->width == 1 && (lexer.accept("true") || lexer.accept("false"));
  return is_truth ? std::optional(bits_of(token.text == "true" ? 1 : 0, 1)) : std::nullopt;
}

std::optional<std::string> accept_string(Lexer& lexer, const Type* type) {
  if (!lexer.accept("c")) return std::nullopt;
  const Token token = lexer.take(Token::Kind::String, "a string");
  std::string bytes = unescape(token.text);
  if (!type->is(Type::Kind::Array) || !type->element->is_integer() || type->element->width != 8 ||
      type->count != bytes.size()) {
    fail_at(token.offset, "a string of ", bytes.size(), " bytes cannot have the type '", type, "'");
  }
  return bytes;
}

bool accept_elements(Lexer& lexer, TypeTable& types, const Type* type,
                     const std::function<void(uint64_t)>& read_element) {
  const char opener = type->is_vector() || type->is_packed ? '<' : type->is(Type::Kind::Array) ? '[' : '{';
  if (type->is_scalar() || !lexer.accept(opener)) return false;
  if (type->is_packed) lexer.expect('{');
  for (uint64_t index = 0; index < type->count; ++index) {
    if (index != 0 && !lexer.accept(',')) lexer.fail("expected ',' and more of the ", type->count, " elements");
    const uint32_t start = lexer.offset();
    const Type* expected = type->member(index).type;
    if (types.read(lexer) != expected) fail_at(start, "expected an element of type '", expected, "'");
    read_element(index);
  }
  if (type->is_packed) lexer.expect('}');
  lexer.expect(opener == '<' ? '>' : opener == '[' ? ']' : '}');
  return true;
}

Promises read_promises(Lexer& lexer) {
  Promises made;
  while (const Promise* promise = accept_word(promises, lexer)) {
    made.no_signed_wrap |= promise->name.matches("nsw");
    made.exact |= promise->name.matches("exact");
  }
  return made;
}

void expect_comma_after_explicit_type(Lexer& lexer, std::string_view operation) {
  if (lexer.accept(',')) return;
  lexer.fail("expected ',' after the type; this '", operation,
             "' may be in the syntax of LLVM 3.6 or older: write the explicit type first, as in '", operation,
             " i32, i32* %p'");
}

}  // namespace prism::llvm
