#include "frontend/preprocessor/conditionals.h"

#include "frontend/preprocessor/condition.h"

namespace prism::frontend {
namespace {

bool is_opening(Directive directive) { return directive >= Directive::If && directive <= Directive::Ifndef; }
bool is_alternative(Directive directive) { return directive >= Directive::Elif && directive <= Directive::Else; }

}  // namespace

void Conditionals::run(Token hash, Token name) {
  const Directive directive = directive_named(name);
  if (is_opening(directive)) {
    if (!begin(hash, name)) skip_groups();
  } else if (open_.size() == reader_.input.current().outer_conditionals) {
    reader_.diagnostics().error(name.location, "#", name.text(), " without #if");
  } else if (directive == Directive::Endif) {
    end(name);
  } else if (!begin_alternative(name)) {
    skip_groups();
  }
}

/// Returns whether the group is taken.
bool Conditionals::begin(Token hash, Token name) {
  const Identifier* guard = hash.location == reader_.input.current().first_token ? find_guard(name) : nullptr;
  const bool is_taken = test(name);
  open_.push_back({name.location, guard, is_taken});
  return is_taken;
}

bool Conditionals::begin_alternative(Token name) {
  Conditional& conditional = open_.back();
  if (conditional.has_else) {
    reader_.diagnostics()
        .error(name.location, "#", name.text(), " after #else")
        .note(conditional.location, "the conditional began here");
  }
  conditional.guard = nullptr;
  if (directive_named(name) == Directive::Else) {
    conditional.has_else = true;
    reader_.finish_at_end(name, Warning::EndifLabels);
    return !std::exchange(conditional.was_taken, true);
  }
  return !conditional.was_taken && (conditional.was_taken = test(name));
}

void Conditionals::end(Token name) {
  reader_.finish_at_end(name, Warning::EndifLabels);
  if (open_.back().guard && reader_.lexer().peek() == '\0')
    reader_.input.current().found.file->guard = open_.back().guard;
  open_.pop_back();
}

bool Conditionals::test(Token name) {
  const Directive directive = directive_named(name);
  if (directive == Directive::If || directive == Directive::Elif) {
    return evaluate_condition(reader_.environment, reader_.expander).value_or(0) != 0;
  }
  const std::optional<Token> macro = reader_.macro_name(name);
  if (!macro) return false;
  reader_.finish_at_end(name);
  return is_defined(*macro->identifier) == (directive == Directive::Ifdef || directive == Directive::Elifdef);
}

const Identifier* Conditionals::find_guard(Token name) const {
  Lexer ahead = reader_.lexer();
  if (directive_named(name) != Directive::Ifndef) {
    if (directive_named(name) != Directive::If || !ahead.next().is(TokenKind::Exclaim)) return nullptr;
    if (ahead.next().text() != "defined") return nullptr;
  }
  const bool is_parenthesized = ahead.peek() == '(';
  if (is_parenthesized) ahead.next();
  const Token macro = ahead.next();
  if (is_parenthesized) ahead.next();
  return macro.is(TokenKind::Identifier) && ahead.next().is(TokenKind::EndOfLine) ? macro.identifier : nullptr;
}

/// Passes over text until a group of the innermost conditional is taken, or the conditional ends.
void Conditionals::skip_groups() {
  Lexer& lexer = reader_.lexer();
  for (size_t nested = 0;;) {
    reader_.finish();
    lexer.skip_to_directive();
    if (lexer.next().is(TokenKind::EndOfFile)) return;
    lexer.begin_directive();
    const Token name = lexer.next();
    const Directive directive = directive_named(name);
    if (is_opening(directive)) {
      ++nested;
    } else if (directive == Directive::Endif) {
      if (nested-- == 0) return end(name);
    } else if (nested == 0 && is_alternative(directive) && begin_alternative(name)) {
      return;
    }
  }
}

void Conditionals::end_file() {
  for (; open_.size() > reader_.input.current().outer_conditionals; open_.pop_back()) {
    reader_.diagnostics().error(open_.back().location, "unterminated conditional directive");
  }
}

}  // namespace prism::frontend
