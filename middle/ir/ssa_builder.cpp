#include "middle/ir/ssa_builder.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "middle/analysis/analyses.h"
#include "middle/ir/rewriter.h"
#include "support/check.h"

namespace prism::ir {

class SsaBuilder::State {
 public:
  using VisitId = Id<struct VisitTag>;

  /// What happens to one variable in one block.
  struct Visit {
    BlockId block;
    ValueId placeholder;  ///< Stands for the value at the start.
    ValueId written;      ///< The last write.
    VisitId earlier;      ///< Of the same variable.
  };

  struct Variable {
    Type type;
    bool is_read = false;
    VisitId latest;
    DebugRecord description;
    std::vector<std::pair<BlockId, RecordId>> observers;
  };

  explicit State(Function& function) : function(function), rewriter(function) {}

  Visit& visit(SsaVariableId variable, BlockId block);
  void finish(Analyses& analyses);

  Function& function;
  Rewriter rewriter;
  IdVector<SsaVariableId, Variable> variables;

 private:
  /// What is known of the current variable in a block. Valid while `variable` names it.
  struct Mark {
    SsaVariableId variable;
    bool is_join = false;
    ValueId parameter, written;
  };

  /// From this preorder number of the dominator tree on, `block` is the nearest marked dominator.
  struct Step {
    uint32_t preorder;
    BlockId block;
  };

  void find_frontiers();
  Mark& mark(BlockId block);
  void mark_writes_and_joins();
  void make_steps();
  ValueId value_at_start(BlockId block);
  ValueId value_at_end(BlockId block);
  ValueId parameter_of(BlockId block);
  void finish_variable();
  void pass_undefined_from_unreachable_blocks();

  IdVector<VisitId, Visit> visits_;
  boost::unordered_flat_map<uint64_t, VisitId> visit_ids_;

