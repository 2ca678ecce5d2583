#include "frontend/preprocessor/directive_reader.h"
#include "support/spelling.h"

namespace prism::frontend {

namespace {

constexpr std::pair<std::string_view, Directive> directive_names[] = {
    {"if", Directive::If},         {"ifdef", Directive::Ifdef},     {"ifndef", Directive::Ifndef},
    {"elif", Directive::Elif},     {"elifdef", Directive::Elifdef}, {"elifndef", Directive::Elifndef},
    {"else", Directive::Else},     {"endif", Directive::Endif},     {"define", Directive::Define},
    {"undef", Directive::Undef},   {"include", Directive::Include}, {"include_next", Directive::IncludeNext},
    {"import", Directive::Import}, {"embed", Directive::Embed},     {"line", Directive::Line},
    {"error", Directive::Error},   {"warning", Directive::Warning}, {"pragma", Directive::Pragma},
    {"ident", Directive::Ident},   {"sccs", Directive::Ident}};

}  // namespace

std::string_view similar_directive(std::string_view name) {
  Speller speller(name);
  for (const auto& known : directive_names) speller.consider(known.first);
  return speller.best();
}

void mark_directive_names(IdentifierTable& identifiers, const LanguageOptions& language) {
  const bool has_elifdef = language.gnu_extensions || language.at_least(Standard::C23);
  for (const auto& [name, directive] : directive_names) {
    if (!has_elifdef && (directive == Directive::Elifdef || directive == Directive::Elifndef)) continue;
    identifiers.intern(name)->directive = static_cast<uint8_t>(directive);
  }
}

std::optional<Token> DirectiveReader::macro_name(Token directive) const {
  const Token name = lexer().next();
  if (name.is(TokenKind::Identifier)) return name;
  diagnostics().error(name.location, "expected a macro name after #", directive.text());
  return std::nullopt;
}

std::optional<HeaderName> DirectiveReader::header_name() const {
  const SourceLocation location = lexer().next_location();
  std::string spelling;
  if (expander.reads_from_lexer()) spelling = lexer().header_name().value_or("");
  if (spelling.empty()) {
    Token token = expander.next();
    if (token.is(TokenKind::String) || token.is(TokenKind::Less)) spelling = token.text();
    while (spelling.starts_with('<') && !token.is(TokenKind::Greater)) {
      token = expander.next();
      if (token.is(TokenKind::EndOfLine) || token.is(TokenKind::EndOfFile)) break;
      append(spelling, token.has(Token::AfterSpace) && !token.is(TokenKind::Greater) ? " " : "", token.text());
    }
  }
  const bool is_angled = spelling.starts_with('<') && spelling.ends_with('>');
  if (spelling.size() > 2 && (is_angled || spelling.starts_with('"'))) {
    return HeaderName{spelling.substr(1, spelling.size() - 2), is_angled, location};
  }
  diagnostics().error(location, "expected \"FILENAME\" or <FILENAME>");
  return std::nullopt;
}

bool DirectiveReader::expect(TokenKind kind, Token after) const {
  if (expander.next().is(kind)) return true;
  diagnostics().error(after.location, "expected '", describe(kind), "' after '", after.text(), "'");
  return false;
}

std::vector<Token> DirectiveReader::rest_of_line() const {
  std::vector<Token> tokens;
  for (Token token = lexer().next(); !token.is(TokenKind::EndOfLine); token = lexer().next()) tokens.push_back(token);
  return tokens;
}

void DirectiveReader::finish() const {
  if (!lexer().in_directive()) return;
  expander.discard_contexts();
  lexer().end_directive();
}

void DirectiveReader::finish_at_end(Token directive, Warning warning) const {
  if (const Token extra = expander.next_unexpanded(); !extra.is(TokenKind::EndOfLine)) {
    diagnostics().warning(warning, extra.location, "extra tokens at the end of #", directive.text());
  }
  finish();
}

}  // namespace prism::frontend
