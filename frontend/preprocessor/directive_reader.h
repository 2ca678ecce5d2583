// Reads the operands that several directives and operators have in common.
#pragma once

#include <optional>
#include <vector>

#include "frontend/preprocessor/expander.h"
#include "frontend/preprocessor/header_search.h"
#include "frontend/preprocessor/input_stack.h"

namespace prism::frontend {

enum class Directive : uint8_t {
  None,
  If,
  Ifdef,
  Ifndef,
  Elif,
  Elifdef,
  Elifndef,
  Else,
  Endif,
  Define,
  Undef,
  Include,
  IncludeNext,
  Import,
  Embed,
  Line,
  Error,
  Warning,
  Pragma,
  Ident,
};

void mark_directive_names(IdentifierTable& identifiers, const LanguageOptions& language);

/// The directive that an unknown name is near to, or an empty name.
std::string_view similar_directive(std::string_view name);

inline Directive directive_named(Token name) {
  return name.is(TokenKind::Identifier) ? static_cast<Directive>(name.identifier->directive) : Directive::None;
}

/// A function that gives nothing has reported why.
struct DirectiveReader {
  Environment& environment;
  InputStack& input;
  Expander& expander;
  HeaderSearch& headers;

  Lexer& lexer() const { return input.lexer(); }
  Diagnostics& diagnostics() const { return environment.diagnostics; }

  /// The identifier after #define, #ifdef and their like.
  std::optional<Token> macro_name(Token directive) const;
  /// `<name>` or `"name"`, written out or made by macros.
  std::optional<HeaderName> header_name() const;
  /// Reads the next token, with macros expanded, and requires it to be of `kind`.
  bool expect(TokenKind kind, Token after) const;
  /// The tokens up to the end of the line, as they were written.
  std::vector<Token> rest_of_line() const;

  /// Goes on to the next line, unless that has been done.
  void finish() const;
  /// The same, with a warning if tokens are left.
  void finish_at_end(Token directive, Warning warning = Warning::Constraint) const;
};

}  // namespace prism::frontend
