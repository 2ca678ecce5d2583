#include "middle/analysis/conditions.h"

#include <algorithm>

namespace prism::ir {
namespace {

/// The relations between two operands in which the predicate holds, a bit for each.
unsigned outcomes(Predicate predicate) {
  // Unequal integers are ordered in two ways: signed first, then unsigned.
  constexpr unsigned equal = 1, less_below = 2, less_above = 4, greater_below = 8, greater_above = 16;
  constexpr unsigned less = 2, greater = 4;  // Floats may also be unordered.
  switch (predicate) {
    case Predicate::Equal:
    case Predicate::FloatEqual: return equal;
    case Predicate::Less: return less_below | less_above;
    case Predicate::Greater: return greater_below | greater_above;
    case Predicate::Below: return less_below | greater_below;
    case Predicate::Above: return less_above | greater_above;
    case Predicate::FloatLess: return less;
    case Predicate::FloatLessEqual: return less | equal;
    case Predicate::FloatGreater: return greater;
    case Predicate::FloatGreaterEqual: return greater | equal;
    case Predicate::FloatLessGreater: return less | greater;
    case Predicate::FloatOrdered: return less | greater | equal;
    default: return ~outcomes(inverse(predicate)) & 31;
  }
}

}  // namespace

Condition condition_of(Function& function, ValueId value) {
  const Instruction instruction = function[value];
  if (instruction.is(Opcode::Compare) || instruction.is(Opcode::FloatCompare)) {
    return {instruction.predicate(), instruction.operands[0], instruction.operands[1]};
  }
  return {Predicate::NotEqual, value, function.constant(Type::I32, 0)};
}

std::optional<Condition> condition_on_edge(Function& function, BlockId block, uint32_t edge) {
  const Instruction terminator = function[function.terminator(block)];
  if (terminator.is(Opcode::Branch)) {
    const Condition condition = condition_of(function, terminator.operands[0]);
    return edge == 0 ? condition : condition.inverted();
  }
  constexpr size_t most_cases = 32;
  if (!terminator.is(Opcode::Switch) || edge == 0) return std::nullopt;
  const std::vector<SwitchCase>& cases = function.switches[terminator.cases()];
  const auto takes_edge = [&](const SwitchCase& each) { return each.edge == edge; };
  if (cases.size() > most_cases || std::count_if(cases.begin(), cases.end(), takes_edge) != 1) return std::nullopt;
  const SwitchCase only = *std::find_if(cases.begin(), cases.end(), takes_edge);
  if (only.low != only.high) return std::nullopt;
  const ValueId operand = terminator.operands[0];
  return Condition{Predicate::Equal, operand, function.constant(function.type_of(operand), only.low)};
}

uint32_t edge_taken(const Function& function, ValueId terminator, int64_t operand) {
  if (function[terminator].is(Opcode::Branch)) return operand == 0;
  const std::vector<SwitchCase>& cases = function.switches[function[terminator].cases()];
  const auto found =
      std::partition_point(cases.begin(), cases.end(), [&](const SwitchCase& each) { return each.high < operand; });
  return found != cases.end() && found->low <= operand ? found->edge : 0;
}

std::optional<Range> Range::where(Predicate predicate, int64_t constant, unsigned bits) {
  const uint64_t value = zero_extend(constant, bits);
  const uint64_t least = is_signed(predicate) ? uint64_t{1} << (bits - 1) : 0;
  const uint64_t greatest = zero_extend(least - 1, bits);
  switch (predicate) {
    case Predicate::Equal: return between(value, value, bits);
    case Predicate::NotEqual: return between(value + 1, value - 1, bits);
    case Predicate::Less:
    case Predicate::Below: return value == least ? std::nullopt : std::optional(between(least, value - 1, bits));
    case Predicate::Greater:
    case Predicate::Above: return value == greatest ? std::nullopt : std::optional(between(value + 1, greatest, bits));
    case Predicate::LessEqual:
    case Predicate::BelowEqual: return between(least, value, bits);
    default: return between(value, greatest, bits);
  }
}

bool Range::contains(const Range& other) const {
  return is_full() || (other.span <= span && zero_extend(other.low - low, bits) <= span - other.span);
}

std::optional<Range> Range::intersection(const Range& other) const {
  if (contains(other)) return other;
  if (other.contains(*this)) return *this;
  const bool holds_other_low = contains({other.low, 0, bits});
  if (holds_other_low == other.contains({low, 0, bits})) return std::nullopt;
  return holds_other_low ? between(other.low, high(), bits) : between(low, other.high(), bits);
}

std::optional<bool> Range::decide(Predicate predicate, int64_t constant) const {
  const std::optional<Range> holds = where(predicate, constant, bits);
  if (!holds) return false;
  if (holds->contains(*this)) return true;
  return holds->complement().contains(*this) ? std::optional(false) : std::nullopt;
}

void Relations::narrow(const Condition& fact) {
  const bool is_same = fact.left == question_.left && fact.right == question_.right;
  if (is_same || (fact.left == question_.right && fact.right == question_.left))
    possible_ &= outcomes(is_same ? fact.predicate : swapped(fact.predicate));
  if (!is_float(fact.predicate) || (outcomes(fact.predicate) & outcomes(Predicate::FloatNotOrdered))) return;
  left_is_number_ |= question_.left == fact.left || question_.left == fact.right;
  right_is_number_ |= question_.right == fact.left || question_.right == fact.right;
  if (left_is_number_ && right_is_number_) possible_ &= outcomes(Predicate::FloatOrdered);
}

std::optional<bool> Relations::answer() const {
  if (possible_ == ~0U) return std::nullopt;
  if ((possible_ & ~outcomes(question_.predicate)) == 0) return true;
  return (possible_ & outcomes(question_.predicate)) == 0 ? std::optional(false) : std::nullopt;
}

std::optional<bool> implication(const Function& function, const Condition& fact, const Condition& question) {
  Relations relations(question);
  relations.narrow(fact);
  if (const auto answer = relations.answer()) return answer;
  if (fact.left != question.left || is_float(fact.predicate)) return std::nullopt;
  const auto known = function.as_constant(fact.right), asked = function.as_constant(question.right);
  if (!known || !asked) return std::nullopt;
  const auto range = Range::where(fact.predicate, *known, function.bits_of(function.type_of(fact.left)));
  return range ? range->decide(question.predicate, *asked) : std::nullopt;
}

}  // namespace prism::ir
