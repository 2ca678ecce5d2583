// Two things travel through the call graph. Upwards, a function's middle task waits for those of its callees that come
// before it in the graph's order; it knows nothing of the others, so cycles need no care and timing decides nothing.
// Downwards, being needed spreads from the roots through what finished functions and initializers still name.
#include "middle/passes/pipeline.h"

#include <algorithm>
#include <mutex>
#include <optional>

#include "middle/analysis/call_graph.h"
#include "middle/analysis/code_size.h"
#include "middle/analysis/never_returning.h"
#include "middle/ir/verifier.h"
#include "middle/passes/pass_error.h"
#include "middle/passes/pass_observer.h"
#include "middle/passes/stages.h"
#include "middle/passes/tabulate_switches.h"

namespace prism::ir {
namespace {

using UnitId = Id<struct UnitTag>;
using Stage = Pipeline::Task::Stage;

/// One function on its way.
struct Unit {
  SymbolId symbol;
  std::function<std::unique_ptr<Function>()> lower;
  PassContext context;
  std::unique_ptr<Function> function;
  std::vector<SymbolUse> uses;  ///< After the early stage.
  uint32_t size = 0;
  Returning returning;
  bool may_need_tables = false;
  bool has_come_out_early = false;
  uint32_t rank = UINT32_MAX;  ///< In the call graph's order.
  Summary summary;

  // Guarded by the mutex.
  std::vector<UnitId> callers;  ///< That wait for this one.
  uint32_t unfinished_callees = 0, unfinished_callers = 0;
  bool is_optimized = false;
};

/// At -O0: whether the function may be unneeded, or takes part in inlining.
bool must_wait_for_end_of_file(const Function& function) {
  if (function.attributes.always_inline || function.attributes.is_declared_inline) return true;
  for (ValueId value : function.values()) {
    if (function[value].is(Opcode::SymbolAddress) && function[value].has(flag::AlwaysInline)) return true;
  }
  return false;
}

}  // namespace

class Pipeline::State {
 public:
  State(Module& module, const PipelineOptions& options) : module(module), options(options) {}

  Progress run_early(Unit& unit);
  Progress finish_file();
  Progress run_middle(UnitId id);
  Progress run_late(UnitId id);

  Module& module;
  const PipelineOptions& options;
  StableVector<UnitId, Unit> units;
  IdVector<SymbolId, bool> is_needed;

 private:
  /// Passes that are watched run after the end of the file, when symbols have names to show.
  bool is_watched() const { return !options.print_after.empty() || !options.passes.empty(); }
  Task task_for(Stage stage, UnitId id) const { return {stage, units[id].symbol, id.index, units[id].size}; }
  void run_early_passes(Unit& unit);
  void finish_early_stage();
  void link_units(std::span<const UnitId> order, Progress& progress);
  const Summary* summary_for(const Unit& caller, SymbolId callee) const;
  template <class Visitor>
  void for_each_callee(const Unit& caller, Visitor visit);
  void need(SymbolId symbol, Progress& progress);

