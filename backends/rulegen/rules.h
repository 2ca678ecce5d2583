// Selection rules as read from their files. backends/README.md describes the language.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assembler/tablegen/table.h"
#include "middle/ir/opcode.h"

namespace prism::rulegen {

/// A set of IR types, a bit for each. The bit of `ptr`, which no legal value has, stands for `word`.
using TypeSet = unsigned;
inline constexpr TypeSet any_type = ~0U;

struct Pattern {
  std::optional<ir::Opcode> opcode;  ///< None matches any value.
  std::string name;                  ///< Of the value; may be empty.
  TypeSet types = any_type;
  bool always_folds = false;
  /// What the operation holds besides its operands: a constant, a symbol, a slot or a predicate.
  std::string attribute_name;
  std::vector<long> attribute_values;  ///< Empty for any.
  std::vector<Pattern> operands;

  bool operator==(const Pattern&) const = default;
};

struct Term {
  enum class Kind { Name, Number, Register, Code, Row };

  Kind kind = Kind::Name;
  std::string text;
  std::vector<Term> operands;  ///< Of a row.
};

struct Step {
  std::optional<Term> target;  ///< The name or the register before `=`.
  Term term;
};

struct Rule {
  std::string place;  ///< "file:line"
  Pattern pattern;
  std::vector<std::string> conditions;  ///< Of the `when` groups around it.
  std::vector<std::string> guards;
  std::vector<Step> steps;
};

struct RuleSet {
  std::string name;
  std::string result_type;  ///< Empty for the main set, which selects instructions.
  std::vector<Rule> rules;
};

/// The main set comes first.
using RuleSets = std::vector<RuleSet>;

/// Adds the rules of one file. Like the rest, it throws a TableError for a fault.
void parse_rules(std::string_view path, std::string_view text, RuleSets& sets);
/// Checks types and shadowing, and puts each commuted form of a rule after it.
void expand_and_check(RuleSet& set);
/// The definitions of the sets, as member functions of `selector_class`.
std::string generate(const RuleSets& sets, const tablegen::Table& table, std::string_view selector_class);

[[noreturn]] void fail(std::string_view place, std::string_view message);

}  // namespace prism::rulegen
