// Reads rule files: joins and stamps out lines, then parses each rule by recursive descent.
#include <algorithm>
#include <cctype>
#include <map>

#include "assembler/tablegen/lines.h"
#include "backends/rulegen/rules.h"
#include "middle/ir/type.h"
#include "support/text.h"

namespace prism::rulegen {
namespace {

using tablegen::Line;

struct Fragment {
  std::vector<std::string> parameters;
  Pattern body;
};
using Fragments = std::map<std::string, Fragment, std::less<>>;

/// The number of the enumerator that `ir::name_of` spells as `name`.
template <class Enumeration>
std::optional<unsigned> find_by_name(std::string_view name, unsigned count) {
  for (unsigned index = 0; index < count; ++index) {
    if (name_of(static_cast<Enumeration>(index)) == name) return index;
  }
  return std::nullopt;
}

void substitute(Pattern& pattern, const Fragment& fragment, const std::vector<Pattern>& arguments) {
  for (Pattern& operand : pattern.operands) substitute(operand, fragment, arguments);
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (pattern.attribute_name == fragment.parameters[index]) {
      pattern.attribute_name = arguments[index].name;
      return;
    }
    if (!pattern.opcode && pattern.name == fragment.parameters[index]) {
      const TypeSet types = pattern.types;
      pattern = arguments[index];
      pattern.types &= types;
      return;
    }
  }
}

class Parser {
 public:
  Parser(const Line& line, const Fragments& fragments) : line_(line), fragments_(fragments), rest_(line.text) {}

