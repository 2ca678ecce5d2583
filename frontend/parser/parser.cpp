// Reading tokens, reporting syntax errors, and finding a place to go on after one.
#include "frontend/parser/parser.h"
#include <optional>
#include "frontend/sema/access.h"
#include "support/source_manager.h"

namespace prism::frontend {

Parser::Parser(Preprocessor& preprocessor, Context& context) : preprocessor_(preprocessor), context_(context) {
  advance();
  if (at(TokenKind::EndOfFile)) context_.extension(token_.location, "ISO C forbids an empty translation unit");
}

bool Parser::parse_external_declaration() {
  if (at(TokenKind::EndOfFile)) return false;
  FunctionBody& body = *context_.body;
  body.expressions.rewind({});
  body.locals.clear();
  body.references.clear();
  body.helpers.clear();
  const Checkpoint start = checkpoint();
  const SourceLocation first = token_.location;
  try {
    parse_with_missing_braces(start);
  } catch (const SyntaxError&) {
    recover(start);
    // Indented text out here is the rest of a function that lost an opening brace.
    while (!is_in_first_column(first) && !at(TokenKind::EndOfFile) && !is_in_first_column(token_.location)) advance();
    accept(TokenKind::RightBrace);
    context_.body = std::make_shared<FunctionBody>();
    context_.function = {};
  }
  return true;
}

void Parser::parse_with_missing_braces(const Checkpoint& start) {
  std::optional<MisplacedDefinition> misplaced;
  for (;;) {
    try {
      return misplaced ? parse_function_definition(misplaced->specifiers, misplaced->declarator)
                       : parse_file_scope_item();
    } catch (const MisplacedDefinition& definition) {
      // The body stays, as it holds the new function's parameters. After the error nothing will be lowered.
      misplaced = definition;
      restore(start);
      value_depth_ = 0;
      context_.function = {};
      context_.body->labels.clear();
    }
  }
}

bool Parser::is_in_first_column(SourceLocation location) const {
  const std::string_view before = context_.sources.text_before(location);
  return before.empty() || before.ends_with('\n');
}

const Token& Parser::peek() {
  if (!has_peeked_) peeked_ = read_token();
  has_peeked_ = true;
  return peeked_;
}

Identifier* Parser::expect_identifier() {
  if (!at(TokenKind::Identifier)) fail("identifier");
  advance();
  return previous_.identifier;
}

/// A semicolon that is missing at the end of a line is reported there, and parsing goes on as if it were not.
void Parser::expect_semicolon() {
  if (accept(TokenKind::Semicolon)) return;
  SourceLocation location = previous_.location;
  if (!previous_.has(Token::FromMacro)) location.offset += previous_.text().size();
  const Diagnostics::Report report = report_expected("';'", location);
  if (!at(TokenKind::EndOfFile)) report.insert(";");
  if (!token_.has(Token::StartsLine) && !at(TokenKind::RightBrace)) throw SyntaxError();
}

SourceLocation Parser::open_brace() {
  const SourceLocation location = expect(TokenKind::LeftBrace);
  ++brace_depth_;
  return location;
}

SourceLocation Parser::close_brace() {
  const SourceLocation location = expect(TokenKind::RightBrace);
  --brace_depth_;
  return location;
}

Diagnostics::Report Parser::report_expected(std::string_view what, SourceLocation location) {
  const bool is_at_end = at(TokenKind::EndOfFile);
  const SourceLocation here = is_at_end ? previous_.location : token_.location;
  if (std::exchange(last_syntax_error_, here) == here) return {};
  if (is_at_end) return context_.error(previous_.location, "expected ", what, " at end of input");
  if (!token_.is_word() && token_.kind < TokenKind::LeftParen)
    return context_.error(location, "expected ", what, " before ", describe(token_.kind));
  return context_.error(location, "expected ", what, " before '",
                        token_.is_word() ? token_.text() : describe(token_.kind), "'");
}

void Parser::fail(std::string_view expected) {
  report_expected(expected, token_.location);
  throw SyntaxError();
}

void Parser::fail_for_token(TokenKind expected) { fail(concat("'", describe(expected), "'")); }

void Parser::fail_for_depth() {
  context_.diagnostics.fatal(token_.location, "nesting is deeper than the limit of ", limits::nesting_depth, " levels");
}

/// Whether the rest of the line closes a parenthesis that it does not open, as it does in the head of a `for` loop.
bool Parser::is_inside_parentheses() const {
  constexpr size_t longest_head = 200;
  if (token_.has(Token::StartsLine) || at(TokenKind::EndOfFile)) return false;
  int depth = 0;
  for (const char character : context_.sources.text_from(token_.location).substr(0, longest_head)) {
    depth += (character == '(') - (character == ')');
    if (depth < 0 || std::string_view("\n/\"'{}").find(character) != std::string_view::npos) break;
  }
  return depth < 0;
}

Parser::Checkpoint Parser::checkpoint() const {
  return {context_.scopes.depth(), brace_depth_, context_.dead_depth, context_.extension_depth, enclosing_};
}

void Parser::restore(const Checkpoint& checkpoint) {
  context_.scopes.leave_to(checkpoint.scope_depth);
  context_.dead_depth = checkpoint.dead_depth;
  context_.extension_depth = checkpoint.extension_depth;
  brace_depth_ = checkpoint.brace_depth;
  enclosing_ = checkpoint.enclosing;
}

/// Skips past the next `;` or block at the checkpoint's level, or up to the `}` that closes that level.
void Parser::recover(const Checkpoint& checkpoint) {
  const bool was_in_braces = brace_depth_ > checkpoint.brace_depth;
  unsigned depth = brace_depth_ - checkpoint.brace_depth;
  restore(checkpoint);
  if (Identifier* name = std::exchange(broken_name_, nullptr); name && !name->ordinary)
    declare_placeholder(context_, name, token_.location);
  while (!at(TokenKind::EndOfFile) && !(depth == 0 && at(TokenKind::RightBrace))) {
    advance();
    if (previous_.is(TokenKind::LeftBrace)) ++depth;
    if (previous_.is(TokenKind::RightBrace) && --depth == 0 && !was_in_braces && !at(TokenKind::KwElse)) return;
    if (previous_.is(TokenKind::Semicolon) && depth == 0 && !at(TokenKind::KwElse) && !is_inside_parentheses()) return;
  }
}

}  // namespace prism::frontend
