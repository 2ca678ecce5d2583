#include "middle/passes/known_conditions.h"

#include <utility>

namespace prism::ir {

void KnownConditions::enter(BlockId block) {
  block_ = block;
  for (; !facts_.empty() && !dominators_.dominates(facts_.back().block, block); facts_.pop_back()) {
    latest_[facts_.back().condition.left] = facts_.back().earlier;
  }
}

void KnownConditions::add(const Condition& condition) {
  if (function_.is_constant(condition.left) || function_[condition.left].is(Opcode::Undefined)) return;
  if (!latest_.contains(condition.left)) latest_.resize(function_.value_count());
  facts_.push_back({condition, block_, std::exchange(latest_[condition.left], FactId(facts_.size()))});
}

std::optional<bool> KnownConditions::decide(const Condition& question) const {
  Relations relations(question);
  for (ValueId subject : {question.left, question.right}) {
    FactId fact = latest(subject);
    for (unsigned count = 0; fact && count < most_consulted; ++count, fact = facts_[fact.index].earlier) {
      if (const auto answer = implication(function_, facts_[fact.index].condition, question)) return answer;
      relations.narrow(facts_[fact.index].condition);
    }
  }
  return relations.answer();
}

Range KnownConditions::narrow(ValueId value, Range range) const {
  FactId fact = latest(value);
  for (unsigned count = 0; fact && count < most_consulted; ++count, fact = facts_[fact.index].earlier) {
    const Condition& condition = facts_[fact.index].condition;
    const auto constant = function_.as_constant(condition.right);
    const auto allowed = constant ? Range::where(condition.predicate, *constant, range.bits) : std::nullopt;
    if (allowed) range = range.intersection(*allowed).value_or(range);
  }
  return range;
}

ValueId KnownConditions::substitute(ValueId value) const {
  const FactId fact = latest(value);
  if (!fact) return value;
  const Condition& condition = facts_[fact.index].condition;
  const bool is_known = condition.predicate == Predicate::Equal && function_.is_constant(condition.right);
  return is_known && is_integer(function_.type_of(value)) ? condition.right : value;
}

}  // namespace prism::ir