  bool accept(std::string_view text) {
    skip_spaces();
    const bool splits_a_word = is_word(text.back()) && rest_.size() > text.size() && is_word(rest_[text.size()]);
    if (!rest_.starts_with(text) || splits_a_word) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  void expect(std::string_view text) {
    if (!accept(text)) error(concat("expected '", text, "' before '", rest_, "'"));
  }

  /// A name or a number.
  std::string word() {
    skip_spaces();
    size_t length = rest_.starts_with('-') ? 1 : 0;
    while (length < rest_.size() && is_word(rest_[length])) ++length;
    if (length == 0) error(concat("expected a name before '", rest_, "'"));
    return take(length);
  }

  std::string code() {
    if (!at('{')) error(concat("expected '{' before '", rest_, "'"));
    unsigned depth = 0;
    for (size_t index = 0; index < rest_.size(); ++index) {
      if (rest_[index] == '{') ++depth;
      if (rest_[index] == '}' && --depth == 0) return take(index + 1).substr(1, index - 1);
    }
    error("expected '}'");
  }

  std::string remainder() {
    skip_spaces();
    return take(rest_.size());
  }

  Rule rule() {
    Rule rule{line_.place, pattern()};
    while (accept("if")) rule.guards.push_back(code());
    expect("=>");
    for (skip_spaces(); !rest_.empty(); skip_spaces()) {
      Step step{std::nullopt, term()};
      if (accept("=")) step = {step.term, term()};
      rule.steps.push_back(std::move(step));
    }
    return rule;
  }

  std::pair<std::string, Fragment> fragment() {
    expect("(");
    const std::string name = word();
    Fragment fragment;
    while (!accept(")")) fragment.parameters.push_back(word());
    expect("=");
    fragment.body = pattern();
    return {name, fragment};
  }

 private:
  static bool is_word(char character) { return std::isalnum(character) || character == '_'; }
  static bool is_number(std::string_view text) { return text.front() == '-' || std::isdigit(text.front()); }

  [[noreturn]] void error(std::string_view message) const { fail(line_.place, message); }

  void skip_spaces() {
    while (!rest_.empty() && std::isspace(rest_.front())) rest_.remove_prefix(1);
  }

  bool at(char character) {
    skip_spaces();
    return rest_.starts_with(character);
  }

  std::string take(size_t length) {
    std::string taken(rest_.substr(0, length));
    rest_.remove_prefix(length);
    return taken;
  }

  TypeSet types() {
    if (!accept(":")) return any_type;
    TypeSet set = 0;
    do {
      const std::string name = word();
      const auto type = find_by_name<ir::Type>(name == "word" ? "ptr" : name, ir::type_count);
      if (!type) error(concat("no type is called '", name, "'"));
      set |= 1U << *type;
    } while (accept("|"));
    return set;
  }

  Pattern pattern() {
    if (at('(')) return operation();
    std::string name = word();
    if (name == "_") name.clear();
    Pattern named = !rest_.starts_with("=(") ? Pattern{.types = types()} : (expect("="), operation());
    named.name = name;
    return named;
  }

  Pattern operation() {
    expect("(");
    const std::string name = word();
    Pattern result{.always_folds = accept("*")};
    result.types = types();
    result.always_folds |= accept("*");
    if (const auto fragment = fragments_.find(name); fragment != fragments_.end()) {
      return instantiate(fragment->second, result);
    }

    const auto opcode = find_by_name<ir::Opcode>(name, ir::opcode_count);
    if (!opcode) error(concat("no operation or fragment is called '", name, "'"));
    result.opcode = static_cast<ir::Opcode>(*opcode);
    attribute(result);
    while (!accept(")")) result.operands.push_back(pattern());
    const unsigned count = operand_count(*result.opcode);
    if (count != ir::trait::Listed && count != result.operands.size())
      error(concat("'", name, "' takes ", count, " operands"));
    return result;
  }

  Pattern instantiate(const Fragment& fragment, const Pattern& marks) {
    std::vector<Pattern> arguments;
    while (!accept(")")) arguments.push_back(pattern());
    if (arguments.size() != fragment.parameters.size()) error("a fragment has the wrong number of operands");
    Pattern body = fragment.body;
    substitute(body, fragment, arguments);
    body.types &= marks.types;
    body.always_folds |= marks.always_folds;
    return body;
  }

  /// A name, a choice of values, or both as `name=a|b`.
  void attribute(Pattern& pattern) {
    using enum ir::Opcode;
    const ir::Opcode opcode = *pattern.opcode;
    const bool compares = opcode == Compare || opcode == FloatCompare;
    if ((!compares && opcode != Constant && opcode != SymbolAddress && opcode != SlotAddress) || at(')')) return;

    const auto value_of = [&](const std::string& text) -> std::optional<long> {
      if (compares) return find_by_name<ir::Predicate>(text, ir::predicate_count);
      return is_number(text) ? std::optional<long>(std::stoull(text, nullptr, 0)) : std::nullopt;
    };
    if (const std::string_view start = rest_; value_of(pattern.attribute_name = word())) {
      pattern.attribute_name.clear();
      rest_ = start;
    } else {
      if (pattern.attribute_name == "_") pattern.attribute_name.clear();
      if (compares && pattern.attribute_name.size() > 1)
        error(concat("'", pattern.attribute_name, "' is not a predicate"));
      if (!accept("=")) return;
    }
    do {
      const std::string text = word();
      const auto value = value_of(text);
      if (!value) error(concat("'", text, "' is not a ", compares ? "predicate" : "number"));
      pattern.attribute_values.push_back(*value);
    } while (accept("|"));
  }

  Term term() {
    if (at('{')) return {Term::Kind::Code, code()};
    if (accept("%")) return {Term::Kind::Register, word()};
    if (!accept("(")) {
      const std::string text = word();
      return {is_number(text) ? Term::Kind::Number : Term::Kind::Name, text};
    }
    Term row{Term::Kind::Row, word()};
    while (!accept(")")) row.operands.push_back(term());
    return row;
  }

  const Line& line_;
  const Fragments& fragments_;
  std::string_view rest_;
};

/// Renames the `end` of each `when` and `set` to `close`, so that the stamping of loops sees only its own.
std::string with_closers(std::string_view text) {
  std::string result;
  std::vector<bool> open_is_loop;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    const size_t start = std::min(line.find_first_not_of(" \t"), line.size());
    const std::string_view first = line.substr(start, line.find_first_of(" \t\r\n", start) - start);
    if (first == "for" || first == "when" || first == "set") open_is_loop.push_back(first == "for");
    const bool ends = first == "end" && !open_is_loop.empty();
    result += ends && !open_is_loop.back() ? "close\n" : line;
    if (ends) open_is_loop.pop_back();
  }
  return result;
}

bool goes_on(std::string_view text) {
  const auto count = [&](char bracket) { return std::ranges::count(text, bracket); };
  return count('(') > count(')') || count('{') > count('}') || text.ends_with("=>");
}

std::vector<Line> logical_lines(std::string_view path, std::string_view text) {
  std::vector<Line> lines;
  for (Line& line : tablegen::expand_lines(path, with_closers(text))) {
    const bool continues = line.text.starts_with("if ") || line.text.starts_with("=>");
    if (!lines.empty() && (continues || goes_on(lines.back().text))) {
      append(lines.back().text, " ", line.text);
    } else {
      lines.push_back(std::move(line));
    }
  }
  return lines;
}

}  // namespace

void fail(std::string_view place, std::string_view message) {
  throw tablegen::TableError{concat(place, ": error: ", message)};
}

void parse_rules(std::string_view path, std::string_view text, RuleSets& sets) {
  if (sets.empty()) sets.push_back({"select_by_rule"});
  Fragments fragments;
  struct Context {
    size_t set = 0;
    std::vector<std::string> conditions;
  };
  std::vector<Context> contexts(1);

  for (const Line& line : logical_lines(path, text)) {
    Parser parser(line, fragments);
    if (parser.accept("fragment")) {
      auto [name, fragment] = parser.fragment();
      fragments[name] = std::move(fragment);
    } else if (parser.accept("when")) {
      contexts.push_back(contexts.back());
      contexts.back().conditions.push_back(parser.code());
    } else if (parser.accept("set")) {
      const std::string name = parser.word();
      parser.expect("->");
      const size_t index = std::ranges::find(sets, name, &RuleSet::name) - sets.begin();
      if (index == sets.size()) sets.push_back({name, parser.remainder()});
      contexts.push_back({index, contexts.back().conditions});
    } else if (parser.accept("close")) {
      contexts.pop_back();
    } else {
      Rule rule = parser.rule();
      rule.conditions = contexts.back().conditions;
      sets[contexts.back().set].rules.push_back(std::move(rule));
    }
  }
  if (contexts.size() > 1) fail(path, "a 'when' or a 'set' has no 'end'");
}

}  // namespace prism::rulegen