  const ControlFlow* flow_ = nullptr;
  const Dominators* dominators_ = nullptr;
  IdVector<BlockId, SmallVector<BlockId, 2>> frontiers_;
  IdVector<BlockId, Mark> marks_;
  SsaVariableId current_;
  bool makes_parameters_ = true;
  std::vector<BlockId> marked_, open_, without_arguments_;
  std::vector<Step> steps_;
};

SsaBuilder::State::Visit& SsaBuilder::State::visit(SsaVariableId variable, BlockId block) {
  VisitId& latest = variables[variable].latest;
  if (latest && visits_[latest].block == block) return visits_[latest];
  VisitId& id = visit_ids_[uint64_t{variable.index} << 32 | block.index];
  if (!id) id = latest = visits_.add({block, {}, {}, latest});
  return visits_[id];
}

void SsaBuilder::State::find_frontiers() {
  frontiers_.resize(function.block_count());
  for (BlockId join : flow_->reverse_postorder()) {
    const auto predecessors = flow_->predecessors(join);
    if (predecessors.size() < 2) continue;
    for (const Predecessor& predecessor : predecessors) {
      for (BlockId block = predecessor.block; block != dominators_->parent(join); block = dominators_->parent(block)) {
        auto& frontier = frontiers_[block];
        if (!frontier.empty() && frontier.back() == join) break;
        frontier.push_back(join);
      }
    }
  }
}

SsaBuilder::State::Mark& SsaBuilder::State::mark(BlockId block) {
  if (marks_[block].variable != current_) {
    marks_[block] = {current_};
    marked_.push_back(block);
  }
  return marks_[block];
}

void SsaBuilder::State::mark_writes_and_joins() {
  marked_.clear();
  for (VisitId id = variables[current_].latest; id; id = visits_[id].earlier) {
    const Visit& visit = visits_[id];
    if (visit.written && flow_->is_reachable(visit.block)) mark(visit.block).written = visit.written;
  }
  for (size_t next = 0; next < marked_.size(); ++next) {  // NOLINT(modernize-loop-convert): the list grows.
    for (BlockId join : frontiers_[marked_[next]]) mark(join).is_join = true;
  }
}

void SsaBuilder::State::make_steps() {
  std::sort(marked_.begin(), marked_.end(),
            [&](BlockId left, BlockId right) { return dominators_->preorder(left) < dominators_->preorder(right); });
  steps_.assign(1, {0, {}});
  const auto close_before = [&](uint32_t preorder) {
    while (!open_.empty() && dominators_->subtree_end(open_.back()) <= preorder) {
      const uint32_t end = dominators_->subtree_end(open_.back());
      open_.pop_back();
      steps_.push_back({end, open_.empty() ? BlockId() : open_.back()});
    }
  };
  for (BlockId block : marked_) {
    close_before(dominators_->preorder(block));
    steps_.push_back({dominators_->preorder(block), block});
    open_.push_back(block);
  }
  close_before(UINT32_MAX);
}

ValueId SsaBuilder::State::value_at_start(BlockId block) {
  if (!flow_->is_reachable(block) || block == function.entry()) return function.undefined(variables[current_].type);
  if (marks_[block].variable == current_ && marks_[block].is_join) return parameter_of(block);
  return value_at_end(dominators_->parent(block));
}

ValueId SsaBuilder::State::value_at_end(BlockId block) {
  const auto after = std::upper_bound(steps_.begin(), steps_.end(), dominators_->preorder(block),
                                      [](uint32_t preorder, const Step& step) { return preorder < step.preorder; });
  const BlockId nearest = after[-1].block;
  if (!nearest) return function.undefined(variables[current_].type);
  return marks_[nearest].written ? marks_[nearest].written : parameter_of(nearest);
}

ValueId SsaBuilder::State::parameter_of(BlockId block) {
  ValueId& parameter = marks_[block].parameter;
  if (parameter || !makes_parameters_) return parameter;
  const Variable& variable = variables[current_];
  parameter = rewriter.add_parameter(block, variable.type);
  without_arguments_.push_back(block);
  if (variable.description.variable) {
    DebugRecord record = variable.description;
    record.kind = DebugRecord::Kind::Value;
    record.value = parameter;
    rewriter.insert_at_start(block);
    rewriter.record(record);
  }
  return parameter;
}

void SsaBuilder::State::finish_variable() {
  mark_writes_and_joins();
  make_steps();
  for (VisitId id = variables[current_].latest; id; id = visits_[id].earlier) {
    const Visit& visit = visits_[id];
    if (visit.placeholder) rewriter.replace(visit.placeholder, value_at_start(visit.block));
  }
  while (!without_arguments_.empty()) {
    const BlockId block = without_arguments_.back();
    without_arguments_.pop_back();
    for (const Predecessor& predecessor : flow_->predecessors(block)) {
      const ValueId argument = value_at_end(predecessor.block);
      edge_of(function, predecessor).arguments.push_back(argument);
    }
  }
  makes_parameters_ = false;
  for (const auto& [block, record] : variables[current_].observers) {
    const ValueId value = value_at_start(block);
    function[record].value = value && function[value].is(Opcode::Undefined) ? ValueId() : value;
  }
  makes_parameters_ = true;
}

void SsaBuilder::State::pass_undefined_from_unreachable_blocks() {
  for (BlockId block : function.blocks()) {
    if (flow_->is_reachable(block)) continue;
    for (Edge& edge : function[block].edges) {
      const ValueList& parameters = function[edge.target].parameters;
      while (edge.arguments.size() < parameters.size()) {
        edge.arguments.push_back(function.undefined(function.type_of(parameters[edge.arguments.size()])));
      }
    }
  }
}

void SsaBuilder::State::finish(Analyses& analyses) {
  if (std::any_of(variables.begin(), variables.end(), [](const Variable& each) { return each.is_read; })) {
    flow_ = &analyses.flow();
    dominators_ = &analyses.dominators();
    find_frontiers();
    marks_.resize(function.block_count());
    for (SsaVariableId variable : variables.ids()) {
      current_ = variable;
      if (variables[variable].is_read) finish_variable();
    }
    pass_undefined_from_unreachable_blocks();
  }
  rewriter.resolve_all();
}

SsaBuilder::SsaBuilder(Function& function) : state_(std::make_unique<State>(function)) {}
SsaBuilder::~SsaBuilder() = default;

SsaVariableId SsaBuilder::add_variable(Type type, const DebugRecord& description) {
  return state_->variables.add({type, false, {}, description});
}

void SsaBuilder::write(SsaVariableId variable, BlockId block, ValueId value) {
  PRISM_CHECK(state_->function.type_of(value) == state_->variables[variable].type);
  state_->visit(variable, block).written = value;
}

ValueId SsaBuilder::read(SsaVariableId variable, BlockId block) {
  State::Visit& visit = state_->visit(variable, block);
  if (visit.written) return visit.written;
  if (!visit.placeholder) {
    // A parameter that is not in its block's list.
    visit.placeholder = state_->rewriter.add_parameter(block, state_->variables[variable].type);
    state_->function[block].parameters.pop_back();
    state_->variables[variable].is_read = true;
  }
  return visit.placeholder;
}

void SsaBuilder::observe(SsaVariableId variable, BlockId block, RecordId record) {
  state_->variables[variable].observers.emplace_back(block, record);
  state_->variables[variable].is_read = true;
}

void SsaBuilder::finish() {
  Analyses analyses(state_->function);
  finish(analyses);
}

void SsaBuilder::finish(Analyses& analyses) { state_->finish(analyses); }

}  // namespace prism::ir
