// The precedence is not that of C. From the tightest: `* / % << >>`, `| & ^ !`, `+ -`, comparisons, `&&`, `||`.
// A relocation operator that is written after a term, as in `x@ha+4`, applies to all within the same parentheses.
#include "assembler/text/expression.h"

#include <array>

#include "assembler/text/assembly.h"
#include "assembler/text/escapes.h"
#include "assembler/text/limits.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

struct Infix {
  std::string_view text;
  Operator operation;
  int precedence;
};

/// Each stands before those that it starts with.
constexpr std::array<Infix, 20> infixes = {{
    {"+", Operator::Add, 4},         {"-", Operator::Subtract, 4},   {"*", Operator::Multiply, 6},
    {"/", Operator::Divide, 6},      {"%", Operator::Remainder, 6},  {"<<", Operator::ShiftLeft, 6},
    {">>", Operator::ShiftRight, 6}, {"||", Operator::LogicalOr, 1}, {"&&", Operator::LogicalAnd, 2},
    {"|", Operator::Or, 5},          {"&", Operator::And, 5},        {"^", Operator::Xor, 5},
    {"==", Operator::Equal, 3},      {"!=", Operator::NotEqual, 3},  {"!", Operator::OrNot, 5},
    {"<>", Operator::NotEqual, 3},   {"<=", Operator::LessEqual, 3}, {">=", Operator::GreaterEqual, 3},
    {"<", Operator::Less, 3},        {">", Operator::Greater, 3},
}};

std::optional<Uint128> number_in(std::string_view word) {
  unsigned base = word[0] == '0' ? 8 : 10;
  if (base == 8 && word.size() > 2 && (lower_case(word[1]) == 'x' || lower_case(word[1]) == 'b')) {
    base = lower_case(word[1]) == 'x' ? 16 : 2;
    word.remove_prefix(2);
  }
  // Headers that are shared with C leave the suffixes of its constants.
  while (lower_case(word.back()) == 'l' || lower_case(word.back()) == 'u') {
    word.remove_suffix(1);
    if (word.empty()) return std::nullopt;
  }
  Uint128 value = 0;
  for (char digit : word) {
    if (digit_value(digit) >= base) return std::nullopt;
    if (__builtin_mul_overflow(value, base, &value) || __builtin_add_overflow(value, digit_value(digit), &value)) {
      throw StatementError{word.data(), "the number is too large"};
    }
  }
  return value;
}

class ExpressionReader {
 public:
  ExpressionReader(Assembly& assembly, Parser& parser, Parser::Keywords keywords)
      : assembly_(assembly), names_(assembly.names), parser_(parser), keywords_(keywords) {}

  std::optional<Value> whole() {
    const std::optional<Value> value = binary(1);
    if (!value || !value->is_constant() || value->modifier == 0) return value;
    return Value{fold_modifier(assembly_.dialect(), *value)};
  }

 private:
  const Infix* read_infix() {
    const char first = parser_.peek();
    if (first == '\0' || first == ',' || first == '(' || first == ')' || first == ']') return nullptr;
    for (const Infix& infix : infixes) {
      if (infix.text[0] == first && parser_.accept(infix.text)) return &infix;
    }
    return nullptr;
  }

  /// An operator with nothing after it is left for the caller, whose syntax it may belong to.
  std::optional<Value> binary(int lowest_precedence) {
    std::optional<Value> left = unary();
    while (left) {
      const char* const before = parser_.position();
      const Infix* infix = read_infix();
      const std::optional<Value> right =
          infix && infix->precedence >= lowest_precedence ? binary(infix->precedence + 1) : std::nullopt;
      if (!right) {
        parser_.move_to(before);
        break;
      }
      left = names_.apply(infix->operation, *left, *right);
    }
    return left;
  }

  std::optional<Value> unary() {
    if (++depth_ > limits::assembly_expression_depth) parser_.fail("the expression is nested too deeply");
    std::optional<Value> value;
    const char sign = parser_.peek();
    if (sign == '-' || sign == '+' || sign == '~' || sign == '!') {
      parser_.accept(sign);
      value = unary();
      if (value && sign == '-') value = names_.apply(Operator::Subtract, {}, *value);
      if (value && sign == '~') value = names_.apply(Operator::Xor, *value, {-1});
      if (value && sign == '!') value = names_.apply(Operator::And, names_.apply(Operator::Equal, *value, {}), {1});
    } else if ((value = primary())) {
      // Most parentheses after a number hold a register, so only names are given operators of that shape.
      const char next = parser_.peek();
      if (next == '@' || (next == '(' && value->plus && assembly_.has_parenthesized_modifiers)) {
        value = with_modifier(*value, read_modifier(false));
      }
    }
    --depth_;
    return value;
  }

