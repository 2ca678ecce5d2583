// Declarations, function definitions and initializers.
#include "frontend/parser/parser.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/conversions.h"
#include "frontend/warnings/specifiers.h"

namespace prism::frontend {

using enum TokenKind;

void Parser::parse_file_scope_item() {
  while (accept(KwExtension)) ++context_.extension_depth;
  if (at(Semicolon)) {
    context_.extension(advance(), "ISO C does not allow extra ';' outside of a function");
  } else if (at(KwAsm)) {
    const SourceLocation location = advance();
    expect(LeftParen);
    context_.top_level_assembly.emplace_back(parse_text(), location);
    context_.has_assembly = true;
    expect(RightParen);
    expect_semicolon();
  } else {
    parse_declaration(nullptr);
  }
  context_.extension_depth = 0;
}

void Parser::parse_declaration(StatementList* statements, const Attributes& leading) {
  if (at(KwStaticAssert)) return parse_static_assert();
  Specifiers specifiers = parse_specifiers(DeclaratorRole::Ordinary, leading);
  if (accept(Semicolon)) return check_empty_declaration(context_, specifiers);
  if (statements && specifiers.bounds)
    statements->append(make_expression_statement(std::exchange(specifiers.bounds, nullptr), specifiers.location));

  Declarator declarator = parse_declarator(specifiers, DeclaratorRole::Ordinary);
  const ParameterList* list = declarator.parameters;
  const bool is_old_style = list && !list->has_prototype && !list->parameters.empty();
  if (list && (at(LeftBrace) || (is_old_style && starts_specifiers(token_)))) {
    if (!statements) return parse_function_definition(specifiers, declarator);
    if (is_in_first_column(specifiers.location)) {
      context_.error(specifiers.location, "expected '}' before the definition of '", declarator.name,
                     "'; nested functions are not supported");
      throw MisplacedDefinition{specifiers, declarator};
    }
    context_.error(declarator.location, "nested functions are not supported");
    throw SyntaxError();
  }
  const bool is_bare = specifiers.is_implicit_int && !specifiers.has_storage() && !specifiers.type->qualifiers;
  if (is_bare && specifiers.attributes.empty() && !context_.language.at_least(Standard::C99))
    context_.warning(Warning::Constraint, declarator.location, "data definition has no type or storage class");
  if (is_old_style)
    context_.warning(Warning::Constraint, declarator.location,
                     "parameter names (without types) in function declaration");
  parse_init_declarator(specifiers, declarator, statements);
  while (accept(Comma)) {
    if (specifiers.is_deduced && !specifiers.is_auto)
      context_.error(previous_.location, "'__auto_type' may only be used with a single declarator");
    Specifiers own = specifiers;
    parse_attributes(own.attributes);
    declarator = parse_declarator(own, DeclaratorRole::Ordinary);
    parse_init_declarator(own, declarator, statements);
  }
  expect_semicolon();
}

Expr* Parser::parse_deducing_initializer(const Specifiers& specifiers, Declarator& declarator) {
  expect(Equal);
  Expr* value = value_of(context_, parse_assignment());
  if (value->is_bit_field()) context_.error(value->location, "a deduced type cannot come from a bit-field");
  declarator.type = qualify(context_, value->type->unqualified, specifiers.type->qualifiers, declarator.location);
  return value;
}

void Parser::parse_init_declarator(const Specifiers& specifiers, Declarator& declarator, StatementList* statements) {
  Expr* deducing_value = specifiers.is_deduced ? parse_deducing_initializer(specifiers, declarator) : nullptr;
  const bool has_initializer = deducing_value || accept(Equal);
  if (statements && declarator.bounds)
    statements->append(make_expression_statement(declarator.bounds, declarator.location));
  Entity* entity = declare(context_, specifiers, declarator, has_initializer);

  std::optional<InitializerBuilder> builder;
  if (has_initializer) {
    const Type* type = initialized_type(context_, *entity, declarator);
    if (type->has_variable_size && !(at(LeftBrace) && peek().is(RightBrace))) {
      context_.error(declarator.location, "variable-sized object may not be initialized");
      type = context_.types.error();
    }
    builder.emplace(context_, type, entity->kind == EntityKind::Global);
    deducing_value ? builder->add(deducing_value) : parse_initializer(*builder);
  }
  InitializerBuilder* initializer = builder ? &*builder : nullptr;
  if (entity->kind == EntityKind::Local) {
    statements->append(finish_automatic_object(context_, static_cast<Local&>(*entity), initializer));
  } else if (entity->kind == EntityKind::Global && !entity->type->is_function()) {
    finish_static_object(context_, static_cast<Global&>(*entity), initializer);
  }
}

void Parser::parse_function_definition(const Specifiers& specifiers, const Declarator& declarator) {
  begin_function(context_, specifiers, declarator);
  while (starts_specifiers(token_)) {
    const Specifiers own = parse_specifiers(DeclaratorRole::Parameter);
    if (at(Semicolon)) context_.warning(Warning::Constraint, own.location, "empty declaration");
    while (!at(Semicolon)) {
      const Declarator parameter = parse_declarator(own, DeclaratorRole::Parameter);
      if (!parameter.name) fail("identifier");
      declare_old_style_parameter(context_, own, parameter);
      if (!accept(Comma)) break;
    }
    expect_semicolon();
  }
  finish_parameters(context_, *declarator.parameters);
  finish_function(context_, parse_block());
}

void Parser::parse_static_assert() {
  const SourceLocation location = advance();
  context_.extension_before(Standard::C11, location, "ISO C does not support '_Static_assert' before C11");
  expect(LeftParen);
  const Expr* condition = require_integer_constant(context_, parse_conditional(), "expression in static assertion");
  const bool has_message = accept(Comma);
  if (!has_message)
    context_.extension_before(Standard::C23, location, "ISO C does not support omitting the string before C23");
  if (has_message && !at(String)) fail("string literal");
  const std::string_view message = has_message ? parse_string()->text : "";
  expect(RightParen);
  if (condition && condition->bits == 0) {
    context_.error(location, "static assertion failed",
                   has_message ? concat(": \"", message.substr(0, message.find('\0')), "\"") : "");
  }
  expect_semicolon();
}

void Parser::parse_initializer(InitializerBuilder& builder) {
  if (!at(LeftBrace)) {
    ExprPool& expressions = context_.body->expressions;
    const ExprPool::Mark mark = expressions.mark();
    builder.add(parse_assignment());
    if (builder.is_static()) expressions.rewind(mark);
    return;
  }
  const Nesting nesting(*this);
  builder.open_brace(open_brace());
  if (at(RightBrace))
    context_.extension_before(Standard::C23, token_.location, "ISO C forbids empty initializer braces before C23");
  while (!at(RightBrace)) {
    if (at(Dot) || at(LeftBracket) || (at(Identifier) && peek().is(Colon))) parse_designators(builder);
    parse_initializer(builder);
    if (!accept(Comma)) break;
  }
  builder.close_brace(close_brace());
}

void Parser::parse_designators(InitializerBuilder& builder) {
  builder.start_designators();
  if (at(Identifier)) {
    context_.extension(token_.location, "obsolete use of designated initializer with ':'");
    builder.designate_member(token_.identifier, token_.location);
    advance();
    advance();
    return;
  }
  context_.extension_before(Standard::C99, token_.location, "ISO C90 forbids specifying subobject to initialize");
  size_t count = 0;
  for (; at(Dot) || at(LeftBracket); ++count) {
    const SourceLocation location = advance();
    if (previous_.is(Dot)) {
      builder.designate_member(expect_identifier(), location);
      continue;
    }
    Expr* first = parse_conditional();
    Expr* last = accept(Ellipsis) ? parse_conditional() : nullptr;
    if (last) context_.extension(location, "ISO C forbids specifying range of elements to initialize");
    builder.designate_index(first, last, location);
    expect(RightBracket);
  }
  const bool may_omit_sign = count == 1 && previous_.is(RightBracket);
  if (accept(Equal)) return;
  if (!may_omit_sign) fail_for_token(Equal);
  context_.extension(token_.location, "obsolete use of designated initializer without '='");
}

}  // namespace prism::frontend
