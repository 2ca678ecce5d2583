// The expressions that hold types or statements: `_Generic`, some builtins, and statement expressions.
#include "frontend/parser/parser.h"
#include "frontend/sema/access.h"
#include "frontend/sema/calls.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/operators.h"
#include "frontend/sema/type_relations.h"

namespace prism::frontend {

using enum TokenKind;

Expr* Parser::parse_generic() {
  const Nesting nesting(*this);
  const SourceLocation location = advance();
  context_.extension_before(Standard::C11, location, "ISO C99 does not support '_Generic'");
  expect(LeftParen);
  const Type* type = parse_operand(true, [&] { return value_of(context_, parse_assignment()); })->type->unqualified;
  expect(Comma);
  Expr* chosen = nullptr;
  Expr* fallback = nullptr;
  // Compatibility has no key to sort by, so each type is compared with the earlier ones, or with only so many of them.
  constexpr size_t most_compared = 1024;
  SmallVector<const Type*, 16> seen;
  do {
    const SourceLocation place = token_.location;
    const Type* candidate = accept(KwDefault) ? nullptr : parse_type_name().type;
    expect(Colon);
    if (!candidate) {
      if (fallback) context_.error(place, "duplicate 'default' case in '_Generic'");
      fallback = parse_operand(chosen != nullptr, [&] { return parse_assignment(); });
      continue;
    }
    if (!candidate->is_complete() || candidate->is_variably_modified) {
      context_.error(place, "'_Generic' association cannot have type '", candidate, "'");
    } else if (!candidate->is_error() && std::any_of(seen.begin(), seen.end(), [&](const Type* other) {
                 return are_compatible(other, candidate);
               })) {
      context_.error(place, "'_Generic' specifies two compatible types");
    }
    if (!candidate->is_error() && seen.size() < most_compared) seen.push_back(candidate);
    const bool matches = !chosen && are_compatible(type, candidate);
    Expr* value = parse_operand(!matches, [&] { return parse_assignment(); });
    if (matches) chosen = value;
  } while (accept(Comma));
  expect(RightParen);
  if (type->is_error()) return context_.error_expr(location);
  if (chosen || fallback) return chosen ? chosen : fallback;
  return context_.invalid(location, "'_Generic' selector of type '", type, "' is not compatible with any association");
}

/// Starts after the builtin's name.
Expr* Parser::parse_builtin_form(Builtin builtin) {
  const Nesting nesting(*this);
  const SourceLocation location = previous_.location;
  expect(LeftParen);
  Expr* result = nullptr;
  if (builtin == Builtin::OffsetOf) {
    result = parse_offset_of(location);
  } else if (builtin == Builtin::Choose) {
    result = parse_choice(location);
  } else if (builtin == Builtin::TypesCompatible) {
    const Type* first = context_.types.without_qualifiers(parse_type_name().type);
    expect(Comma);
    const Type* second = context_.types.without_qualifiers(parse_type_name().type);
    result = context_.make_integer(context_.types.int_type(), are_compatible(first, second), location);
  } else {
    Expr* operand = parse_assignment();
    expect(Comma);
    const TypeName name = parse_type_name();
    result = builtin == Builtin::VaArgument ? check_va_argument(context_, operand, name.type, location)
                                            : check_vector_conversion(context_, operand, name.type, location);
    result = sequence(context_, name.bounds, result);
  }
  expect(RightParen);
  return result;
}

/// Builds the traditional `(size_t)&((type *)0)->member`, which folds unless an index is variable.
Expr* Parser::parse_offset_of(SourceLocation location) {
  const Type* type = parse_type_name().type;
  expect(Comma);
  Expr* object =
      check_dereference(context_, context_.make_integer(context_.types.pointer_to(type), 0, location), location);
  object = check_member(context_, object, expect_identifier(), false, location);
  for (Nesting nesting(*this); at(Dot) || at(LeftBracket); nesting.deepen()) {
    const SourceLocation step = advance();
    if (previous_.is(Dot)) {
      object = check_member(context_, object, expect_identifier(), false, step);
      continue;
    }
    if (object->type->is_pointer()) object = context_.invalid(step, "cannot apply 'offsetof' through a pointer");
    object = check_subscript(context_, object, parse_expression(), step);
    expect(RightBracket);
  }
  Expr* offset = convert(context_, check_address(context_, object, location), context_.types.size_type());
  offset->is_loose_constant = false;
  return offset;
}

Expr* Parser::parse_choice(SourceLocation location) {
  const Expr* condition =
      require_integer_constant(context_, parse_assignment(), "first argument to '__builtin_choose_expr'");
  const bool takes_first = condition && condition->bits != 0;
  expect(Comma);
  Expr* first = parse_operand(!takes_first, [&] { return parse_assignment(); });
  expect(Comma);
  Expr* second = parse_operand(takes_first, [&] { return parse_assignment(); });
  return !condition ? context_.error_expr(location) : takes_first ? first : second;
}

Expr* Parser::parse_statement_expression(SourceLocation location) {
  if (!context_.function.block) {
    context_.error(location, "braced-group within expression allowed only inside a function");
    throw SyntaxError();
  }
  context_.extension(location, "ISO C forbids braced-groups within expressions");
  const Obligation* obligations = context_.function.obligations;
  add_obligation(context_, Obligation::Kind::StatementExpression);
  const unsigned outer_value_depth = std::exchange(value_depth_, brace_depth_ + 1);
  context_.scopes.enter();
  Expr* value = nullptr;
  const BlockStatement* block = parse_block(&value);
  context_.scopes.leave();
  value_depth_ = outer_value_depth;
  context_.function.obligations = obligations;
  // As in gcc, a constant that stands alone stays one.
  if (value && value->is_number() && !block->first) {
    value->is_loose_constant = true;
    return value;
  }
  Expr* made = context_.make(ExprKind::Statements, value ? value->type->unqualified : context_.types.void_type(),
                             location, value);
  made->block = block;
  made->has_effects = true;
  return made;
}

}  // namespace prism::frontend
