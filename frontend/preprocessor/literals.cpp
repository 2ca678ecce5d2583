#include "frontend/preprocessor/literals.h"

#include "frontend/preprocessor/characters.h"
#include "support/unicode.h"

namespace prism::frontend {
namespace {

bool has_base_prefix(std::string_view spelling, char letter) {
  return spelling.size() > 2 && spelling[0] == '0' && (spelling[1] | 0x20) == letter;
}

bool read_suffix(std::string_view suffix, IntegerLiteral& literal) {
  const auto take = [&](std::string_view lower, std::string_view upper) {
    if (!suffix.starts_with(lower) && !suffix.starts_with(upper)) return false;
    suffix.remove_prefix(lower.size());
    return true;
  };
  while (!suffix.empty()) {
    const bool has_size = literal.long_count != 0 || literal.is_bit_precise;
    if (!literal.is_unsigned && take("u", "U")) {
      literal.is_unsigned = true;
    } else if (!has_size && take("ll", "LL")) {
      literal.long_count = 2;
    } else if (!has_size && take("l", "L")) {
      literal.long_count = 1;
    } else if (!has_size && take("wb", "WB")) {
      literal.is_bit_precise = true;
    } else if (!literal.is_imaginary && (take("i", "I") || take("j", "J"))) {
      literal.is_imaginary = true;
    } else {
      return false;
    }
  }
  return true;
}

Encoding encoding_of(std::string_view spelling) {
  switch (spelling[0]) {
    case 'L': return Encoding::Wide;
    case 'U': return Encoding::Utf32;
    case 'u': return spelling[1] == '8' ? Encoding::Utf8 : Encoding::Utf16;
    default: return Encoding::Plain;
  }
}

/// Turns the insides of quoted tokens into code units.
class QuotedDecoder {
 public:
  QuotedDecoder(unsigned unit_size, ByteOrder order, Diagnostics& diagnostics, std::string& out)
      : unit_size_(unit_size), order_(order), diagnostics_(diagnostics), out_(out) {}

  void decode(Token token) {
    location_ = token.location;
    rest_ = token.text();
    rest_.remove_prefix(rest_.find(rest_.back()) + 1);
    rest_.remove_suffix(1);
    while (!rest_.empty()) {
      if (rest_[0] == '\\') {
        decode_escape();
      } else if (unit_size_ == 1) {
        const std::string_view plain = rest_.substr(0, rest_.find('\\'));
        out_ += plain;
        rest_.remove_prefix(plain.size());
      } else if (const std::optional<char32_t> code = take_utf8(rest_)) {
        add_character(*code);
      } else {
        diagnostics_.error(location_, "invalid UTF-8 in a wide literal");
      }
    }
  }

 private:
  void decode_escape() {
    constexpr std::string_view letters = "abefnrtvE\\'\"?({[%";
    constexpr std::string_view meanings = "\a\b\033\f\n\r\t\v\033\\'\"?({[%";
    const char letter = rest_.size() > 1 ? rest_[1] : '\\';
    if (letter == 'u' || letter == 'U') return decode_universal_character();
    rest_.remove_prefix(1);
    if (digit_value(letter) < 8) return decode_number(8, 3);
    if (letter == 'x') {
      rest_.remove_prefix(1);
      return decode_number(16, SIZE_MAX);
    }
    const size_t index = letters.find(letter);
    if (index == std::string_view::npos) {
      diagnostics_.warning(Warning::Constraint, location_, "unknown escape sequence '\\", letter, "'");
      return;
    }
    add_unit(meanings[index]);
    if (!rest_.empty()) rest_.remove_prefix(1);
  }

  void decode_number(unsigned base, size_t most_digits) {
    uint64_t value = 0;
    bool overflowed = false;
    size_t count = 0;
    for (; count < std::min(most_digits, rest_.size()) && digit_value(rest_[count]) < base; ++count) {
      value = value * base + digit_value(rest_[count]);
      overflowed |= !fits_unsigned(value, unit_size_ * 8);
    }
    rest_.remove_prefix(count);
    if (count == 0) diagnostics_.error(location_, "\\x is not followed by a hexadecimal digit");
    if (overflowed) diagnostics_.warning(Warning::Constraint, location_, "escape sequence is out of range");
    add_unit(static_cast<uint32_t>(value));
  }

  void decode_universal_character() {
    const std::optional<char32_t> code = take_universal_character(rest_);
    if (!code) {
      diagnostics_.error(location_, "incomplete universal character name");
      rest_.remove_prefix(1);
      return;
    }
    const bool is_basic = *code < 0xa0 && *code != '$' && *code != '@' && *code != '`';
    const bool is_valid = !is_basic && *code <= 0x10ffff && (*code < 0xd800 || *code > 0xdfff);
    if (!is_valid) diagnostics_.error(location_, "invalid universal character name");
    add_character(is_valid ? *code : U'?');
  }

