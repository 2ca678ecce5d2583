#include "middle/ir/rewriter.h"

#include <utility>

#include "support/check.h"

namespace prism::ir {

void Rewriter::remove(ValueId value) {
  auto& links = function_.links_;
  const BlockId block = std::exchange(links[value].block, {});
  PRISM_CHECK(block);
  const ValueId previous = links[value].previous, next = links[value].next;
  (previous ? links[previous].next : function_[block].first) = next;
  (next ? links[next].previous : function_[block].last) = previous;
  RecordId& following = records_at(block, next);
  following = join(std::exchange(links[value].records, {}), following);
}

void Rewriter::replace(ValueId value, ValueId replacement) {
  replacement = function_.resolve(replacement);
  PRISM_CHECK(value != replacement);
  if (function_[value].is(Opcode::Parameter)) {
    forget_parameter(value);
  } else if (function_.block_of(value)) {
    remove(value);
  }
  function_.links_[value].replacement = replacement;
}

void Rewriter::move_here(ValueId value) {
  remove(value);
  link(value);
}

void Rewriter::resolve_operands(ValueId value) {
  auto& links = function_.links_;
  // Shortens the chain as it goes, so that a long one is walked only once.
  const auto resolve = [&](ValueId& operand) {
    if (!links[operand].replacement) return;
    const ValueId final = function_.resolve(operand);
    while (operand != final) operand = std::exchange(links[operand].replacement, final);
  };
  for (ValueId& operand : function_.operands(value)) resolve(operand);
  if (!has_trait(function_[value].opcode, trait::Terminator)) return;
  for (Edge& edge : function_[function_.block_of(value)].edges) {
    for (ValueId& argument : edge.arguments) resolve(argument);
  }
}

void Rewriter::resolve_all() {
  for (BlockId block : function_.blocks()) {
    for (ValueId value : function_.instructions(block)) resolve_operands(value);
  }
}

void Rewriter::move_tail(ValueId first, BlockId block) {
  auto& links = function_.links_;
  Block& from = function_[links[first].block];
  Block& to = function_[block];
  const ValueId kept = std::exchange(links[first].previous, to.last);
  (to.last ? links[to.last].next : to.first) = first;
  to.last = std::exchange(from.last, kept);
  (kept ? links[kept].next : from.first) = {};
  links[first].records = join(to.trailing_records, links[first].records);
  to.trailing_records = std::exchange(from.trailing_records, {});
  to.edges = std::move(from.edges);
  from.edges.clear();
  for (ValueId value = first; value; value = links[value].next) links[value].block = block;
}

BlockId Rewriter::split_before(ValueId value) {
  const BlockId head = function_.block_of(value);
  const BlockId tail = add_block(head);
  function_[tail].frequency = function_[head].frequency;
  function_[tail].loop_depth = function_[head].loop_depth;
  move_tail(value, tail);
  return tail;
}

BlockId Rewriter::split_edge(BlockId block, unsigned edge_index) {
  const BlockId middle = add_block(block);
  Edge edge = std::exchange(function_[block].edges[edge_index], {middle, {}});
  function_[middle].frequency = std::min(function_[block].frequency, function_[edge.target].frequency);
  function_[middle].loop_depth = std::min(function_[block].loop_depth, function_[edge.target].loop_depth);
  Builder builder(function_);
  builder.position = function_.position_of(function_.terminator(block));
  builder.append_to(middle);
  builder.jump(edge.target, std::move(edge.arguments));
  return middle;
}

void Rewriter::merge_successor(BlockId block) {
  const Edge edge = std::move(function_[block].edges.front());
  PRISM_CHECK(edge.target != block && !function_[edge.target].label);
  const ValueList parameters = std::exchange(function_[edge.target].parameters, {});
  for (size_t index = 0; index < parameters.size(); ++index) replace(parameters[index], edge.arguments[index]);
  remove(function_.terminator(block));
  move_tail(function_[edge.target].first, block);
  remove_block(edge.target);
}

void Rewriter::move_records_here(ValueId value) {
  const RecordId last = std::exchange(function_.links_[value].records, {});
  for (RecordId moved = last; last;) {
    moved = function_.records_[moved].next;
    record(DebugRecord(function_[moved]));
    if (moved == last) break;
  }
}

void Rewriter::remove_block(BlockId block) {
  for (ValueId parameter : function_[block].parameters) forget_parameter(parameter);
  for (ValueId value : function_.instructions(block)) function_.links_[value].block = {};
  unlink_block(block);
  Block& removed = function_[block];
  removed.is_removed = true;
  removed.first = removed.last = {};
  removed.parameters.clear();
  removed.edges.clear();
}

}  // namespace prism::ir