  IdVector<SymbolId, UnitId> unit_of_;
  IdVector<SymbolId, bool> never_returning_;
  std::mutex mutex_;  ///< Also guards `is_needed`.
};

void Pipeline::State::run_early_passes(Unit& unit) {
  Analyses analyses(*unit.function);
  run_stage(Stage::Early, *unit.function, analyses, unit.context);
  unit.size = code_size(*unit.function);
  unit.uses = find_symbol_uses(*unit.function);
  if (options.level < OptimizationLevel::Less || !options.passes.empty() || unit.context.is_stopped) return;
  unit.returning = find_returning(*unit.function);
  unit.may_need_tables =
      options.makes_tables && options.level >= OptimizationLevel::Default && may_tabulate_switches(*unit.function);
}

/// The part that needs the whole module. This is the last moment at which symbols can be added in a fixed order.
void Pipeline::State::finish_early_stage() {
  std::vector<Returning> returning;
  for (UnitId id : units.ids()) {
    Unit& unit = units[id];
    if (!unit.function) continue;
    unit.context.module = &module;
    unit.context.neighbours.never_returning = &never_returning_;
    if (is_watched()) run_early_passes(unit);
    if (unit.returning.function) returning.push_back(std::move(unit.returning));
    if (!unit.may_need_tables || !tabulate_switches(*unit.function, module, options.optimizes_size())) continue;
    if (options.verifies) verify(*unit.function, "tabulating switches");
    if (options.observer) options.observer->observe(*unit.function, "tabulate-switches");
    unit.uses = find_symbol_uses(*unit.function);
  }
  never_returning_ = find_never_returning(module, returning);
}

Pipeline::Progress Pipeline::State::run_early(Unit& unit) {
  Progress progress;
  as_pass("lower", unit.symbol, [&] {
    unit.function = std::exchange(unit.lower, nullptr)();
    if (unit.function && options.verifies) verify(*unit.function, "lowering");
  });
  if (!unit.function) return progress;
  if (options.observer) options.observer->observe(*unit.function, "");
  if (is_watched()) return progress;
  if (options.level != OptimizationLevel::None || must_wait_for_end_of_file(*unit.function)) {
    run_early_passes(unit);
    return progress;
  }
  Analyses analyses(*unit.function);
  run_stage(Stage::Late, *unit.function, analyses, unit.context);
  unit.uses = find_symbol_uses(*unit.function);
  unit.has_come_out_early = true;
  progress.functions.push_back(std::move(unit.function));
  return progress;
}

template <class Visitor>
void Pipeline::State::for_each_callee(const Unit& caller, Visitor visit) {
  for (const SymbolUse& use : caller.uses) {
    if (unit_of_[use.symbol] && units[unit_of_[use.symbol]].rank < caller.rank) visit(units[unit_of_[use.symbol]]);
  }
}

void Pipeline::State::link_units(std::span<const UnitId> order, Progress& progress) {
  for (uint32_t rank = 0; rank < order.size(); ++rank) {
    Unit& unit = units[order[rank]];
    unit.rank = rank;
    for_each_callee(unit, [&](Unit& callee) {
      callee.callers.push_back(order[rank]);
      ++callee.unfinished_callers;
      ++unit.unfinished_callees;
    });
    if (unit.unfinished_callees == 0) progress.tasks.push_back(task_for(Stage::Middle, order[rank]));
  }
}

Pipeline::Progress Pipeline::State::finish_file() {
  constexpr uint32_t small_size = 30;
  finish_early_stage();
  unit_of_.resize(module.symbols.size());
  is_needed.resize(module.symbols.size());
  std::vector<CallGraph::Body> bodies;
  std::vector<SymbolId> kept;
  for (UnitId id : units.ids()) {
    Unit& unit = units[id];
    if (unit.has_come_out_early) {
      kept.push_back(unit.symbol);
      for (const SymbolUse& use : unit.uses) kept.push_back(use.symbol);
    }
    if (!unit.function) continue;
    const FunctionAttributes& attributes = unit.function->attributes;
    if (options.level == OptimizationLevel::None && !attributes.is_declared_inline && !attributes.always_inline &&
        options.passes.empty()) {
      kept.push_back(unit.symbol);
    }
    unit_of_[unit.symbol] = id;
    bodies.push_back({unit.symbol, unit.uses,
                      static_cast<uint8_t>(attributes.always_inline  ? 0
                                           : unit.size <= small_size ? 1
                                                                     : 2)});
  }

  const CallGraph graph(module, bodies, kept);
  std::vector<UnitId> order;
  for (uint32_t body : graph.order()) {
    order.push_back(unit_of_[bodies[body].symbol]);
    units[order.back()].context.neighbours.only_calls = graph.only_calls(bodies[body].symbol);
  }
  Progress progress;
  link_units(order, progress);
  for (SymbolId symbol : kept) need(symbol, progress);
  for (SymbolId symbol : module.symbols.ids()) {
    if (is_root(module.symbols[symbol])) need(symbol, progress);
  }
  return progress;
}

void Pipeline::State::need(SymbolId symbol, Progress& progress) {
  for (SmallVector<SymbolId, 8> pending{symbol}; !pending.empty();) {
    const SymbolId next = pending.back();
    pending.pop_back();
    if (is_needed[next]) continue;
    is_needed[next] = true;
    for_each_named_symbol(module.symbols[next], [&](SymbolId named) { pending.push_back(named); });
    const UnitId id = unit_of_[next];
    if (id && units[id].is_optimized) progress.tasks.push_back(task_for(Stage::Late, id));
  }
}

const Summary* Pipeline::State::summary_for(const Unit& caller, SymbolId callee) const {
  const UnitId id = unit_of_[callee];
  if (!id || units[id].rank >= caller.rank) return nullptr;
  const auto use = std::partition_point(caller.uses.begin(), caller.uses.end(),
                                        [&](const SymbolUse& each) { return each.symbol < callee; });
  return use != caller.uses.end() && use->symbol == callee ? &units[id].summary : nullptr;
}

Pipeline::Progress Pipeline::State::run_middle(UnitId id) {
  Unit& unit = units[id];
  Function& function = *unit.function;
  Neighbours& neighbours = unit.context.neighbours;
  neighbours.summary_of = [this, &unit](SymbolId callee) { return summary_for(unit, callee); };
  module.refresh_facts(function);
  Analyses analyses(function);
  run_stage(Stage::Middle, function, analyses, unit.context);

  // Declaring a function inline promises that every definition does the same.
  const Linkage linkage = module.symbols[unit.symbol].linkage;
  const bool is_final = module.has_final_definition(unit.symbol) && linkage != Linkage::InlineOnly;
  const bool is_promised =
      function.attributes.always_inline || (function.attributes.is_declared_inline && linkage != Linkage::Weak);
  if (!unit.callers.empty() && (is_final || is_promised)) {
    unit.summary = summarize(function, analyses);
    unit.summary.inline_depth = neighbours.inline_depth;
    unit.summary.only_calls = linkage == Linkage::InlineOnly ? 0 : neighbours.only_calls;
    if (!is_final) unit.summary.call_flags = 0;
    if (!may_be_inlined(unit.summary)) unit.summary.body = nullptr;
  }

  Progress progress;
  const std::scoped_lock lock(mutex_);
  unit.is_optimized = true;
  for_each_callee(unit, [](Unit& callee) { --callee.unfinished_callers; });
  for (UnitId caller : unit.callers) {
    if (--units[caller].unfinished_callees == 0) progress.tasks.push_back(task_for(Stage::Middle, caller));
  }
  if (is_needed[unit.symbol]) progress.tasks.push_back(task_for(Stage::Late, id));
  return progress;
}

Pipeline::Progress Pipeline::State::run_late(UnitId id) {
  Unit& unit = units[id];
  Progress progress;
  if (module.symbols[unit.symbol].linkage == Linkage::InlineOnly) return progress;
  std::unique_lock lock(mutex_);
  const bool is_still_read = unit.summary.body && unit.unfinished_callers != 0;
  lock.unlock();
  auto function = is_still_read ? std::make_unique<Function>(*unit.function) : std::move(unit.function);
  Analyses analyses(*function);
  run_stage(Stage::Late, *function, analyses, unit.context);
  const std::vector<SymbolUse> uses = find_symbol_uses(*function);
  progress.functions.push_back(std::move(function));
  lock.lock();
  for (const SymbolUse& use : uses) need(use.symbol, progress);
  return progress;
}

Pipeline::Pipeline(Module& module, const PipelineOptions& options) : state_(std::make_unique<State>(module, options)) {}
Pipeline::~Pipeline() = default;

Pipeline::Task Pipeline::add(SymbolId symbol, uint32_t size, std::function<std::unique_ptr<Function>()> lower) {
  return {Stage::Early, symbol, state_->units.add({symbol, std::move(lower), {state_->options}}).index, size};
}

Pipeline::Progress Pipeline::run(Task task) {
  const UnitId id(task.unit);
  if (task.stage == Stage::Early) return state_->run_early(state_->units[id]);
  return task.stage == Stage::Middle ? state_->run_middle(id) : state_->run_late(id);
}

Pipeline::Progress Pipeline::finish_file() { return state_->finish_file(); }

bool Pipeline::is_needed(SymbolId symbol) const {
  return state_->is_needed.contains(symbol) && state_->is_needed[symbol];
}

std::string Pipeline::listing() const {
  std::string text;
  for (UnitId id : state_->units.ids()) text += state_->units[id].context.listing;
  return text;
}

}  // namespace prism::ir
