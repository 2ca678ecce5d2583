// Statements.
#include "frontend/warnings/statements.h"
#include "frontend/parser/parser.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/operators.h"
#include "frontend/sema/output_calls.h"
#include "frontend/warnings/expressions.h"
#include "frontend/warnings/marks.h"
#include "frontend/warnings/unused.h"

namespace prism::frontend {

using enum TokenKind;

BlockStatement* Parser::parse_block(Expr** value) {
  const size_t entries = entry_count_;
  BlockStatement* block = begin_block(context_, open_brace());
  StatementList statements;
  const Checkpoint start = checkpoint();
  while (!at(RightBrace) && !at(EndOfFile)) {
    try {
      parse_block_item(statements);
    } catch (const SyntaxError&) {
      recover(start);
    }
  }
  if (value && statements.last && statements.last == last_written_expression_) {
    *value = last_written_expression_->expression;
    (statements.before_last ? statements.before_last->next : statements.first) = nullptr;
  }
  block->first = statements.first;
  block->has_entry = entry_count_ != entries;
  finish_block(context_, *block, token_.location);
  close_brace();
  return block;
}

bool Parser::at_label() { return at(KwCase) || at(KwDefault) || (at(Identifier) && peek().is(Colon)); }

bool Parser::at_declaration() {
  if (at(Identifier) && !token_.identifier->ordinary)
    return peek().is(Identifier) || peek().is(Star);  // An unknown type name.
  return starts_specifiers(token_) || at(KwStaticAssert);
}

void Parser::parse_block_item(StatementList& statements) {
  if (at(KwLabel)) {
    if (statements.first) context_.error(token_.location, "'__label__' must stand at the start of a block");
    return parse_local_labels();
  }
  const unsigned extension_depth = context_.extension_depth;
  while (accept(KwExtension)) ++context_.extension_depth;
  Attributes attributes;
  parse_statement_attributes(attributes);
  if (at_label()) {
    parse_labels(statements, attributes.has(AttributeKind::Unused));
    if (at(RightBrace) || (context_.may_warn(Warning::Pedantic) && !at(KwAttribute) && at_declaration()))
      context_.extension_before(Standard::C23, token_.location, "a label can only be part of a statement before C23");
  } else if (at_declaration()) {
    if (std::exchange(statements.ends_in_code, false)) {
      const bool is_pedantic = !context_.language.at_least(Standard::C99) && context_.may_warn(Warning::Pedantic);
      if (!context_.extension_depth)
        context_.warning(is_pedantic ? Warning::Pedantic : Warning::DeclarationAfterStatement, token_.location,
                         "ISO C90 forbids mixed declarations and code");
    }
    parse_declaration(&statements, attributes);
  } else {
    statements.ends_in_code = true;
    parse_statement(statements);
  }
  context_.extension_depth = extension_depth;
}

void Parser::parse_statement_attributes(Attributes& attributes) {
  const SourceLocation location = token_.location;
  parse_attributes(attributes);
  if (!attributes.has(AttributeKind::Fallthrough)) return;
  context_.function.fallthroughs.push_back(location);
  if (!at(Semicolon)) context_.warning(Warning::Constraint, location, "'fallthrough' attribute not followed by ';'");
  if (!enclosing_.cases) context_.error(location, "invalid use of attribute 'fallthrough' outside of a switch");
}

void Parser::parse_local_labels() {
  context_.extension(advance(), "ISO C forbids label declarations");
  do {
    const SourceLocation location = token_.location;
    declare_local_label(context_, expect_identifier(), location);
  } while (accept(Comma));
  expect_semicolon();
}

void Parser::parse_labels(StatementList& statements, bool may_be_unused) {
  LabelStatement* run = nullptr;  // Cases that follow each other share a label.
  while (at_label()) {
    const Token token = token_;
    const SourceLocation location = advance();
    Expr* low = token.is(KwCase) ? parse_conditional() : nullptr;
    Expr* high = low && accept(Ellipsis) ? parse_conditional() : nullptr;
    if (high) context_.extension(location, "range expressions in switch statements are non-standard");
    expect(Colon);
    if (token.is(Identifier)) {
      Label* label = find_label(context_, token.identifier, location);
      statements.append(define_label(context_, *label, location));
      Attributes attributes;
      while (at(KwAttribute)) parse_attribute_list(attributes);
      label->is_used |= may_be_unused || attributes.has(AttributeKind::Unused);
      ++entry_count_;
    } else if (!enclosing_.cases) {
      context_.error(location, "'", token.text(), "' label not within a switch statement");
    } else {
      if (!run) {
        statements.append(run = enclosing_.cases->add_label(location));
        ++entry_count_;
      }
      low ? enclosing_.cases->add_case(run->label, low, high, location)
          : enclosing_.cases->add_default(run->label, location);
    }
  }
}

/// The body of an `if`, a loop or a `switch`, which has a scope of its own.
Statement* Parser::parse_substatement() {
  StatementList statements;
  const unsigned outer_value_depth = std::exchange(value_depth_, 0);
  context_.scopes.enter();
  for (bool has_label = true; has_label;) {
    Attributes attributes;
    parse_statement_attributes(attributes);
    has_label = at_label();
    if (has_label) parse_labels(statements, attributes.has(AttributeKind::Unused));
  }
  parse_statement(statements);
  context_.scopes.leave();
  value_depth_ = outer_value_depth;
  return statements.first;
}

Statement* Parser::parse_guarded(const Token& guard) {
  const Token body = token_;
  Statement* statement = parse_substatement();
  if (body.is(Semicolon) && (guard.is(KwElse) || (guard.is(KwIf) && !at(KwElse))))
    context_.warning(Warning::EmptyBody, body.location, "suggest braces around empty body in an '", guard.text(),
                     "' statement");
  if (!guard.is(KwDo)) warn_about_indentation(context_, guard, body, token_);
  return statement;
}

void Parser::parse_statement(StatementList& statements) {
  const size_t entries = entry_count_;
  Statement* statement = parse_unlabeled_statement();
  if (!statement) return;
  statement->has_entry = entry_count_ != entries;
  statements.append(statement);
}

Statement* Parser::parse_unlabeled_statement() {
  const Nesting nesting(*this);
  const uint32_t depth = context_.scopes.depth();
  Statement* statement = nullptr;
  // Since C99, what a condition declares is gone after its statement.
  const bool is_compound = at(KwIf) || at(KwWhile) || at(KwDo) || at(KwSwitch);
  if (at(LeftBrace) || at(KwFor) || (is_compound && context_.language.at_least(Standard::C99))) context_.scopes.enter();
  switch (token_.kind) {
    case Semicolon: advance(); break;
    case LeftBrace: statement = parse_block(); break;
    case KwIf: statement = parse_if(); break;
    case KwWhile: statement = parse_while(); break;
    case KwDo: statement = parse_do(); break;
    case KwFor: statement = parse_for(); break;
    case KwSwitch: statement = parse_switch(); break;
    case KwGoto:
    case KwBreak:
    case KwContinue:
    case KwReturn: statement = parse_jump(); break;
    case KwAsm: statement = parse_asm(); break;
    default: statement = parse_expression_statement();
  }
  context_.scopes.leave_to(depth);
  return statement;
}

ExpressionStatement* Parser::make_expression_statement(Expr* expression, SourceLocation location) {
  auto* statement = make_statement<ExpressionStatement>(context_, StatementKind::Expression, location);
  statement->expression = expression;
  return statement;
}

Statement* Parser::parse_expression_statement() {
  const Token first = token_;
  Expr* value = value_of(context_, parse_expression());
  expect_semicolon();
  const bool gives_value = at(RightBrace) && value_depth_ == brace_depth_;
  if (!gives_value) {
    check_discarded(context_, value);
    value = simplify_output_call(context_, value);
  }
  return last_written_expression_ = make_expression_statement(value, first.location);
}

Expr* Parser::parse_condition(SourceLocation keyword) {
  Expr* condition = parse_expression();
  if (condition->is(ExprKind::Assign) && !condition->is_parenthesized) {
    context_.warning(Warning::Parentheses, marks(condition),
                     "suggest parentheses around assignment used as truth value");
  }
  warn_about_truth(context_, condition, keyword);
  return check_condition(context_, condition);
}

Statement* Parser::parse_if() {
  SmallVector<std::pair<IfStatement*, size_t>, 4> chain;
  for (bool has_next = true; has_next;) {
    const Token keyword = token_;
    auto* statement = make_statement<IfStatement>(context_, StatementKind::If, advance());
    if (!chain.empty()) {
      chain.back().first->otherwise = statement;
      context_.scopes.enter();
    }
    chain.emplace_back(statement, entry_count_);
    expect(LeftParen);
    statement->condition = parse_condition(keyword.location);
    expect(RightParen);
    const bool guards_if = at(KwIf);
    statement->then = parse_guarded(keyword);
    const Token after = token_;
    const bool has_else = accept(KwElse);
    if (guards_if && !has_else && statement->then->as<IfStatement>().otherwise)
      context_.warning(Warning::DanglingElse, keyword.location, "suggest explicit braces to avoid ambiguous 'else'");
    has_next = has_else && at(KwIf);
    if (has_else && !has_next) statement->otherwise = parse_guarded(after);
  }
  for (auto [statement, entries] : chain) statement->has_entry = entry_count_ != entries;
  return chain.front().first;
}

LoopStatement* Parser::begin_loop(SourceLocation location) {
  auto* loop = make_statement<LoopStatement>(context_, StatementKind::Loop, location);
  loop->break_label = make_label(context_, nullptr, location);
  loop->continue_label = make_label(context_, nullptr, location);
  return loop;
}

void Parser::parse_loop_body(LoopStatement& loop, const Token& keyword) {
  const Enclosing outer = std::exchange(enclosing_, {loop.break_label, loop.continue_label, enclosing_.cases});
  loop.body = parse_guarded(keyword);
  enclosing_ = outer;
}

Statement* Parser::parse_while() {
  const Token keyword = token_;
  LoopStatement* loop = begin_loop(advance());
  expect(LeftParen);
  loop->condition_location = token_.location;
  loop->condition = parse_condition(keyword.location);
  expect(RightParen);
  parse_loop_body(*loop, keyword);
  return loop;
}

Statement* Parser::parse_do() {
  const Token keyword = token_;
  LoopStatement* loop = begin_loop(advance());
  loop->tests_first = false;
  parse_loop_body(*loop, keyword);
  loop->condition_location = expect(KwWhile);
  expect(LeftParen);
  loop->condition = parse_condition(keyword.location);
  expect(RightParen);
  expect_semicolon();
  return loop;
}

/// Before C23 the first clause of a `for` may declare automatic variables alone.
void Parser::check_loop_declarations() {
  context_.scopes.for_each_innermost([&](const Binding& binding) {
    if (!binding.entity) {
      if (binding.type) context_.error(binding.type->tag->location, "'", binding.type, "' is declared in a 'for' loop");
    } else if (binding.entity->kind != EntityKind::Local && !binding.type->is_error()) {
      context_.error(binding.entity->location, "'", binding.entity->name,
                     "' is not an automatic variable, but is declared in a 'for' loop");
    }
  });
}

/// Becomes a block that holds the first clause and the loop.
Statement* Parser::parse_for() {
  const Token keyword = token_;
  const SourceLocation location = advance();
  expect(LeftParen);
  BlockStatement* block = begin_block(context_, location);
  StatementList statements;
  while (at(KwExtension) && starts_specifiers(peek())) advance();
  if (at_declaration() || at_standard_attributes()) {
    if (!context_.language.at_least(Standard::C99))
      context_.error(location, "'for' loop initial declarations are only allowed in C99 or later");
    parse_declaration(&statements);
    if (!context_.language.at_least(Standard::C23)) check_loop_declarations();
  } else if (!accept(Semicolon)) {
    statements.append(parse_expression_statement());
  }

  const size_t entries = entry_count_;
  LoopStatement* loop = begin_loop(location);
  loop->condition_location = token_.location;
  if (!at(Semicolon)) loop->condition = parse_condition(keyword.location);
  expect(Semicolon);
  loop->step_location = token_.location;
  if (!at(RightParen)) {
    loop->step = value_of(context_, parse_expression());
    check_discarded(context_, loop->step);
  }
  expect(RightParen);
  parse_loop_body(*loop, keyword);
  loop->has_entry = entry_count_ != entries;
  statements.append(loop);
  block->first = statements.first;
  finish_block(context_, *block, location);
  return block;
}

Statement* Parser::parse_switch() {
  auto* statement = make_statement<SwitchStatement>(context_, StatementKind::Switch, advance());
  expect(LeftParen);
  SwitchBuilder cases(context_, *statement, parse_expression());
  expect(RightParen);
  statement->break_label = make_label(context_, nullptr, statement->location);
  const Enclosing outer = std::exchange(enclosing_, {statement->break_label, enclosing_.continue_label, &cases});
  statement->body = parse_substatement();
  enclosing_ = outer;
  cases.finish();
  entry_count_ -= cases.label_count();
  return statement;
}

Statement* Parser::parse_jump() {
  const Token keyword = token_;
  const SourceLocation location = advance();
  Statement* statement = nullptr;
  if (keyword.is(KwReturn)) {
    statement = check_return(context_, at(Semicolon) ? nullptr : parse_expression(), location);
  } else if (keyword.is(KwGoto) && accept(Star)) {
    context_.extension(location, "ISO C forbids 'goto *expr;'");
    statement = check_computed_goto(context_, parse_expression(), location);
  } else if (keyword.is(KwGoto)) {
    statement = make_goto(context_, *find_label(context_, expect_identifier(), location), location);
  } else if (Label* label = keyword.is(KwBreak) ? enclosing_.break_label : enclosing_.continue_label) {
    statement = make_goto(context_, *label, location);
  } else {
    context_.error(location, keyword.text(),
                   keyword.is(KwBreak) ? " statement not within loop or switch" : " statement not within a loop");
  }
  expect_semicolon();
  return statement;
}

std::span<AsmOperand> Parser::parse_asm_operands() {
  SmallVector<AsmOperand, 4> operands;
  while (!at(Colon) && !at(RightParen) && (operands.empty() || accept(Comma))) {
    AsmOperand operand;
    if (accept(LeftBracket)) {
      operand.name = expect_identifier()->name;
      expect(RightBracket);
    }
    operand.constraint = parse_text();
    expect(LeftParen);
    operand.value = parse_expression();
    expect(RightParen);
    operands.push_back(operand);
  }
  return context_.body->arena.copy(operands.data(), operands.size());
}

Statement* Parser::parse_asm() {
  auto* statement = make_statement<AsmStatement>(context_, StatementKind::Asm, advance());
  bool is_goto = false, is_inline = false;
  for (; at(KwVolatile) || at(KwInline) || at(KwGoto); advance()) {
    bool& is_given = at(KwVolatile) ? statement->is_volatile : at(KwGoto) ? is_goto : is_inline;
    if (std::exchange(is_given, true))
      context_.error(token_.location, "duplicate 'asm' qualifier '", token_.text(), "'");
  }
  expect(LeftParen);
  statement->text = parse_text();
  statement->is_basic = !at(Colon);
  if (accept(Colon)) statement->outputs = parse_asm_operands();
  if (accept(Colon)) statement->inputs = parse_asm_operands();
  SmallVector<std::string_view, 4> clobbers;
  if (accept(Colon) && at(String)) {
    do {
      clobbers.push_back(parse_text());
    } while (accept(Comma));
  }
  SmallVector<Label*, 2> labels;
  if (is_goto) {
    expect(Colon);
    do {
      labels.push_back(find_label(context_, expect_identifier(), statement->location));
    } while (accept(Comma));
  }
  expect(RightParen);
  expect_semicolon();
  statement->clobbers = context_.body->arena.copy(clobbers.data(), clobbers.size());
  statement->labels = context_.body->arena.copy(labels.data(), labels.size());
  check_asm(context_, *statement);
  return statement;
}

}  // namespace prism::frontend
