#include "middle/ir/text_lexer.h"

#include <algorithm>
#include <charconv>

namespace prism::ir::text {
namespace {

bool is_digit(char character) { return character >= '0' && character <= '9'; }

bool is_name_character(char character) {
  const int lower = character | ' ';
  return (lower >= 'a' && lower <= 'z') || is_digit(character) || character == '_' || character == '.';
}

}  // namespace

std::optional<std::string> bytes_of(const Token& string) {
  const std::string_view inside = string.text.substr(1, string.text.size() - 2);
  std::string bytes;
  for (size_t at = 0; at < inside.size(); ++at) {
    auto byte = static_cast<uint8_t>(inside[at]);
    if (byte == '\\') {
      const char* digits = inside.data() + at + 1;
      if (at + 2 >= inside.size() || std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2)
        return std::nullopt;
      at += 2;
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

bool is_plain_name(std::string_view name) {
  return !name.empty() && !is_digit(name[0]) && std::all_of(name.begin(), name.end(), is_name_character);
}

void Lexer::skip_blanks(bool skips_lines) {
  while (true) {
    if (peek() == ';') at_ = std::min(text_.find('\n', at_), text_.size());
    if (peek() != ' ' && peek() != '\t' && peek() != '\r' && !(skips_lines && peek() == '\n')) return;
    ++at_;
  }
}

Token::Kind Lexer::scan() {
  using enum Token::Kind;
  const auto skip_while = [&](auto belongs) {
    while (belongs(peek())) ++at_;
  };
  const char first = text_[at_++];
  if (is_digit(first) || ((first == '-' || first == '+') && is_digit(peek()))) {
    skip_while(
        [&](char next) { return is_name_character(next) || ((next == '-' || next == '+') && text_[at_ - 1] == 'e'); });
    return Number;
  }
  if (is_name_character(first)) {
    skip_while([](char next) { return is_name_character(next) || next == '-'; });
    return Word;
  }
  switch (first) {
    case '\n': skip_blanks(true); return LineEnd;
    case '%': skip_while(is_name_character); return Value;
    case '@': skip_while(is_name_character); return Symbol;
    case '$': skip_while(is_digit); return Slot;
    case '!': skip_while([](char next) { return is_digit(next) || next == ':'; }); return Location;
    case '-': at_ += peek() == '>'; return Mark;
    case '"': {
      const size_t end = text_.find_first_of("\"\n", at_);
      if (end == std::string_view::npos || text_[end] != '"') return Mark;
      at_ = end + 1;
      return String;
    }
    default: return Mark;
  }
}

Token Lexer::next() {
  skip_blanks(false);
  const size_t start = at_;
  const Token::Kind kind = at_ == text_.size() ? Token::Kind::End : scan();
  const size_t first = start + (kind >= Token::Kind::Value && kind <= Token::Kind::Location);
  return {kind, text_.substr(first, at_ - first), static_cast<uint32_t>(start)};
}

}  // namespace prism::ir::text
