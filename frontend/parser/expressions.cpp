// Expressions. Binary operators are read by precedence climbing, so `a + b + c + ...` is a loop.
#include <array>

#include "frontend/parser/parser.h"
#include "frontend/sema/access.h"
#include "frontend/sema/calls.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/fold.h"
#include "frontend/sema/literals.h"
#include "frontend/sema/operators.h"
#include "frontend/warnings/expressions.h"

namespace prism::frontend {

using enum TokenKind;

namespace {

struct OperatorInfo {
  uint8_t precedence = 0;  ///< Zero unless the token is a binary operator.
  bool assigns = false;
  Operator op = Operator::Add;
};

constexpr auto operators = [] {
  std::array<OperatorInfo, 256> table{};
  const auto add = [&](int precedence, Operator op, TokenKind token, TokenKind assigning = EndOfFile) {
    table[static_cast<size_t>(token)] = {static_cast<uint8_t>(precedence), false, op};
    if (assigning != EndOfFile) table[static_cast<size_t>(assigning)] = {0, true, op};
  };
  add(10, Operator::Multiply, Star, StarEqual);
  add(10, Operator::Divide, Slash, SlashEqual);
  add(10, Operator::Remainder, Percent, PercentEqual);
  add(9, Operator::Add, Plus, PlusEqual);
  add(9, Operator::Subtract, Minus, MinusEqual);
  add(8, Operator::ShiftLeft, LessLess, LessLessEqual);
  add(8, Operator::ShiftRight, GreaterGreater, GreaterGreaterEqual);
  add(7, Operator::Less, Less);
  add(7, Operator::LessEqual, LessEqual);
  add(7, Operator::Greater, Greater);
  add(7, Operator::GreaterEqual, GreaterEqual);
  add(6, Operator::Equal, EqualEqual);
  add(6, Operator::NotEqual, ExclaimEqual);
  add(5, Operator::And, Amp, AmpEqual);
  add(4, Operator::Xor, Caret, CaretEqual);
  add(3, Operator::Or, Pipe, PipeEqual);
  add(2, Operator::And, AmpAmp);
  add(1, Operator::Or, PipePipe);
  return table;
}();

const OperatorInfo& info_of(const Token& token) { return operators[static_cast<size_t>(token.kind)]; }

bool is_constantly(bool truth, const Expr* condition) {
  return condition->is_number() && is_nonzero(condition->bits, condition->type) == truth;
}

}  // namespace

Expr* Parser::parse_expression() {
  Expr* expression = parse_assignment();
  while (at(Comma)) {
    const SourceLocation location = advance();
    expression = check_comma(context_, expression, parse_assignment(), location);
  }
  return expression;
}

Expr* Parser::parse_assignment() {
  Expr* target = parse_conditional();
  const OperatorInfo& info = info_of(token_);
  if (!info.assigns && !at(Equal)) return target;
  const Nesting nesting(*this);
  const SourceLocation location = advance();
  Expr* value = parse_assignment();
  return info.assigns ? check_compound_assignment(context_, info.op, target, value, location)
                      : check_assignment(context_, target, value, location);
}

Expr* Parser::parse_conditional() {
  Expr* operand = parse_unary();
  if (info_of(token_).precedence) operand = parse_binary(operand, 1);
  return at(Question) ? parse_conditional_rest(operand) : operand;
}

/// Reads `a ? b : c ? d : e` from the left, and builds it from the right.
Expr* Parser::parse_conditional_rest(Expr* condition) {
  const Nesting nesting(*this);
  struct Arm {
    Expr* condition;
    Expr* value;
    SourceLocation location;
  };
  SmallVector<Arm, 2> arms;
  bool is_decided = false;
  Expr* rest = condition;
  while (at(Question)) {
    warn_about_truth(context_, rest, token_.location);
    Arm arm{value_of(context_, rest), nullptr, advance()};
    if (!at(Colon))
      arm.value = parse_operand(is_decided || is_constantly(false, arm.condition), [&] { return parse_expression(); });
    expect(Colon);
    arms.push_back(arm);
    is_decided |= is_constantly(true, arm.condition);
    rest = parse_operand(is_decided, [&] { return parse_binary(parse_unary(), 1); });
  }
  for (size_t index = arms.size(); index-- > 0;) {
    rest = check_conditional(context_, arms[index].condition, arms[index].value, rest, arms[index].location);
  }
  return rest;
}

Expr* Parser::parse_binary(Expr* left, int least_precedence) {
  while (info_of(token_).precedence >= least_precedence) {
    const OperatorInfo& info = info_of(token_);
    const bool is_logical = at(AmpAmp) || at(PipePipe), is_or = at(PipePipe);
    const SourceLocation location = advance();
    const auto parse_right = [&] {
      Expr* right = parse_unary();
      return info_of(token_).precedence > info.precedence ? parse_binary(right, info.precedence + 1) : right;
    };
    if (is_logical) {
      Expr* right = parse_operand(is_constantly(is_or, left), parse_right);
      warn_about_logical(context_, is_or, left, right, location);
      left = check_logical(context_, is_or ? ExprKind::LogicalOr : ExprKind::LogicalAnd, left, right, location);
    } else {
      Expr* right = parse_right();
      Expr* result = check_binary(context_, info.op, left, right, location);
      warn_about_binary(context_, info.op, left, right, result, location);
      left = result;
    }
  }
  return left;
}

Expr* Parser::parse_unary() {
  const Token token = token_;
  Expr* primary = nullptr;
  switch (token.kind) {
    case Identifier:
      advance();
      if (token.identifier->builtin && !token.identifier->ordinary) {
        const Builtin builtin = builtin_description(token.identifier)->operation;
        if (builtin != Builtin::None && builtin <= Builtin::Choose) return parse_postfix(parse_builtin_form(builtin));
      }
      primary = check_identifier(context_, token.identifier, token.location, at(LeftParen));
      break;
    case Number:
      advance();
      primary = check_number(context_, token);
      break;
    case Character:
      advance();
      primary = check_character(context_, token);
      break;
    case String: primary = parse_string(); break;
    case KwTrue:
    case KwFalse: primary = context_.make_integer(context_.types.bool_type(), token.is(KwTrue), advance()); break;
    case KwNullptr: primary = context_.make_integer(context_.types.basic(TypeKind::NullPointer), 0, advance()); break;
    case KwGeneric: primary = parse_generic(); break;
    case LeftParen: return parse_parenthesized();
    default: return parse_prefix_operator();
  }
  return parse_postfix(primary);
}

Expr* Parser::parse_prefix_operator() {
  const Nesting nesting(*this);
  const SourceLocation location = token_.location;
  const auto operand = [&] {
    advance();
    return parse_unary();
  };
  switch (token_.kind) {
    case Star: return check_dereference(context_, operand(), location);
    case Amp: return check_address(context_, operand(), location);
    case Plus: return check_plus(context_, operand(), location);
    case Minus: return check_negation(context_, operand(), location);
    case Tilde: {
      Expr* value = operand();
      warn_about_complement(context_, value, location);
      return check_complement(context_, value, location);
    }
    case Exclaim: {
      Expr* value = operand();
      warn_about_truth(context_, value, location);
      return check_not(context_, value, location);
    }
    case PlusPlus: return check_increment(context_, Operator::Add, false, operand(), location);
    case MinusMinus: return check_increment(context_, Operator::Subtract, false, operand(), location);
    case KwReal: return check_complex_part(context_, Operator::Real, operand(), location);
    case KwImag: return check_complex_part(context_, Operator::Imaginary, operand(), location);
    case KwSizeof:
    case KwAlignof:
    case KwGnuAlignof: return parse_measurement();
    case KwExtension: {
      ++context_.extension_depth;
      Expr* value = operand();
      --context_.extension_depth;
      return value;
    }
    case AmpAmp: {
      context_.extension(advance(), "taking the address of a label is non-standard");
      auto* name = expect_identifier();
      if (!context_.is_in_function())
        return context_.invalid(location, "label '", name, "' referenced outside of any function");
      return check_label_address(context_, *find_label(context_, name, location), location);
    }
    default: fail("expression");
  }
}

/// A cast, a compound literal, a statement expression, or plain parentheses.
Expr* Parser::parse_parenthesized() {
  Expr* inner = nullptr;
  {
    const Nesting nesting(*this);
    const SourceLocation location = advance();
    if (starts_specifiers(token_)) {
      const TypeName name = parse_type_name(true);
      expect(RightParen);
      if (!at(LeftBrace))
        return sequence(context_, name.bounds, check_cast(context_, name.type, parse_unary(), location));
      inner = parse_compound_literal(name, location);
    } else {
      inner = at(LeftBrace) ? parse_statement_expression(location) : parse_expression();
      inner->is_parenthesized = true;
      expect(RightParen);
    }
  }
  return parse_postfix(inner);
}

Expr* Parser::parse_compound_literal(const TypeName& name, SourceLocation location) {
  context_.extension_before(Standard::C99, location, "ISO C90 forbids compound literals");
  const Type* type = name.type;
  if (type->has_variable_size || (!type->is_complete() && !type->is_array())) {
    context_.error(location, "compound literal cannot have type '", type, "'");
    type = context_.types.error();
  }
  const bool is_static = context_.scopes.is_file_scope() || name.specifiers.storage == StorageClass::Static ||
                         name.specifiers.is_constexpr;
  InitializerBuilder builder(context_, type, is_static);
  parse_initializer(builder);
  Expr* literal = finish_compound_literal(context_, name.specifiers, builder, location);
  if (!name.bounds || literal->is_error()) return literal;
  // The bounds come first, and the whole stays an lvalue: *(bounds, &literal).
  return check_dereference(context_, sequence(context_, name.bounds, check_address(context_, literal, location)),
                           location);
}

Expr* Parser::parse_postfix(Expr* operand) {
  if (token_.kind > MinusMinus) return operand;
  for (Nesting nesting(*this);; nesting.deepen()) {
    const SourceLocation location = token_.location;
    switch (token_.kind) {
      case LeftParen: operand = parse_call(operand); break;
      case LeftBracket:
        advance();
        operand = check_subscript(context_, operand, parse_expression(), location);
        expect(RightBracket);
        break;
      case Dot:
      case Arrow: {
        const bool is_arrow = at(Arrow);
        advance();
        operand = check_member(context_, operand, expect_identifier(), is_arrow, location);
        break;
      }
      case PlusPlus:
      case MinusMinus:
        operand = check_increment(context_, at(PlusPlus) ? Operator::Add : Operator::Subtract, true, operand, location);
        advance();
        break;
      default: return operand;
    }
  }
}

Expr* Parser::parse_call(Expr* callee) {
  const SourceLocation parenthesis = advance();
  SmallVector<Expr*, 8> arguments;
  if (!at(RightParen)) {
    do {
      arguments.push_back(parse_assignment());
    } while (accept(Comma));
  }
  expect(RightParen);
  return check_call(context_, callee, as_span(arguments), callee->location ? callee->location : parenthesis);
}

/// `sizeof`, `_Alignof` or `__alignof__`.
Expr* Parser::parse_measurement() {
  const TokenKind keyword = token_.kind;
  const SourceLocation location = advance();
  if (keyword == KwAlignof)
    context_.extension_before(Standard::C11, location, "ISO C does not support '_Alignof' before C11");
  const size_t references = context_.reference_count();
  ++context_.dead_depth;
  Expr* result = nullptr;
  Expr* operand = nullptr;
  if (at(LeftParen) && starts_specifiers(peek())) {
    advance();
    const TypeName name = parse_type_name(true);
    expect(RightParen);
    if (at(LeftBrace)) {
      operand = parse_postfix(parse_compound_literal(name, location));
    } else if (keyword == KwSizeof) {
      result = sequence(context_, name.type->has_variable_size ? name.bounds : nullptr,
                        check_size_of_type(context_, name.type, location));
    } else {
      result = check_alignment_of_type(context_, name.type, keyword == KwGnuAlignof, location);
    }
  } else {
    if (keyword == KwAlignof) context_.extension(location, "ISO C does not allow '_Alignof (expression)'");
    operand = parse_unary();
  }
  if (operand)
    result = keyword == KwSizeof ? check_size_of_value(context_, operand, location)
                                 : check_alignment_of_value(context_, operand, location);
  --context_.dead_depth;
  if (result->is_number()) context_.drop_references(references);
  return result;
}

Expr* Parser::parse_string() {
  SmallVector<Token, 4> tokens;
  for (; at(String); advance()) tokens.push_back(token_);
  return check_string(context_, as_span(tokens));
}

}  // namespace prism::frontend
