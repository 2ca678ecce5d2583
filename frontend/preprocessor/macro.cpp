#include "frontend/preprocessor/macro.h"

#include <algorithm>

namespace prism::frontend {
namespace {

bool are_equivalent(Token first, Token second) {
  constexpr uint8_t compared = Token::AfterSpace | Token::PastesWithNext | Token::Stringified;
  if (first.kind != second.kind || ((first.flags ^ second.flags) & compared) != 0) return false;
  const bool is_numbered = first.is(TokenKind::Parameter) || first.is(TokenKind::OptionalStart);
  return is_numbered ? first.length == second.length : first.text() == second.text();
}

void spell_body(std::string& out, std::span<const Token> body) {
  for (size_t index = 0; index < body.size(); ++index) {
    const Token token = body[index];
    if (token.has(Token::AfterSpace)) out += ' ';
    if (token.has(Token::Stringified)) out += '#';
    if (token.is(TokenKind::OptionalStart)) {
      out += "__VA_OPT__(";
      spell_body(out, body.subspan(index + 1, token.length));
      out += ')';
      index += token.length;
    } else {
      out += token.is(TokenKind::Parameter) ? token.identifier->name : token.text();
    }
    if (token.has(Token::PastesWithNext)) out += " ##";
  }
}

}  // namespace

bool are_equivalent(const Macro& first, const Macro& second) {
  return first.kind == second.kind && first.is_variadic == second.is_variadic &&
         std::ranges::equal(first.parameters, second.parameters) &&
         std::ranges::equal(first.body, second.body, [](Token a, Token b) { return are_equivalent(a, b); });
}

std::string spell_definition(const Identifier& name, const Macro& macro) {
  std::string line = concat("#define ", name.name);
  if (macro.kind == MacroKind::Function) {
    line += '(';
    for (const Identifier* parameter : macro.parameters) {
      if (parameter != macro.parameters.front()) line += ',';
      if (parameter->name != "__VA_ARGS__") line += parameter->name;
    }
    line += macro.is_variadic ? "...)" : ")";
  }
  line += ' ';
  spell_body(line, macro.body);
  return line;
}

MacroReader::MacroReader(Environment& environment)
    : environment_(environment),
      variadic_name_(environment.identifiers.intern("__VA_ARGS__")),
      optional_name_(environment.identifiers.intern("__VA_OPT__")) {}

Macro* MacroReader::read(Lexer& lexer, SourceLocation location, bool is_in_system_header) {
  macro_ = {.location = location};
  origin_flags_ = Token::FromMacro | (is_in_system_header ? Token::FromSystemMacro : 0);
  parameters_.clear();
  body_.clear();

  Token token = lexer.next();
  bool is_valid = true;
  if (token.is(TokenKind::LeftParen) && !token.has(Token::AfterSpace)) {
    macro_.kind = MacroKind::Function;
    is_valid = read_parameters(lexer);
    token = lexer.next();
  } else if (!token.has(Token::AfterSpace) && !token.is(TokenKind::EndOfLine) &&
             environment_.language.at_least(Standard::C99) && !environment_.is_assembly()) {
    environment_.diagnostics.warning(Warning::Constraint, token.location,
                                     "ISO C99 requires whitespace after the macro name");
  }
  is_valid = is_valid && read_body(lexer, token, false);
  for (Identifier* parameter : parameters_) parameter->parameter = 0;
  if (!is_valid) return nullptr;

  macro_.parameters = environment_.arena.copy(parameters_.data(), parameters_.size());
  macro_.body = environment_.arena.copy(body_.data(), body_.size());
  return environment_.arena.make<Macro>(macro_);
}

bool MacroReader::read_parameters(Lexer& lexer) {
  Token token = lexer.next();
  if (token.is(TokenKind::RightParen)) return true;
  for (;; token = lexer.next()) {
    const bool is_named = token.is(TokenKind::Identifier);
    if (!is_named && !token.is(TokenKind::Ellipsis)) return fail(token.location, "expected a parameter name");
    if (!add_parameter(is_named ? token.identifier : variadic_name_, token.location)) return false;
    if (is_named) token = lexer.next();
    if (token.is(TokenKind::Ellipsis)) {
      if ((is_named || !environment_.language.at_least(Standard::C99)) && !environment_.is_assembly()) {
        environment_.diagnostics.warning(
            Warning::VariadicMacros, token.location,
            is_named ? "ISO C does not permit named variadic macros" : "ISO C90 does not permit variadic macros");
      }
      macro_.is_variadic = true;
      token = lexer.next();
    }
    if (token.is(TokenKind::RightParen)) return true;
    if (macro_.is_variadic) return fail(token.location, "expected ')' after '...'");
    if (!token.is(TokenKind::Comma)) return fail(token.location, "expected ',' or ')' in the macro's parameters");
  }
}

bool MacroReader::add_parameter(Identifier* name, SourceLocation location) {
  if (name->parameter != 0) return fail(location, concat("duplicate macro parameter '", name, "'"));
  if (parameters_.size() == UINT16_MAX) return fail(location, "too many macro parameters");
  parameters_.push_back(name);
  name->parameter = static_cast<uint16_t>(parameters_.size());
  return true;
}

/// Reads to the end of the line or, for the inside of `__VA_OPT__`, to its closing parenthesis.
bool MacroReader::read_body(Lexer& lexer, Token first, bool is_optional) {
  constexpr std::string_view misplaced_paste = "'##' cannot appear at either end of a macro's body or of __VA_OPT__";
  std::optional<size_t> last_operand;
  SourceLocation open_paste;
  unsigned depth = 0;
  first.flags = 0;
  for (Token token = first;; token = lexer.next()) {
    if (token.is(TokenKind::EndOfLine) && is_optional) return fail(token.location, "unterminated __VA_OPT__");
    if (token.is(TokenKind::EndOfLine) || (is_optional && token.is(TokenKind::RightParen) && depth-- == 0)) {
      return !open_paste || fail(open_paste, misplaced_paste);
    }
    if (token.is(TokenKind::LeftParen)) ++depth;
    if (token.is(TokenKind::HashHash)) {
      if (!last_operand) return fail(token.location, misplaced_paste);
      body_[*last_operand].flags |= Token::PastesWithNext;
      macro_.is_verbatim = false;
      open_paste = token.location;
      continue;
    }
    open_paste = {};
    last_operand = body_.size();
    if (!read_operand(lexer, token, is_optional)) return false;
  }
}

bool MacroReader::read_operand(Lexer& lexer, Token token, bool is_optional) {
  const auto is_parameter = [](Token name) {
    return name.is(TokenKind::Identifier) && name.identifier->parameter != 0;
  };
  const auto is_optional_start = [&](Token name) {
    return macro_.is_variadic && name.is(TokenKind::Identifier) && name.identifier == optional_name_;
  };
  if (token.is(TokenKind::Hash) && macro_.kind == MacroKind::Function) {
    Lexer ahead = lexer;
    if (Token operand = ahead.next(); is_parameter(operand) || is_optional_start(operand)) {
      lexer = ahead;
      operand.flags = token.flags | Token::Stringified;
      token = operand;
    } else if (!environment_.is_assembly()) {
      return fail(token.location, "'#' is not followed by a macro parameter");
    }
  }
  token.flags |= origin_flags_;
  if (is_parameter(token)) {
    token.kind = TokenKind::Parameter;
    token.length = token.identifier->parameter - 1;
    macro_.is_verbatim = false;
  }
  body_.push_back(token);
  if (!is_optional_start(token)) return true;

  if (is_optional) return fail(token.location, "__VA_OPT__ cannot appear inside __VA_OPT__");
  if (!lexer.next().is(TokenKind::LeftParen)) return fail(token.location, "expected '(' after __VA_OPT__");
  const size_t inside = body_.size();
  if (!read_body(lexer, lexer.next(), true)) return false;
  if (body_.size() - inside > UINT16_MAX) return fail(token.location, "too many tokens in __VA_OPT__");
  body_[inside - 1].kind = TokenKind::OptionalStart;
  body_[inside - 1].length = static_cast<uint16_t>(body_.size() - inside);
  macro_.is_verbatim = false;
  return true;
}

bool MacroReader::fail(SourceLocation location, std::string_view message) {
  environment_.diagnostics.error(location, message);
  return false;
}

}  // namespace prism::frontend
