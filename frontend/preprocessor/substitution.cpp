// Builds the expansion of one macro call: puts arguments in place of parameters, and applies # and ##.
//
// An operand of ## that gives no tokens leaves a placemarker, which pastes as nothing and is removed at the end.
#include "frontend/preprocessor/expander.h"

namespace prism::frontend {
namespace {

constexpr uint8_t origin_flags = Token::FromMacro | Token::FromSystemMacro;

void set_space(Token& token, uint8_t space) { token.flags = (token.flags & ~Token::AfterSpace) | space; }

void remove_placemarkers(std::vector<Token>& tokens, size_t first) {
  uint8_t space = 0;
  size_t kept = first;
  for (size_t index = first; index < tokens.size(); ++index) {
    Token token = tokens[index];
    if (token.is(TokenKind::Placemarker)) {
      space |= token.flags & Token::AfterSpace;
    } else {
      token.flags |= std::exchange(space, 0);
      tokens[kept++] = token;
    }
  }
  tokens.resize(kept);
}

}  // namespace

void Expander::build_expansion(Call& call) {
  call.result.clear();
  call.expanded.clear();
  call.has_placemarkers = false;
  spend(call.macro->body.size(), call.name.location);
  substitute(call, call.macro->body);
  if (call.has_placemarkers) remove_placemarkers(call.result, 0);
}

void Expander::substitute(Call& call, std::span<const Token> body) {
  std::vector<Token>& out = call.result;
  bool follows_paste = false;
  uint8_t space = 0;
  for (size_t index = 0; index < body.size(); ++index) {
    Token item = body[index];
    const size_t first = out.size();
    const bool precedes_paste = item.has(Token::PastesWithNext);
    space |= item.flags & Token::AfterSpace;

    if (item.is(TokenKind::Parameter)) {
      // GNU's `, ## __VA_ARGS__` pastes nothing: it drops the comma if the arguments were left out.
      const bool is_variadic = call.macro->is_variadic && item.length + 1u == call.macro->parameters.size();
      if (follows_paste && is_variadic && out.back().is(TokenKind::Comma) && !item.has(Token::Stringified)) {
        if (call.omits_variadic_argument) out.back().kind = TokenKind::Placemarker;
        call.has_placemarkers = true;
        append_argument(call, item, true);
        follows_paste = precedes_paste;
        space = 0;
        continue;
      }
      append_argument(call, item, follows_paste || precedes_paste);
    } else if (item.is(TokenKind::OptionalStart)) {
      append_optional(call, item, body.subspan(index + 1, item.length));
      index += item.length;
    } else {
      item.location = call.name.location;
      item.flags &= ~Token::PastesWithNext;
      out.push_back(item);
    }

    if (out.size() == first) {
      if (!follows_paste && !precedes_paste) continue;
      out.push_back({TokenKind::Placemarker});
      call.has_placemarkers = true;
    }
    set_space(out[first], std::exchange(space, 0));
    if (follows_paste) paste(call, first);
    follows_paste = precedes_paste;
  }
}

void Expander::append_argument(Call& call, Token parameter, bool is_pasted) {
  const bool is_stringified = parameter.has(Token::Stringified);
  const std::span<const Token> tokens = is_pasted || is_stringified ? written_argument(call, parameter.length)
                                                                    : expanded_argument(call, parameter.length);
  if (is_stringified) {
    call.result.push_back(stringify(tokens, call.name.location));
  } else {
    spend(tokens.size(), call.name.location);
    call.result.insert(call.result.end(), tokens.begin(), tokens.end());
  }
}

void Expander::append_optional(Call& call, Token start, std::span<const Token> inside) {
  const size_t first = call.result.size();
  if (!expanded_argument(call, call.arguments.size() - 1).empty()) substitute(call, inside);
  if (!start.has(Token::Stringified)) return;
  remove_placemarkers(call.result, first);
  const Token string = stringify(std::span(call.result).subspan(first), call.name.location);
  call.result.resize(first);
  call.result.push_back(string);
}

std::span<const Token> Expander::written_argument(const Call& call, size_t index) const {
  const Range range = call.arguments[index].written;
  return std::span(call.written).subspan(range.begin, range.end - range.begin);
}

std::span<const Token> Expander::expanded_argument(Call& call, size_t index) {
  Argument& argument = call.arguments[index];
  if (!argument.names_macros) return written_argument(call, index);
  if (!argument.expanded) {
    const auto begin = static_cast<uint32_t>(call.expanded.size());
    expand_alone(written_argument(call, index), call.expanded);
    argument.expanded = {begin, static_cast<uint32_t>(call.expanded.size())};
  }
  return std::span(call.expanded).subspan(argument.expanded->begin, argument.expanded->end - argument.expanded->begin);
}

Token Expander::stringify(std::span<const Token> tokens, SourceLocation location) {
  spelling_ = '"';
  for (const Token token : tokens) {
    if (token.has(Token::AfterSpace) && spelling_.size() > 1) spelling_ += ' ';
    const bool is_literal = token.is(TokenKind::String) || token.is(TokenKind::Character);
    for (const char character : token.text()) {
      if (character == '"' || (is_literal && character == '\\')) spelling_ += '\\';
      spelling_ += character;
    }
  }
  if ((spelling_.size() - 1 - spelling_.find_last_not_of('\\')) % 2 != 0) {
    environment_.diagnostics.warning(Warning::General, location, "invalid string literal, ignoring final '\\'");
    spelling_.pop_back();
  }
  spelling_ += '"';
  spend(spelling_.size() / sizeof(Token), location);
  Token string = environment_.new_token(TokenKind::String, spelling_, location);
  string.flags = Token::FromMacro;
  return string;
}

/// Joins the token at `right_index` of the result to the one before it.
void Expander::paste(Call& call, size_t right_index) {
  Token& left = call.result[right_index - 1];
  const Token right = call.result[right_index];
  const uint8_t space = left.flags & Token::AfterSpace;
  if (left.is(TokenKind::Placemarker)) {
    left = right;
  } else if (!right.is(TokenKind::Placemarker)) {
    std::optional<Token> joined = join(left, right, call.name.location);
    if (!joined) {
      if (environment_.is_assembly()) return;
      environment_.diagnostics.error(call.name.location, "pasting '", left.text(), "' and '", right.text(),
                                     "' does not give a valid preprocessing token");
      return;
    }
    joined->flags = Token::FromMacro | ((left.flags | right.flags) & origin_flags);
    left = *joined;
  }
  set_space(left, space);
  call.result.erase(call.result.begin() + static_cast<ptrdiff_t>(right_index));
}

std::optional<Token> Expander::join(Token left, Token right, SourceLocation location) {
  spelling_ = left.text();
  spelling_ += right.text();
  spend(spelling_.size() / sizeof(Token), location);
  if (left.is(TokenKind::Identifier) && right.is(TokenKind::Identifier)) {
    return Token{TokenKind::Identifier, 0, 0, location, {environment_.identifiers.intern(spelling_)}};
  }
  if (left.is(TokenKind::Slash) && !right.is(TokenKind::Equal)) return std::nullopt;  // It might open a comment.

  const std::string_view text(environment_.arena.copy(spelling_.c_str(), spelling_.size() + 1).data(),
                              spelling_.size());
  Lexer lexer(environment_, text, location);
  const Token joined = lexer.next();
  return lexer.text_offset() == text.size() ? std::optional(joined) : std::nullopt;
}

}  // namespace prism::frontend
