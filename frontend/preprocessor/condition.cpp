// Evaluates while parsing, by precedence climbing. Every number is an intmax_t or a uintmax_t.
#include "frontend/preprocessor/condition.h"

#include "frontend/preprocessor/literals.h"
#include "support/input_limits.h"

namespace prism::frontend {
namespace {

struct Value {
  uint64_t bits = 0;
  bool is_unsigned = false;

  int64_t as_signed() const { return static_cast<int64_t>(bits); }
  bool is_negative() const { return !is_unsigned && as_signed() < 0; }
};

Value truth(bool holds) { return {holds ? 1u : 0u}; }

/// Higher binds tighter; 0 is for what is no binary operator.
unsigned precedence(TokenKind kind) {
  using enum TokenKind;
  switch (kind) {
    case Star:
    case Slash:
    case Percent: return 10;
    case Plus:
    case Minus: return 9;
    case LessLess:
    case GreaterGreater: return 8;
    case Less:
    case Greater:
    case LessEqual:
    case GreaterEqual: return 7;
    case EqualEqual:
    case ExclaimEqual: return 6;
    case Amp: return 5;
    case Caret: return 4;
    case Pipe: return 3;
    case AmpAmp: return 2;
    case PipePipe: return 1;
    default: return 0;
  }
}

/// A negative count shifts the other way, as in gcc.
Value shift(Value value, Value count, bool leftwards) {
  const uint64_t distance = count.is_negative() ? -count.bits : count.bits;
  if (leftwards != count.is_negative()) return {distance < 64 ? value.bits << distance : 0, value.is_unsigned};
  const uint64_t sign = value.is_negative() ? UINT64_MAX : 0;
  return {distance < 64 ? ((value.bits ^ sign) >> distance) ^ sign : sign, value.is_unsigned};
}

/// The divisor is not zero.
Value apply(TokenKind operation, Value left, Value right) {
  const bool is_unsigned = left.is_unsigned || right.is_unsigned;
  const Int128 a = is_unsigned ? Int128{left.bits} : Int128{left.as_signed()};
  const Int128 b = is_unsigned ? Int128{right.bits} : Int128{right.as_signed()};
  using enum TokenKind;
  switch (operation) {
    case Star: return {left.bits * right.bits, is_unsigned};
    case Slash: return {static_cast<uint64_t>(a / b), is_unsigned};
    case Percent: return {static_cast<uint64_t>(a % b), is_unsigned};
    case Plus: return {left.bits + right.bits, is_unsigned};
    case Minus: return {left.bits - right.bits, is_unsigned};
    case Amp: return {left.bits & right.bits, is_unsigned};
    case Caret: return {left.bits ^ right.bits, is_unsigned};
    case Pipe: return {left.bits | right.bits, is_unsigned};
    case LessLess: return shift(left, right, true);
    case GreaterGreater: return shift(left, right, false);
    case Less: return truth(a < b);
    case Greater: return truth(a > b);
    case LessEqual: return truth(a <= b);
    case GreaterEqual: return truth(a >= b);
    case EqualEqual: return truth(a == b);
    case ExclaimEqual: return truth(a != b);
    case AmpAmp: return truth(a != 0 && b != 0);
    default: return truth(a != 0 || b != 0);
  }
}

/// Thrown to give up on the line, once the error is reported.
struct InvalidCondition {};

/// In each function, `is_live` is false inside an operand that `&&`, `||` or `?:` does not evaluate.
class ConditionParser {
 public:
  ConditionParser(Environment& environment, Expander& expander) : environment_(environment), expander_(expander) {}

  int64_t parse(TokenKind closer) {
    advance();
    const Value value = expression(true);
    if (token_.is(TokenKind::EndOfLine) && closer != TokenKind::EndOfLine) fail("expected '", describe(closer), "'");
    if (!token_.is(closer)) fail("missing binary operator before '", token_.text(), "'");
    return value.as_signed();
  }

 private:
  Value expression(bool is_live) {
    Value value = conditional(is_live);
    while (accept(TokenKind::Comma)) {
      if (is_live || !environment_.language.at_least(Standard::C99))
        environment_.diagnostics.warning(Warning::Pedantic, token_.location, "comma operator in operand of #if");
      value = conditional(is_live);
    }
    return value;
  }

  Value conditional(bool is_live) {
    const Value condition = binary(1, is_live);
    if (!accept(TokenKind::Question)) return condition;
    descend();
    const Value if_true = expression(is_live && condition.bits != 0);
    if (!accept(TokenKind::Colon)) fail("expected ':' in the conditional expression");
    const Value if_false = conditional(is_live && condition.bits == 0);
    --depth_;
    return {condition.bits != 0 ? if_true.bits : if_false.bits, if_true.is_unsigned || if_false.is_unsigned};
  }

