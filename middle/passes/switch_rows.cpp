#include "middle/passes/switch_rows.h"

#include <algorithm>
#include <bit>

#include "middle/analysis/conditions.h"
#include "support/bits.h"

namespace prism::ir {
namespace {

constexpr size_t fewest_cases = 3, most_columns = 3, widest_row = 16;
constexpr uint64_t most_rows_for_each_case = 22;

/// The edge itself; or one to no block, with the results, if it leads straight to a return.
Edge outcome_of(const Function& function, const Edge& edge) {
  const Block& target = function[edge.target];
  if (!function[target.first].is(Opcode::Return) || !target.parameters.empty()) return edge;
  const auto results = function.operands(target.first);
  return {{}, ValueList(results.begin(), results.end())};
}

}  // namespace

std::optional<SwitchRows> find_rows(const Function& function, BlockId block) {
  const ValueId terminator = function.terminator(block);
  const std::vector<SwitchCase>& cases = function.switches[function[terminator].cases()];
  if (cases.size() < fewest_cases || function.type_of(function[terminator].operands[0]) == Type::I128)
    return std::nullopt;
  const uint64_t span = static_cast<uint64_t>(cases.back().high) - static_cast<uint64_t>(cases[0].low);
  const Edge first = outcome_of(function, function[block].edges[cases[0].edge]);
  if (span >= most_rows_for_each_case * cases.size() || first.arguments.empty() || first.arguments.size() > widest_row)
    return std::nullopt;

  SwitchRows found{cases[0].low, first.target};
  for (uint64_t index = 0; index <= span; ++index) {
    const uint32_t edge = edge_taken(function, terminator, found.low + static_cast<int64_t>(index));
    Edge outcome = outcome_of(function, function[block].edges[edge]);
    if (outcome.target != first.target || outcome.arguments.size() != first.arguments.size()) return std::nullopt;
    found.rows.push_back(std::move(outcome.arguments));
  }
  for (uint32_t column = 0; column < first.arguments.size(); ++column) {
    if (std::ranges::all_of(found.rows, [&](const ValueList& row) { return row[column] == first.arguments[column]; }))
      continue;
    if (!std::ranges::all_of(found.rows, [&](const ValueList& row) { return function.is_floating(row[column]); }))
      return std::nullopt;
    found.columns.push_back(column);
  }
  if (found.columns.empty() || found.columns.size() > most_columns) return std::nullopt;
  return found;
}

ValueId SwitchRows::begin_lookup(Rewriter& rewriter, BlockId block) const {
  Function& function = rewriter.function();
  const ValueId terminator = function.terminator(block);
  rewriter.insert_before(terminator);
  const ValueId number = rewriter.binary(Opcode::Subtract, function[terminator].operands[0], low);
  const ValueId last = function.constant(function.type_of(number), static_cast<int64_t>(rows.size()) - 1);
  const ValueId is_within = rewriter.compare(Predicate::BelowEqual, number, last);
  const BlockId lookup = rewriter.add_block(block);
  rewriter.remove(terminator);
  rewriter.append_to(block);
  rewriter.branch(is_within, {lookup}, function[block].edges[0]);
  rewriter.append_to(lookup);
  return number;
}

void SwitchRows::end_lookup(Rewriter& rewriter, ValueList row) const {
  if (target) {
    rewriter.jump(target, std::move(row));
  } else {
    rewriter.return_values(as_span(row));
  }
}

std::optional<Formula> find_formula(const Function& function, const SwitchRows& rows) {
  if (rows.columns.size() != 1) return std::nullopt;
  SmallVector<int64_t, 64> entries;
  for (const ValueList& row : rows.rows) {
    const Instruction& entry = function[row[rows.columns[0]]];
    if (!entry.is(Opcode::Constant) || !is_integer(entry.type) || !fits_signed(entry.constant(), 32))
      return std::nullopt;
    entries.push_back(entry.constant());
  }
  const int64_t slope = entries[1] - entries[0];
  const auto bends = [&](int64_t one, int64_t next) { return next - one != slope; };
  if (std::ranges::adjacent_find(entries, bends) == entries.end()) return Formula{entries[0], slope};

  const auto [least, greatest] = std::ranges::minmax(entries);
  Formula formula{
      .first = least,
      .width = std::bit_ceil(static_cast<unsigned>(std::bit_width(static_cast<uint64_t>(greatest - least))))};
  if (formula.width * entries.size() > function.bits_of(function.word_type())) return std::nullopt;
  for (size_t index = 0; index < entries.size(); ++index)
    formula.packed |= static_cast<uint64_t>(entries[index] - least) << formula.width * index;
  return formula;
}

}  // namespace prism::ir
