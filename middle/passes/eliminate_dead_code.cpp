// Marks what has side effects, then what that uses; a parameter uses its arguments. So a cycle of values that only feed
// each other, such as an unused counter, is dead too.
//
// One sweep from the end to the start meets every use before its definition, but for the arguments on edges that close
// cycles. Only from those are the operands followed one by one.
#include "middle/passes/eliminate_dead_code.h"

#include <algorithm>

#include "middle/analysis/effects.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

class Marker {
 public:
  Marker(const Function& function, const ControlFlow& flow)
      : function_(function), flow_(flow), marks_(function.value_count(), 0) {}

  std::vector<ValueId> find_dead_values();

 private:
  static constexpr uint32_t live = UINT32_MAX;

  void sweep(BlockId block);
  void follow(ValueId start);
  uint32_t index_of(ValueId parameter);

  const Function& function_;
  const ControlFlow& flow_;
  IdVector<ValueId, uint32_t> marks_;  ///< `live`, or 0, or one more than a parameter's index.
  std::vector<ValueId> unmarked_;      ///< When the sweep passed them.
  ValueList late_arguments_;
};

uint32_t Marker::index_of(ValueId parameter) {
  if (marks_[parameter] == 0) {
    uint32_t number = 0;
    for (ValueId each : function_[function_.block_of(parameter)].parameters)
      marks_[each] = std::max(marks_[each], ++number);
  }
  return marks_[parameter] - 1;
}

void Marker::follow(ValueId start) {
  for (SmallVector<ValueId, 32> pending{start}; !pending.empty();) {
    const ValueId value = pending.back();
    pending.pop_back();
    if (marks_[value] == live) continue;
    if (function_[value].is(Opcode::Parameter)) {
      const uint32_t index = index_of(value);
      for (const Predecessor& from : flow_.predecessors(function_.block_of(value)))
        pending.push_back(edge_of(function_, from).arguments[index]);
    }
    marks_[value] = live;
    for (ValueId operand : function_.operands(value)) pending.push_back(operand);
  }
}

void Marker::sweep(BlockId block) {
  for (ValueId value : function_.reversed(block)) {
    if (marks_[value] != live && !has_side_effects(function_, value)) {
      unmarked_.push_back(value);
      continue;
    }
    marks_[value] = live;
    for (ValueId operand : function_.operands(value)) marks_[operand] = live;
  }
  if (block == function_.entry()) return;
  const ValueList& parameters = function_[block].parameters;
  for (size_t index = 0; index < parameters.size(); ++index) {
    if (marks_[parameters[index]] != live) {
      unmarked_.push_back(parameters[index]);
      continue;
    }
    for (const Predecessor& from : flow_.predecessors(block)) {
      const ValueId argument = edge_of(function_, from).arguments[index];
      if (flow_.is_retreating(from.block, block)) {
        late_arguments_.push_back(argument);
      } else {
        marks_[argument] = live;
      }
    }
  }
}

std::vector<ValueId> Marker::find_dead_values() {
  const auto order = flow_.reverse_postorder();
  std::for_each(order.rbegin(), order.rend(), [&](BlockId block) { sweep(block); });
  for (ValueId argument : late_arguments_) follow(argument);
  std::erase_if(unmarked_, [&](ValueId value) { return marks_[value] == live; });
  return std::move(unmarked_);
}

}  // namespace

bool eliminate_dead_code(Function& function, Analyses& analyses) {
  const bool had_unreachable_blocks = remove_unreachable_blocks(function, analyses);
  const std::vector<ValueId> dead = Marker(function, analyses.flow()).find_dead_values();
  Rewriter rewriter(function);
  bool has_dead_parameters = false;
  for (ValueId value : dead) {
    const bool is_parameter = function[value].is(Opcode::Parameter);
    is_parameter ? rewriter.forget_parameter(value) : rewriter.remove(value);
    has_dead_parameters |= is_parameter;
  }
  if (has_dead_parameters) drop_forgotten_parameters(function);
  return had_unreachable_blocks || !dead.empty();
}

}  // namespace prism::ir