  Value binary(unsigned least_precedence, bool is_live) {
    Value left = unary(is_live);
    while (precedence(token_.kind) >= least_precedence) {
      const Token operation = token_;
      advance();
      const bool is_decided = operation.is(left.bits == 0 ? TokenKind::AmpAmp : TokenKind::PipePipe);
      Value right = binary(precedence(operation.kind) + 1, is_live && !is_decided);
      if (right.bits == 0 && (operation.is(TokenKind::Slash) || operation.is(TokenKind::Percent))) {
        if (is_live) environment_.diagnostics.error(operation.location, "division by zero in #if");
        right.bits = 1;
      }
      left = apply(operation.kind, left, right);
    }
    return left;
  }

  Value unary(bool is_live) {
    using enum TokenKind;
    const TokenKind kind = token_.kind;
    if (kind != Plus && kind != Minus && kind != Tilde && kind != Exclaim && kind != LeftParen) {
      const Value value = primary(is_live);
      advance();
      return value;
    }
    descend();
    advance();
    const Value operand = kind == LeftParen ? expression(is_live) : unary(is_live);
    --depth_;
    if (kind == LeftParen && !accept(RightParen)) fail("expected ')' in the expression");
    if (kind == Exclaim) return truth(operand.bits == 0);
    return {kind == Minus ? -operand.bits : kind == Tilde ? ~operand.bits : operand.bits, operand.is_unsigned};
  }

  Value primary(bool is_live) {
    switch (token_.kind) {
      case TokenKind::Number: return number();
      case TokenKind::Character: return character();
      case TokenKind::Identifier:
        if (token_.identifier->name == "defined") return defined();
        if (token_.identifier->kind == TokenKind::KwTrue) return truth(true);
        if (is_live && token_.identifier->kind != TokenKind::KwFalse) {
          environment_.diagnostics.warning(Warning::Undef, token_.location, "'", token_.identifier,
                                           "' is not defined, evaluates to 0");
        }
        return {};
      case TokenKind::EndOfLine: fail("expected a value before the end of the line");
      default: fail("'", token_.text(), "' is not valid in a preprocessor expression");
    }
  }

  Value number() {
    if (is_floating_literal(token_.text())) fail("floating constant in a preprocessor expression");
    const std::optional<IntegerLiteral> literal = decode_integer(token_, environment_.diagnostics);
    if (!literal) throw InvalidCondition();
    if (literal->is_imaginary) fail("imaginary number in a preprocessor expression");
    if (literal->overflowed || literal->value > UINT64_MAX) {
      environment_.diagnostics.warning(Warning::Constraint, token_.location,
                                       "integer constant is too large for its type");
    }
    const auto bits = static_cast<uint64_t>(literal->value);
    return {bits, literal->is_unsigned || bits > INT64_MAX};
  }

  Value character() {
    const TargetFacts& facts = environment_.facts;
    const CharacterLiteral literal = decode_character(token_, facts, environment_.diagnostics);
    const bool is_signed = literal.encoding == Encoding::Plain  ? facts.char_is_signed || literal.value < 0
                           : literal.encoding == Encoding::Wide ? facts.wide_char_is_signed()
                                                                : false;
    return {static_cast<uint64_t>(literal.value), !is_signed};
  }

  Value defined() {
    token_ = expander_.next_unexpanded();
    const bool is_parenthesized = token_.is(TokenKind::LeftParen);
    if (is_parenthesized) token_ = expander_.next_unexpanded();
    if (!token_.is(TokenKind::Identifier)) fail("operator 'defined' requires an identifier");
    const Value value = truth(is_defined(*token_.identifier));
    if (!is_parenthesized) return value;
    token_ = expander_.next_unexpanded();
    if (!token_.is(TokenKind::RightParen)) fail("expected ')' after 'defined'");
    return value;
  }

  void advance() { token_ = expander_.next(); }

  bool accept(TokenKind kind) {
    if (!token_.is(kind)) return false;
    advance();
    return true;
  }

  void descend() {
    if (++depth_ > limits::nesting_depth) fail("the expression is nested more than ", limits::nesting_depth, " deep");
  }

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) {
    environment_.diagnostics.error(token_.location, parts...);
    throw InvalidCondition();
  }

  Environment& environment_;
  Expander& expander_;
  Token token_;
  unsigned depth_ = 0;
};

}  // namespace

std::optional<int64_t> evaluate_condition(Environment& environment, Expander& expander, TokenKind closer) {
  try {
    return ConditionParser(environment, expander).parse(closer);
  } catch (InvalidCondition) {
    return std::nullopt;
  }
}

}  // namespace prism::frontend
