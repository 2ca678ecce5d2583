#include "middle/passes/compute_switches.h"

#include <algorithm>

#include "middle/analysis/conditions.h"
#include "middle/ir/rewriter.h"

namespace prism::ir {
namespace {

using enum Opcode;

/// What a switch passes for each value from `low` on, where all go to one block and differ in one argument.
struct Table {
  int64_t low = 0;
  Edge edge;
  size_t argument = 0;
  SmallVector<int64_t, 64> entries;
};

std::optional<Table> tabulate(const Function& function, BlockId block) {
  const ValueId terminator = function.terminator(block);
  const std::vector<SwitchCase>& cases = function.switches[function[terminator].cases()];
  if (cases.size() < 3 || function.type_of(function[terminator].operands[0]) == Type::I128) return std::nullopt;
  const uint64_t span = static_cast<uint64_t>(cases.back().high) - static_cast<uint64_t>(cases[0].low);
  Table table{cases[0].low, function[block].edges[cases[0].edge]};
  if (span >= table.entries.static_capacity) return std::nullopt;
  SmallVector<const Edge*, 64> edges;
  std::optional<size_t> differing;
  for (uint64_t index = 0; index <= span; ++index) {
    const Edge& edge = *edges.emplace_back(
        &function[block].edges[edge_taken(function, terminator, table.low + static_cast<int64_t>(index))]);
    if (edge.target != table.edge.target) return std::nullopt;
    for (size_t argument = 0; argument < edge.arguments.size(); ++argument) {
      if (edge.arguments[argument] == table.edge.arguments[argument]) continue;
      if (differing.value_or(argument) != argument) return std::nullopt;
      differing = argument;
    }
  }
  if (!differing) return std::nullopt;
  table.argument = *differing;
  for (const Edge* edge : edges) {
    const Instruction& entry = function[edge->arguments[table.argument]];
    if (!entry.is(Constant) || !is_integer(entry.type) || !fits_signed(entry.constant(), 32)) return std::nullopt;
    table.entries.push_back(entry.constant());
  }
  return table;
}

bool compute(Function& function, BlockId block, Table table) {
  const auto& entries = table.entries;
  const int64_t slope = entries[1] - entries[0];
  const bool is_line = std::adjacent_find(entries.begin(), entries.end(), [&](int64_t one, int64_t next) {
                         return next - one != slope;
                       }) == entries.end();
  const auto [least, greatest] = std::minmax_element(entries.begin(), entries.end());
  const unsigned width =
      std::bit_ceil(static_cast<unsigned>(std::bit_width(static_cast<uint64_t>(*greatest - *least))));
  if (!is_line && width * entries.size() > function.bits_of(function.word_type())) return false;

  const ValueId terminator = function.terminator(block);
  Rewriter rewriter(function);
  rewriter.insert_before(terminator);
  const ValueId offset = rewriter.binary(Subtract, function[terminator].operands[0], table.low);
  const ValueId last = function.constant(function.type_of(offset), static_cast<int64_t>(entries.size()) - 1);
  const ValueId is_within = rewriter.compare(Predicate::BelowEqual, offset, last);
  const BlockId lookup = rewriter.add_block(block);
  rewriter.remove(terminator);
  rewriter.append_to(block);
  rewriter.branch(is_within, {lookup}, function[block].edges[0]);

  rewriter.append_to(lookup);
  ValueId& result = table.edge.arguments[table.argument];
  const Type type = function.type_of(result);
  if (is_line) {
    result = rewriter.binary(Add, rewriter.binary(Multiply, rewriter.resize(offset, type, false), slope), entries[0]);
  } else {
    uint64_t packed = 0;
    for (size_t index = 0; index < entries.size(); ++index)
      packed |= static_cast<uint64_t>(entries[index] - *least) << width * index;
    const ValueId word =
        function.constant(integer_type((width * entries.size() + 7) / 8), static_cast<int64_t>(packed));
    const ValueId shifted = rewriter.binary(
        ShiftRightUnsigned, word, rewriter.binary(Multiply, rewriter.resize(offset, Type::I32, false), width));
    result = rewriter.binary(
        Add, rewriter.binary(And, rewriter.resize(shifted, type, false), static_cast<int64_t>(low_mask(width))),
        *least);
  }
  rewriter.jump(table.edge.target, table.edge.arguments);
  return true;
}

}  // namespace

bool compute_switches(Function& function, Analyses& analyses) {
  bool changed = false;
  for (BlockId block : function.blocks()) {
    if (!function[function.terminator(block)].is(Switch)) continue;
    if (std::optional<Table> table = tabulate(function, block)) changed |= compute(function, block, std::move(*table));
  }
  if (changed) analyses.invalidate();
  return changed;
}

}  // namespace prism::ir
