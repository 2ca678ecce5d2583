// Checks the patterns of a set, and expands their commutative operations.
#include <algorithm>
#include <set>

#include "backends/rulegen/rules.h"
#include "middle/ir/type.h"
#include "support/text.h"

namespace prism::rulegen {
namespace {

using ir::Opcode;
using ir::Type;

constexpr TypeSet only(Type type) { return 1U << static_cast<unsigned>(type); }
constexpr TypeSet word = only(Type::Ptr);
constexpr TypeSet integers = only(Type::I32) | only(Type::I64) | word;
constexpr TypeSet floats = only(Type::F32) | only(Type::F64) | only(Type::F80) | only(Type::F128);

bool can_agree(TypeSet one, TypeSet other) {
  const auto widened = [](TypeSet set) { return set & word ? set | integers : set; };
  return (widened(one) & widened(other)) != 0;
}

bool is_between(Opcode opcode, Opcode first, Opcode last) { return opcode >= first && opcode <= last; }
bool is_comparison(Opcode opcode) { return opcode == Opcode::Compare || opcode == Opcode::FloatCompare; }

TypeSet possible_results(Opcode opcode) {
  if (is_comparison(opcode) || is_between(opcode, Opcode::SignExtend8, Opcode::SignExtend16)) return only(Type::I32);
  if (is_between(opcode, Opcode::LoadSigned8, Opcode::LoadUnsigned16)) return only(Type::I32);
  if (is_between(opcode, Opcode::Add, Opcode::ByteSwap)) return integers;
  if (is_between(opcode, Opcode::FloatAdd, Opcode::FloatSquareRoot)) return floats;
  return is_store(opcode) || has_trait(opcode, ir::trait::Terminator) ? only(Type::Void) : any_type;
}

/// What operand number `index` may be, given what the operation's result may be.
TypeSet possible_operands(Opcode opcode, size_t index, TypeSet results) {
  if (is_between(opcode, Opcode::ShiftLeft, Opcode::RotateRight) && index == 1) return only(Type::I32);
  if (is_between(opcode, Opcode::Add, Opcode::FloatSquareRoot)) return results;
  if (is_comparison(opcode)) return opcode == Opcode::Compare ? integers : floats;
  if (opcode == Opcode::Select) return index == 0 ? only(Type::I32) : results;
  if ((is_load(opcode) || is_store(opcode)) && index == 0) return word;
  return any_type;
}

void check_types(const Rule& rule, const Pattern& pattern, TypeSet wanted) {
  const TypeSet possible = pattern.opcode ? possible_results(*pattern.opcode) : any_type;
  if (!can_agree(pattern.types, wanted) || !can_agree(pattern.types, possible) || !can_agree(wanted, possible)) {
    fail(rule.place, concat("'", pattern.opcode ? name_of(*pattern.opcode) : pattern.name, "' cannot have its type"));
  }
  if (pattern.always_folds && has_trait(*pattern.opcode, ir::trait::Opaque)) {
    fail(rule.place, "only a pure operation can be computed twice");
  }
  const TypeSet results = pattern.types != any_type ? pattern.types : wanted != any_type ? wanted : possible;
  for (size_t index = 0; index < pattern.operands.size(); ++index) {
    check_types(rule, pattern.operands[index], possible_operands(*pattern.opcode, index, results));
  }
}

void mark_free_folds(Pattern& pattern) {
  for (Pattern& operand : pattern.operands) {
    if (!operand.opcode) continue;
    const bool is_condition = &operand == &pattern.operands.front() && is_comparison(*operand.opcode) &&
                              (pattern.opcode == Opcode::Branch || pattern.opcode == Opcode::Select);
    if (is_condition || has_trait(*operand.opcode, ir::trait::Floating)) operand.always_folds = true;
    mark_free_folds(operand);
  }
}

/// The pattern itself first, then with each choice of commutative operands exchanged.
std::vector<Pattern> commuted(const Pattern& pattern) {
  std::vector<Pattern> forms{pattern};
  for (size_t index = 0; index < pattern.operands.size(); ++index) {
    std::vector<Pattern> extended;
    for (const Pattern& operand : commuted(pattern.operands[index])) {
      for (const Pattern& form : forms) extended.emplace_back(form).operands[index] = operand;
    }
    forms = std::move(extended);
  }
  // The legalizer puts constants on the right.
  if (pattern.opcode && has_trait(*pattern.opcode, ir::trait::Commutes) &&
      pattern.operands[1].opcode != Opcode::Constant) {
    for (size_t index = 0, count = forms.size(); index < count; ++index) {
      forms.push_back(forms[index]);
      std::swap(forms.back().operands[0], forms.back().operands[1]);
    }
  }
  return forms;
}

bool repeats_a_name(const Pattern& pattern, std::set<std::string>& seen) {
  for (const std::string& name : {pattern.name, pattern.attribute_name}) {
    if (!name.empty() && !seen.insert(name).second) return true;
  }
  return std::ranges::any_of(pattern.operands, [&](const Pattern& operand) { return repeats_a_name(operand, seen); });
}

/// Whether `general` matches all that `special` does, names aside.
bool covers(const Pattern& general, const Pattern& special) {
  if (special.types & ~general.types) return false;
  if (!general.opcode) return true;
  if (general.opcode != special.opcode || (special.always_folds && !general.always_folds)) return false;
  const auto is_allowed = [&](long value) { return std::ranges::count(general.attribute_values, value) != 0; };
  if (!general.attribute_values.empty() &&
      (special.attribute_values.empty() || !std::ranges::all_of(special.attribute_values, is_allowed))) {
    return false;
  }
  return general.operands.size() <= special.operands.size() &&
         std::equal(general.operands.begin(), general.operands.end(), special.operands.begin(), covers);
}

bool shadows(const Rule& earlier, const Rule& later) {
  if (!earlier.guards.empty() || !covers(earlier.pattern, later.pattern)) return false;
  const auto holds = [&](const std::string& condition) { return std::ranges::count(later.conditions, condition) != 0; };
  std::set<std::string> names;
  return std::ranges::all_of(earlier.conditions, holds) && !repeats_a_name(earlier.pattern, names);
}

}  // namespace

void expand_and_check(RuleSet& set) {
  std::vector<Rule> expanded;
  for (Rule& rule : set.rules) {
    if (!rule.pattern.opcode && set.result_type.empty()) fail(rule.place, "a rule must start with an operation");
    check_types(rule, rule.pattern, any_type);
    mark_free_folds(rule.pattern);
    bool is_as_written = true;
    for (Pattern& form : commuted(rule.pattern)) {
      rule.pattern = std::move(form);
      const auto earlier = std::ranges::find_if(expanded, [&](const Rule& other) { return shadows(other, rule); });
      if (earlier == expanded.end()) {
        expanded.push_back(rule);
      } else if (is_as_written) {
        fail(rule.place, concat("the rule at ", earlier->place, " takes all that this one matches"));
      }
      is_as_written = false;
    }
  }
  set.rules = std::move(expanded);
}

}  // namespace prism::rulegen
