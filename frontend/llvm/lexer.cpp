#include "frontend/llvm/lexer.h"

#include <array>
#include <bit>
#include <charconv>
#include <cstring>

namespace prism::llvm {
namespace {

using Kind = Token::Kind;

constexpr bool is_digit(char character) { return character >= '0' && character <= '9'; }

constexpr std::array<bool, 256> name_characters = [] {
  std::array<bool, 256> table{};
  for (const char character : std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._")) {
    table[static_cast<uint8_t>(character)] = true;
  }
  return table;
}();

bool is_in_name(char character) { return name_characters[static_cast<uint8_t>(character)]; }

const char* skip_blanks(const char* at) {
  for (;; ++at) {
    while (*at == ' ') ++at;
    if (*at == ';') at += std::strcspn(at, "\n");
    if (*at != '\n' && *at != '\t' && *at != '\r') return at;
  }
}

}  // namespace

[[gnu::always_inline]] inline void Lexer::read_word(Kind kind) {
  const char* end = next_;
  while (is_in_name(*end)) ++end;
  if (kind == Kind::Number && *end == '+') {
    for (++end; is_digit(*end);) ++end;
  }
  token_.kind = kind;
  token_.text = {next_, end};
  next_ = end;
}

void Lexer::advance() {
  next_ = skip_blanks(next_);
  token_.offset = offset_of(next_);
  const char first = *next_;
  switch (first) {
    case '%':
    case '@': {
      const Kind kind = first == '%' ? Kind::Local : Kind::Global;
      *++next_ == '"' ? read_quoted(kind) : read_word(kind);
      if (token_.text.empty()) fail("expected a name after '", first, "'");
      return;
    }
    case '!':
    case '#': ++next_; return read_word(first == '!' ? Kind::Metadata : Kind::Hash);
    case '"': read_quoted(Kind::String); break;
    case '\0':
      if (token_.offset != text_.size()) fail("a null character stands in the text");
      token_ = {Kind::End, token_.offset};
      return;
    default:
      if (!is_in_name(first)) {
        token_.kind = Kind::Mark;
        token_.text = {next_++, 1};
        return;
      }
      read_word(is_digit(first) || first == '-' ? Kind::Number : Kind::Word);
  }
  if (*next_ == ':') {
    token_.kind = Kind::Label;
    ++next_;
  }
}

void Lexer::read_quoted(Kind kind) {
  const char* end = std::strchr(++next_, '"');
  if (!end) fail("this string has no end");
  token_.kind = kind;
  token_.text = {next_, end};
  next_ = end + 1;
}

Token Lexer::take(Kind kind, std::string_view what) {
  if (!is(kind)) fail("expected ", what);
  const Token taken = token_;
  advance();
  return taken;
}

bool Lexer::accept_comma() {
  if (!is(',')) return false;
  const char* following = next_;
  while (*following == ' ') ++following;
  return *following != '!' && accept(',');
}

uint64_t Lexer::take_number() {
  const Token token = take(Kind::Number, "a number");
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(token.text.begin(), token.text.end(), number);
  if (error != std::errc() || end != token.text.end()) fail_at(token.offset, "expected an unsigned number of 64 bits");
  return number;
}

uint32_t Lexer::take_alignment() {
  constexpr uint64_t largest = uint64_t{1} << 28;
  const uint32_t start = offset();
  const uint64_t alignment = take_number();
  if (!std::has_single_bit(alignment) || alignment > largest)
    fail_at(start, "an alignment must be a power of two, up to ", largest);
  return static_cast<uint32_t>(alignment);
}

void Lexer::skip(bool to_end_of_line) {
  size_t depth = 0;
  for (const char* at = text_.data() + token_.offset;; ++at) {
    at += std::strcspn(at, depth == 0 ? "\"(){}[];\n" : "\"(){}[];");
    if (*at == ';') at += std::strcspn(at, "\n");
    if (*at == '"') {
      const char* start = at;
      at = std::strchr(at + 1, '"');
      if (!at) fail_at(offset_of(start), "this string has no end");
    } else if (*at == '(' || *at == '{' || *at == '[') {
      ++depth;
    } else if (*at == ')' || *at == '}' || *at == ']') {
      if (depth == 0) fail_at(offset_of(at), "this '", *at, "' closes nothing");
      if (--depth == 0 && !to_end_of_line) return seek(offset_of(at + 1));
    } else if (depth == 0) {
      return seek(offset_of(at));
    } else if (*at == '\0') {
      fail("a bracket that opens here is never closed");
    }
  }
}

void Lexer::skip_operand() {
  for (size_t angles = 0; !is(Kind::End) && !is(')') && !is(']') && !is('}') && (angles != 0 || !is(','));) {
    if (is('<')) ++angles;
    if (is('>') && angles != 0) --angles;
    is('(') || is('[') || is('{') ? skip_brackets() : advance();
  }
}

std::string unescape(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<uint8_t>(text[at]);
    if (byte == '\\') {
      const std::string_view escape = text.substr(at + 1, 2);
      uint8_t number = 0;
      if (escape.starts_with('\\')) {
        ++at;
      } else if (std::from_chars(escape.begin(), escape.end(), number, 16).ptr - escape.begin() == 2) {
        byte = number;
        at += 2;
      }
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace prism::llvm
