#include "frontend/preprocessor/lexer.h"

#include <cstring>
#include <utility>

#include "frontend/preprocessor/characters.h"
#include "support/unicode.h"

namespace prism::frontend {
namespace {

using namespace std::string_view_literals;

constexpr CharacterSet blanks(" \t\f\v");
/// What a skipped line cannot simply be read past.
constexpr CharacterSet notable_when_skipping("\n/\"'\0"sv);

constexpr bool is_beyond_ascii(char character) { return static_cast<uint8_t>(character) >= 0x80; }

/// After a word, these may make it longer, or make it the prefix of a literal.
constexpr bool may_extend_word(char character) {
  return character == '"' || character == '\'' || character == '\\' || is_beyond_ascii(character);
}

/// If `text` starts with a letter beyond ASCII, in UTF-8 or as a universal character name, removes and gives it.
std::optional<char32_t> take_extended_letter(std::string_view& text) {
  if (text.empty()) return std::nullopt;
  std::string_view rest = text;
  const std::optional<char32_t> code = rest[0] == '\\' ? take_universal_character(rest) : take_utf8(rest);
  if (!code || !is_identifier_character(*code)) return std::nullopt;
  text = rest;
  return code;
}

struct Punctuator {
  TokenKind kind;
  unsigned length;
};

/// One of `x`, `x=` and, unless `doubled` is Stray, `xx`.
Punctuator with_variants(const char* text, TokenKind alone, TokenKind with_equal, TokenKind doubled) {
  if (text[1] == '=') return {with_equal, 2};
  if (text[1] == text[0] && doubled != TokenKind::Stray) return {doubled, 2};
  return {alone, 1};
}

Punctuator match_digraph(const char* text) {
  using enum TokenKind;
  if (text[0] == '<' && text[1] == ':') return {LeftBracket, 2};
  if (text[0] == '<' && text[1] == '%') return {LeftBrace, 2};
  if (text[0] == ':' && text[1] == '>') return {RightBracket, 2};
  if (text[0] == '%' && text[1] == '>') return {RightBrace, 2};
  if (text[0] != '%' || text[1] != ':') return {Stray, 0};
  return text[2] == '%' && text[3] == ':' ? Punctuator{HashHash, 4} : Punctuator{Hash, 2};
}

Punctuator match_punctuator(const char* text, bool digraphs) {
  using enum TokenKind;
  const auto digraph_or = [&](Punctuator plain) {
    const Punctuator digraph = match_digraph(text);
    return digraph.length != 0 && digraphs ? digraph : plain;
  };
  switch (text[0]) {
    case '(': return {LeftParen, 1};
    case ')': return {RightParen, 1};
    case '[': return {LeftBracket, 1};
    case ']': return {RightBracket, 1};
    case '{': return {LeftBrace, 1};
    case '}': return {RightBrace, 1};
    case ',': return {Comma, 1};
    case ';': return {Semicolon, 1};
    case '?': return {Question, 1};
    case '~': return {Tilde, 1};
    case ':': return digraph_or({Colon, 1});
    case '.': return text[1] == '.' && text[2] == '.' ? Punctuator{Ellipsis, 3} : Punctuator{Dot, 1};
    case '#': return text[1] == '#' ? Punctuator{HashHash, 2} : Punctuator{Hash, 1};
    case '!': return with_variants(text, Exclaim, ExclaimEqual, Stray);
    case '=': return with_variants(text, Equal, EqualEqual, Stray);
    case '*': return with_variants(text, Star, StarEqual, Stray);
    case '/': return with_variants(text, Slash, SlashEqual, Stray);
    case '^': return with_variants(text, Caret, CaretEqual, Stray);
    case '%': return digraph_or(with_variants(text, Percent, PercentEqual, Stray));
    case '+': return with_variants(text, Plus, PlusEqual, PlusPlus);
    case '&': return with_variants(text, Amp, AmpEqual, AmpAmp);
    case '|': return with_variants(text, Pipe, PipeEqual, PipePipe);
    case '-': return text[1] == '>' ? Punctuator{Arrow, 2} : with_variants(text, Minus, MinusEqual, MinusMinus);
    case '<':
      if (text[1] == '<' && text[2] == '=') return {LessLessEqual, 3};
      return digraph_or(with_variants(text, Less, LessEqual, LessLess));
    case '>':
      if (text[1] == '>' && text[2] == '=') return {GreaterGreaterEqual, 3};
      return with_variants(text, Greater, GreaterEqual, GreaterGreater);
    default: return {Stray, 1};
  }
}

}  // namespace

Lexer::Lexer(Environment& environment, std::string_view text, SourceLocation start)
    : environment_(&environment),
      begin_(text.data()),
      end_(text.data() + text.size()),
      cursor_(begin_),
      start_(start.offset),
      is_strict_c89_(environment.language.standard == Standard::C89 && !environment.language.gnu_extensions) {}

inline Token Lexer::make(TokenKind kind, const char* first, const char* end, uint8_t flags) {
  cursor_ = end;
  Token token = environment_->token_for(kind, {first, end}, location_of(first));
  token.flags = flags;
  return token;
}

inline Token Lexer::word(const char* first, uint8_t flags) {
  const char* end = first + 1;
  while (word_characters.contains(*end)) ++end;
  if (may_extend_word(*end)) [[unlikely]]
    return unusual_word(first, end, flags);
  cursor_ = end;
  return {TokenKind::Identifier, flags, 0, location_of(first), {environment_->identifiers.intern({first, end})}};
}

inline Token Lexer::punctuator(const char* first, uint8_t flags) {
  const Punctuator found = match_punctuator(first, !is_strict_c89_);
  return make(found.kind, first, first + found.length, flags);
}

Token Lexer::next() {
  uint8_t flags = std::exchange(next_flags_, 0);
  for (const char* at = cursor_;;) {
    if (*at == ' ') {
      flags |= Token::AfterSpace;
      while (*++at == ' ') continue;
    }
    if (word_characters.contains(*at)) return is_digit(*at) ? number(at, flags) : word(at, flags);
    switch (*at) {
      case '\n':
        if (in_directive_) return make(TokenKind::EndOfLine, at, at, 0);
        flags = Token::StartsLine;
        ++at;
        continue;
      case '\0':
        if (at == end_) return make(in_directive_ ? TokenKind::EndOfLine : TokenKind::EndOfFile, at, at, 0);
        [[fallthrough]];
      case '\t':
      case '\f':
      case '\v': ++at; break;
      case '/':
        if (at[1] == '*') {
          at = skip_block_comment(at);
        } else if (at[1] == '/' && starts_line_comment(at)) {
          at = find_line_end(at);
        } else {
          return punctuator(at, flags);
        }
        break;
      case '"':
      case '\'': return quoted(at, at, flags);
      case '.': return is_digit(at[1]) ? number(at, flags) : punctuator(at, flags);
      default: return may_extend_word(*at) ? unusual_word(at, at, flags) : punctuator(at, flags);
    }
    flags |= Token::AfterSpace;
  }
}

/// Goes on with a word whose plain part, which may be empty, stops at `end`.
Token Lexer::unusual_word(const char* first, const char* end, uint8_t flags) {
  std::string name(first, end);
  if (is_literal_prefix(name, *end)) return quoted(first, end, flags);
  std::string_view rest(end, end_);
  for (;;) {
    if (word_characters.contains(*rest.data())) {
      name += rest[0];
      rest.remove_prefix(1);
    } else if (const std::optional<char32_t> letter = take_extended_letter(rest)) {
      append_utf8(name, *letter);
    } else {
      break;
    }
  }
  if (name.empty()) {
    take_utf8(rest);
    return make(TokenKind::Stray, first, rest.data(), flags);
  }
  cursor_ = rest.data();
  return {TokenKind::Identifier, flags, 0, location_of(first), {environment_->identifiers.intern(name)}};
}

bool Lexer::is_literal_prefix(std::string_view prefix, char quote) const {
  if (quote != '"' && quote != '\'') return false;
  const LanguageOptions& language = environment_->language;
  const bool has_unicode = language.at_least(language.gnu_extensions ? Standard::C99 : Standard::C11);
  if (prefix == "u8") return quote == '"' ? has_unicode : language.at_least(Standard::C23);
  return prefix == "L" || (has_unicode && (prefix == "u" || prefix == "U"));
}

Token Lexer::number(const char* first, uint8_t flags) {
  const char* end = first + 1;
  for (;; ++end) {
    if (word_characters.contains(*end) || *end == '.') continue;
    const char previous = static_cast<char>(end[-1] | 0x20);
    const bool is_exponent = previous == 'e' || (previous == 'p' && !is_strict_c89_);
    if ((*end == '+' || *end == '-') && is_exponent && end[-2] != '\'') continue;
    const bool is_separator = *end == '\'' && word_characters.contains(end[1]);
    if (!is_separator || !environment_->language.at_least(Standard::C23)) break;
  }
  return make(TokenKind::Number, first, end, flags);
}

/// A literal that its line does not close is one Stray token: it is harmless in text that is skipped or only printed.
Token Lexer::quoted(const char* first, const char* quote, uint8_t flags) {
  const char* closing = find_closing_quote(quote);
  if (*closing == *quote)
    return make(*quote == '"' ? TokenKind::String : TokenKind::Character, first, closing + 1, flags);
  return make(TokenKind::Stray, first, environment_->is_assembly() ? quote + 1 : closing, flags);
}

/// Stops at the end of the line if there is no closing quote.
const char* Lexer::find_closing_quote(const char* quote) const {
  const char* at = quote + 1;
  while (at != end_ && *at != *quote && *at != '\n') at += *at == '\\' && at + 1 != end_ && at[1] != '\n' ? 2 : 1;
  return at;
}

bool Lexer::starts_line_comment(const char* slashes) const {
  if (!is_strict_c89_ || environment_->sources.is_in_system_header(location_of(slashes))) return true;
  if (in_directive_ || slashes[2] == '*') return false;
  environment_->diagnostics.error(location_of(slashes), "C++ style comments are not allowed in ISO C90");
  return true;
}

const char* Lexer::find_line_end(const char* at) const {
  const void* found = std::memchr(at, '\n', end_ - at);
  return found ? static_cast<const char*>(found) : end_;
}

/// Searches for the slash, since comments hold far fewer of those than stars.
const char* Lexer::skip_block_comment(const char* opening) const {
  for (const char* at = opening + 3; at < end_; ++at) {
    at = static_cast<const char*>(std::memchr(at, '/', end_ - at));
    if (!at) break;
    if (at[-1] == '*') return at + 1;
    if (at[1] == '*' && at[2] != '/')
      environment_->diagnostics.warning(Warning::Comment, location_of(at), "\"/*\" within comment");
  }
  environment_->diagnostics.error(location_of(opening), "unterminated comment");
  return end_;
}

const char* Lexer::skip_space(const char* at) const {
  for (;;) {
    if (blanks.contains(*at) || (*at == '\n' && !in_directive_) || (*at == '\0' && at != end_)) {
      ++at;
    } else if (at[0] == '/' && at[1] == '*') {
      at = skip_block_comment(at);
    } else if (at[0] == '/' && at[1] == '/' && !is_strict_c89_) {
      at = find_line_end(at);
    } else {
      return at;
    }
  }
}

/// Gives the start of the next line. A comment may carry this line on over several.
const char* Lexer::skip_line(const char* at) const {
  for (;;) {
    while (!notable_when_skipping.contains(*at)) ++at;
    if (at == end_) return at;
    if (*at == '\n') return at + 1;
    if (at[0] == '/' && at[1] == '*') {
      at = skip_block_comment(at);
    } else if (at[0] == '/' && at[1] == '/') {
      at = find_line_end(at);
    } else if (*at == '\'' && at != begin_ && digit_value(at[-1]) < 16 && digit_value(at[1]) < 16 && at[2] != '\'') {
      ++at;  // A digit separator.
    } else if (*at == '"' || *at == '\'') {
      const char* closing = find_closing_quote(at);
      at = *closing == *at ? closing + 1 : closing;
    } else {
      ++at;
    }
  }
}

void Lexer::end_directive() {
  cursor_ = skip_line(cursor_);
  in_directive_ = false;
  next_flags_ = Token::StartsLine;
}

void Lexer::skip_to_directive() {
  for (;;) {
    cursor_ = skip_space(cursor_);
    if (cursor_ == end_) return;
    if ((*cursor_ == '#' || *cursor_ == '%') && match_punctuator(cursor_, !is_strict_c89_).kind == TokenKind::Hash)
      return;
    cursor_ = skip_line(cursor_);
  }
}

std::optional<std::string_view> Lexer::header_name() {
  const char* first = skip_space(cursor_);
  if (*first != '<' && *first != '"') return std::nullopt;
  const std::string_view line(first, find_line_end(first));
  const size_t last = line.find(*first == '<' ? '>' : '"', 1);
  if (last == std::string_view::npos) return std::nullopt;
  cursor_ = first + last + 1;
  return line.substr(0, last + 1);
}

}  // namespace prism::frontend