  std::optional<Value> primary() {
    const char first = parser_.peek();
    if (is_decimal_digit(first)) return number_or_label();
    if (first == '\'') return character();
    if (first == '%' || first == ':') return with_prefix();
    if (first != '(') return name();
    parser_.accept('(');
    const std::optional<Value> value = whole();
    return value && parser_.accept(')') ? value : std::nullopt;
  }

  std::optional<Value> number_or_label() {
    const std::string_view word = parser_.word();
    if (const std::optional<Uint128> number = number_in(word)) {
      if (*number > UINT64_MAX) throw StatementError{word.data(), "the number is too large"};
      return Value{static_cast<int64_t>(*number)};
    }
    Parser digits = parser_.with_text(word);
    const std::optional<uint32_t> number = digits.digits();
    const std::string_view direction = digits.rest();
    if (!number || (direction != "f" && direction != "b")) return std::nullopt;
    const NameId id = names_.numeric_label(*number, direction == "f");
    if (!id) throw StatementError{word.data(), concat("there is no label '", *number, ":' before this")};
    return names_.refer_to(id);
  }

  std::optional<Value> character() {
    const char* next = parser_.position() + 1;
    parser_.take_rest();
    const char* const end = parser_.position();
    if (next == end) return std::nullopt;
    const auto value = static_cast<uint8_t>(read_character(next, end));
    parser_.move_to(next != end && *next == '\'' ? next + 1 : next);
    return Value{value};
  }

  std::optional<Value> name() {
    if (Parser probe = parser_; parser_.peek() == '$' && probe.reg(no_class)) return std::nullopt;
    const std::string_view text = parser_.name();
    if (text.empty()) return std::nullopt;
    if (const std::optional<int64_t> value = keywords_ ? keywords_(text) : std::nullopt) return Value{*value};
    return assembly_.value_of_name(text);
  }

  std::string_view format_of(ModifierId modifier) const {
    return parser_.set().string(parser_.set().modifier_formats[modifier]);
  }

  /// Takes the longest of the texts that stand before the hole in a format, or after a hole at its start.
  ModifierId read_modifier(bool is_prefix) {
    const char* const start = parser_.position();
    const char* longest = start;
    ModifierId found = 0;
    for (size_t id = 1; id < parser_.set().modifier_formats.size(); ++id) {
      const std::string_view format = format_of(id);
      if (format == "{}" || format.starts_with("{}") == is_prefix) continue;
      parser_.move_to(start);
      const std::string_view text = is_prefix ? format.substr(0, format.find("{}")) : format.substr(2);
      const bool matches = is_word_character(text.back()) ? parser_.accept_word(text) : parser_.accept(text);
      if (!matches || parser_.position() <= longest) continue;
      longest = parser_.position();
      found = id;
    }
    parser_.move_to(longest);
    return found;
  }

  std::optional<Value> with_prefix() {
    const ModifierId modifier = parser_.peek() == '%' && keywords_ ? 0 : read_modifier(true);
    // A register may be a keyword, as in PowerPC's `4*%cr1`.
    if (modifier == 0) return keywords_ && parser_.accept('%') ? name() : std::nullopt;
    const std::optional<Value> value = whole();
    const std::string_view format = format_of(modifier);
    for (char closing : format.substr(format.find("{}") + 2)) {
      if (!parser_.accept(closing)) return std::nullopt;
    }
    if (!value) return std::nullopt;
    const Value modified = with_modifier(*value, modifier);
    return modified.is_constant() ? Value{fold_modifier(assembly_.dialect(), modified)} : modified;
  }

  Value with_modifier(const Value& value, ModifierId modifier) const {
    return modifier == 0 ? value : names_.apply(Operator::Add, value, {0, {}, {}, modifier});
  }

  Assembly& assembly_;
  Names& names_;
  Parser& parser_;
  Parser::Keywords keywords_;
  unsigned depth_ = 0;
};

}  // namespace

std::optional<Value> read_value(Assembly& assembly, Parser& parser, Parser::Keywords keywords) {
  const char* const start = parser.position();
  const std::optional<Value> value = ExpressionReader(assembly, parser, keywords).whole();
  if (!value) parser.move_to(start);
  return value;
}

Value expect_value(Assembly& assembly, Parser& parser) {
  const std::optional<Value> value = read_value(assembly, parser);
  if (!value) parser.fail("expected an expression");
  return *value;
}

std::optional<Uint128> read_number(Parser& parser) {
  return is_decimal_digit(parser.peek()) ? number_in(parser.word()) : std::nullopt;
}

int64_t fold_modifier(const Dialect& dialect, const Value& constant) {
  if (constant.modifier == 0) return constant.addend;
  const std::optional<int64_t> folded = dialect.fold(constant.modifier, constant.addend);
  if (!folded) throw StatementError{nullptr, "this relocation operator needs a symbol"};
  return *folded;
}

}  // namespace prism::assembler
