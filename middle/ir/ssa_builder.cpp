#include "middle/ir/ssa_builder.h"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>

#include "middle/analysis/analyses.h"
#include "middle/ir/rewriter.h"
#include "support/check.h"

namespace prism::ir {
namespace {

// In steps through the dominance frontiers.
constexpr int64_t least_budget = 2'000'000, budget_per_edge = 64;
constexpr int64_t cost_of_argument = 16;  ///< Every later pass pays for it.
/// What a variable may take even when the budget is spent.
constexpr int64_t least_allowance = 64, allowance_per_visit = 8;

}  // namespace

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

    bool is_wanted() const { return is_read || !observers.empty(); }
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

  void set_budget();
  bool find_frontiers();
  Mark& mark(BlockId block);
  bool mark_writes_and_joins();
  void make_steps();
  ValueId value_at_start(BlockId block);
  ValueId value_at_end(BlockId block);
  ValueId parameter_of(BlockId block);
  void describe(ValueId value);
  void keep_in_memory();
  void finish_variable();
  void pass_undefined_from_unreachable_blocks();

  IdVector<VisitId, Visit> visits_;
  boost::unordered_flat_map<uint64_t, VisitId> visit_ids_;

  const ControlFlow* flow_ = nullptr;
  const Dominators* dominators_ = nullptr;
  IdVector<BlockId, SmallVector<BlockId, 2>> frontiers_;
  IdVector<BlockId, Mark> marks_;
  int64_t budget_ = 0;
  bool has_frontiers_ = false;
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

/// Nothing may stand between an `asm goto` and its jump, so a function that has one cannot fall back on stores.
void SsaBuilder::State::set_budget() {
  budget_ = least_budget;
  for (BlockId block : flow_->reverse_postorder()) budget_ += budget_per_edge * std::ssize(flow_->predecessors(block));
  if (std::ranges::any_of(function.assemblies, [](const InlineAssembly& each) { return !each.labels.empty(); }))
    budget_ = INT64_MAX;
}

/// Gives false if they are too large, as for thousands of `goto`s into one chain of labels.
bool SsaBuilder::State::find_frontiers() {
  frontiers_.resize(function.block_count());
  for (BlockId join : flow_->reverse_postorder()) {
    const auto predecessors = flow_->predecessors(join);
    if (predecessors.size() < 2) continue;
    for (const Predecessor& predecessor : predecessors) {
      for (BlockId block = predecessor.block; block != dominators_->parent(join); block = dominators_->parent(block)) {
        auto& frontier = frontiers_[block];
        if (!frontier.empty() && frontier.back() == join) break;
        frontier.push_back(join);
        if (--budget_ == 0) return false;
      }
    }
  }
  return true;
}

SsaBuilder::State::Mark& SsaBuilder::State::mark(BlockId block) {
  if (marks_[block].variable != current_) {
    marks_[block] = {current_};
    marked_.push_back(block);
  }
  return marks_[block];
}

/// Gives false if that would take too long.
bool SsaBuilder::State::mark_writes_and_joins() {
  marked_.clear();
  int64_t allowance = least_allowance;
  for (VisitId id = variables[current_].latest; id; id = visits_[id].earlier) {
    const Visit& visit = visits_[id];
    if (visit.written && flow_->is_reachable(visit.block)) mark(visit.block).written = visit.written;
    allowance += allowance_per_visit;
  }
  for (size_t next = 0; next < marked_.size(); ++next) {  // NOLINT(modernize-loop-convert): the list grows.
    for (BlockId join : frontiers_[marked_[next]]) {
      const int64_t cost = std::exchange(mark(join).is_join, true) ? 1 : std::ssize(flow_->predecessors(join));
      budget_ -= cost;
      allowance -= cost;
    }
    if (budget_ < 0 && allowance < 0) return false;
  }
  return true;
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
  parameter = rewriter.add_parameter(block, variables[current_].type);
  without_arguments_.push_back(block);
  budget_ -= cost_of_argument * std::ssize(flow_->predecessors(block));
  rewriter.insert_at_start(block);
  describe(parameter);
  return parameter;
}

void SsaBuilder::State::describe(ValueId value) {
  DebugRecord record = variables[current_].description;
  record.kind = DebugRecord::Kind::Value;
  record.value = value;
  if (record.variable) rewriter.record(record);
}

/// The accesses are volatile, so that no later pass tries to make the slot a variable again.
void SsaBuilder::State::keep_in_memory() {
  const Variable& variable = variables[current_];
  for (const auto& [block, record] : variable.observers) function[record].value = {};
  if (!variable.is_read) return;
  const Access access{std::bit_ceil(function.size_of(variable.type)), true};
  const ValueId slot = rewriter.add_slot(access.alignment, access.alignment);
  for (VisitId id = variable.latest; id; id = visits_[id].earlier) {
    const Visit& visit = visits_[id];
    if (visit.placeholder) {
      rewriter.position = function.position_of(function[visit.block].first);
      rewriter.insert_at_start(visit.block);
      const ValueId load = rewriter.load(variable.type, slot, access);
      rewriter.replace(visit.placeholder, load);
      describe(load);
    }
    if (visit.written && !function[visit.block].edges.empty()) {
      rewriter.insert_before(function.terminator(visit.block));
      rewriter.store(slot, visit.written, access);
    }
  }
  rewriter.position = {};
}

void SsaBuilder::State::finish_variable() {
  if (!has_frontiers_ || !mark_writes_and_joins()) return keep_in_memory();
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
  if (std::any_of(variables.begin(), variables.end(), std::mem_fn(&Variable::is_wanted))) {
    flow_ = &analyses.flow();
    dominators_ = &analyses.dominators();
    set_budget();
    has_frontiers_ = find_frontiers();
    marks_.resize(function.block_count());
    // Those that only the debugger asks for come last, so that -g takes nothing from the budget of the others.
    for (const bool is_read : {true, false}) {
      for (SsaVariableId variable : variables.ids()) {
        current_ = variable;
        if (variables[variable].is_wanted() && variables[variable].is_read == is_read) finish_variable();
      }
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
}

void SsaBuilder::finish() {
  Analyses analyses(state_->function);
  finish(analyses);
}

void SsaBuilder::finish(Analyses& analyses) { state_->finish(analyses); }

}  // namespace prism::ir