  void add_character(char32_t code) {
    if (unit_size_ == 1) return append_utf8(out_, code);
    if (unit_size_ == 4 || code < 0x10000) return add_unit(code);
    add_unit(0xd800 + ((code - 0x10000) >> 10));
    add_unit(0xdc00 + (code & 0x3ff));
  }

  void add_unit(uint32_t unit) {
    for (unsigned index = 0; index < unit_size_; ++index) {
      out_ += static_cast<char>(unit >> 8 * (order_ == ByteOrder::Big ? unit_size_ - 1 - index : index));
    }
  }

  unsigned unit_size_;
  ByteOrder order_;
  Diagnostics& diagnostics_;
  std::string& out_;
  std::string_view rest_;
  SourceLocation location_;
};

}  // namespace

bool is_floating_literal(std::string_view spelling) {
  const char exponent = has_base_prefix(spelling, 'x') ? 'p' : 'e';
  for (const char character : spelling) {
    if (character == '.' || (character | 0x20) == exponent) return true;
  }
  return false;
}

std::optional<IntegerLiteral> decode_integer(Token token, Diagnostics& diagnostics) {
  std::string_view rest = token.text();
  unsigned base = rest[0] == '0' ? 8 : 10;
  if (has_base_prefix(rest, 'x') && digit_value(rest[2]) < 16) base = 16;
  if (has_base_prefix(rest, 'b') && digit_value(rest[2]) < 2) base = 2;
  if (base == 16 || base == 2) rest.remove_prefix(2);

  IntegerLiteral literal{.is_decimal = base == 10};
  const unsigned digit_limit = std::max(base, 10u);
  for (; !rest.empty(); rest.remove_prefix(1)) {
    if (rest[0] == '\'' && rest.size() > 1 && digit_value(rest[1]) < digit_limit) continue;
    const unsigned digit = digit_value(rest[0]);
    if (digit >= digit_limit) break;
    if (digit >= base) {
      diagnostics.error(token.location, "invalid digit '", rest[0], "' in ", base == 8 ? "an octal" : "a binary",
                        " constant");
      return std::nullopt;
    }
    literal.overflowed |= __builtin_mul_overflow(literal.value, Uint128{base}, &literal.value);
    literal.overflowed |= __builtin_add_overflow(literal.value, Uint128{digit}, &literal.value);
  }
  if (read_suffix(rest, literal)) return literal;
  diagnostics.error(token.location, "invalid suffix '", rest, "' on an integer constant");
  return std::nullopt;
}

CharacterLiteral decode_character(Token token, const TargetFacts& facts, Diagnostics& diagnostics) {
  const Encoding encoding = encoding_of(token.text());
  std::string bytes;
  const unsigned unit_size = code_unit_size(encoding, facts);
  QuotedDecoder(unit_size, ByteOrder::Big, diagnostics, bytes).decode(token);
  uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<uint8_t>(byte);

  const bool is_multiple = bytes.size() > unit_size;
  constexpr std::string_view too_long = "character constant is too long for its type";
  if (bytes.empty()) {
    diagnostics.error(token.location, "empty character constant");
  } else if (is_multiple && encoding == Encoding::Utf8) {
    diagnostics.error(token.location, too_long);
  } else if (is_multiple && (encoding != Encoding::Plain || bytes.size() > 4)) {
    diagnostics.warning(Warning::General, token.location, too_long);
  } else if (is_multiple) {
    diagnostics.warning(Warning::Multichar, token.location, "multi-character character constant");
  }

  // Several plain characters fill an int, first one highest. Of several wide ones, the last counts.
  const unsigned bits = encoding == Encoding::Plain && is_multiple ? 32 : unit_size * 8;
  const bool is_signed = encoding == Encoding::Plain ? is_multiple || facts.char_is_signed
                                                     : encoding == Encoding::Wide && facts.wide_char_is_signed();
  return {encoding, is_signed ? sign_extend(value, bits) : static_cast<int64_t>(zero_extend(value, bits))};
}

StringLiteral decode_string(std::span<const Token> tokens, const TargetFacts& facts, Diagnostics& diagnostics) {
  StringLiteral literal;
  for (const Token token : tokens) {
    const Encoding encoding = encoding_of(token.text());
    if (literal.encoding == Encoding::Plain) literal.encoding = encoding;
    if (encoding != Encoding::Plain && encoding != literal.encoding) {
      diagnostics.error(token.location, "string literals with different prefixes cannot be joined");
    }
  }
  QuotedDecoder decoder(code_unit_size(literal.encoding, facts), facts.byte_order, diagnostics, literal.bytes);
  for (const Token token : tokens) decoder.decode(token);
  return literal;
}

}  // namespace prism::frontend
