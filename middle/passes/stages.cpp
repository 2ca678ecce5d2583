// The table of passes, and the order in which each stage runs them. Nothing repeats until it stops changing: a pass
// that leaves work behind is followed by its own tidying, which runs only if the pass did anything.
#include "middle/passes/stages.h"

#include <algorithm>
#include <tuple>

#include "middle/ir/text.h"
#include "middle/ir/verifier.h"
#include "middle/passes/answer_questions.h"
#include "middle/passes/carry_loads.h"
#include "middle/passes/clean_up_branches.h"
#include "middle/passes/combine_bytes.h"
#include "middle/passes/compute_switches.h"
#include "middle/passes/count_loops.h"
#include "middle/passes/eliminate_dead_code.h"
#include "middle/passes/eliminate_dead_stores.h"
#include "middle/passes/expand_divisions.h"
#include "middle/passes/fold_constants.h"
#include "middle/passes/hoist_invariants.h"
#include "middle/passes/inline_calls.h"
#include "middle/passes/lay_out_blocks.h"
#include "middle/passes/make_selects.h"
#include "middle/passes/mark_tail_calls.h"
#include "middle/passes/merge_range_tests.h"
#include "middle/passes/pass_error.h"
#include "middle/passes/pass_observer.h"
#include "middle/passes/rebase_counters.h"
#include "middle/passes/reduce_strength.h"
#include "middle/passes/repeat_loop_bodies.h"
#include "middle/passes/rotate_loops.h"
#include "middle/passes/scalarize.h"
#include "middle/passes/share_slots.h"
#include "middle/passes/simplify.h"
#include "middle/passes/sink_instructions.h"
#include "middle/passes/step_pointers_first.h"
#include "middle/passes/thread_jumps.h"
#include "middle/passes/unroll_loops.h"
#include "middle/passes/widen_counters.h"
#include "support/text.h"

namespace prism::ir {
namespace {

using Level = OptimizationLevel;

constexpr size_t most_blocks_for_all_passes = 20'000;

struct Pass {
  std::string_view name;
  bool (*run)(Function&, Analyses&, PassContext&);
};

bool wants_speed(const PipelineOptions& options) {
  return options.level >= Level::Default && !options.optimizes_size();
}

/// Fits a pass into the table, by giving each of its parameters what its type asks for.
template <auto Run>
bool adapt(Function& function, Analyses& analyses, PassContext& context) {
  const std::tuple<Function&, Analyses&, const PipelineOptions&, const Module*, Neighbours&> offered{
      function, analyses, context.options, context.module, context.neighbours};
  return [&]<class... Parameters>(bool (*run)(Parameters...)) { return run(std::get<Parameters>(offered)...); }(Run);
}

bool simplify_for_level(Function& function, Analyses& analyses, const PipelineOptions& options, const Module* module) {
  return simplify(function, analyses, module, wants_speed(options) ? LoadMotion::ToEdges : LoadMotion::None);
}

constexpr Pass passes[] = {
    {"answer-questions", adapt<answer_questions>},
    {"carry-loads", adapt<carry_loads>},
    {"clean-up-branches", adapt<clean_up_branches>},
    {"combine-bytes", adapt<combine_bytes>},
    {"compute-switches", adapt<compute_switches>},
    {"count-loops", adapt<count_loops>},
    {"dead-code", adapt<eliminate_dead_code>},
    {"dead-stores", adapt<eliminate_dead_stores>},
    {"expand-divisions", adapt<expand_divisions>},
    {"fold-constants", adapt<fold_constants>},
    {"hoist-invariants", adapt<hoist_invariants>},
    {"inline", adapt<inline_calls>},
    {"lay-out-blocks", adapt<lay_out_blocks>},
    {"make-selects", adapt<make_selects>},
    {"merge-range-tests", adapt<merge_range_tests>},
    {"rebase-counters", adapt<rebase_counters>},
    {"reduce-strength", adapt<reduce_strength>},
    {"repeat-loop-bodies", adapt<repeat_loop_bodies>},
    {"rotate-loops", adapt<rotate_loops>},
    {"scalarize", adapt<scalarize>},
    {"share-slots", adapt<share_slots>},
    {"simplify", adapt<simplify_for_level>},
    {"sink", adapt<sink_instructions>},
    {"step-pointers-first", adapt<step_pointers_first>},
    {"tail-calls", adapt<mark_tail_calls>},
    {"thread-jumps", adapt<thread_jumps>},
    {"unroll-loops", adapt<unroll_loops>},
    {"widen-counters", adapt<widen_counters>},
};

constexpr const Pass* find_pass(std::string_view name) {
  return std::find_if(std::begin(passes), std::end(passes), [&](const Pass& pass) { return pass.name == name; });
}

/// A pass's name in this file, which the compiler looks up.
struct Named {
  consteval Named(const char* name) : pass(*find_pass(name)) {}  // NOLINT(google-explicit-constructor)
  Pass pass;
};

class Runner {
 public:
  Runner(Function& function, Analyses& analyses, PassContext& context)
      : function_(function), analyses_(analyses), context_(context) {}

  /// Returns whether the pass changed anything.
  bool run_pass(const Pass& pass);
  void early();
  void middle();
  void late();

 private:
  bool is_at_least(Level level) const { return context_.options.level >= level; }
  bool run(Named named) { return run_pass(named.pass); }
  /// At -Og what lives in memory stays there, for the debugger to read.
  bool scalarize_slots() { return is_at_least(Level::Less) && run("scalarize"); }
  /// In a function that is too large for any cache, each sweep costs two or three times as much for each block. It
  /// does without the passes that take many sweeps, or that need the whole function tidied after them.
  bool is_huge() { return analyses_.flow().reverse_postorder().size() > most_blocks_for_all_passes; }
  void thread_and_tidy();
  void optimize_loops();
  void tidy();
  void tidy_with_slots();

  Function& function_;
  Analyses& analyses_;
  PassContext& context_;
};

bool Runner::run_pass(const Pass& pass) {
  if (context_.is_stopped) return false;
  const PipelineOptions& options = context_.options;
  const bool changed = as_pass(pass.name, function_.symbol, [&] {
    const bool has_changed = pass.run(function_, analyses_, context_);
    if (options.verifies) verify(function_, pass.name);
    if (has_changed && options.observer) options.observer->observe(function_, pass.name);
    return has_changed;
  });
  if (options.print_after == pass.name || (changed && options.print_after == "all")) {
    append(context_.listing, "; after ", pass.name, '\n', print_function(function_, context_.module), '\n');
  }
  context_.is_stopped = options.stop_after == pass.name;
  return changed;
}

void Runner::tidy() {
  run("simplify");
  run("dead-code");
  run("clean-up-branches");
}

/// Simplifying may make the offsets into a slot constant, or stop its address from escaping.
void Runner::tidy_with_slots() {
  tidy();
  if (scalarize_slots()) tidy();
}

void Runner::thread_and_tidy() {
  if (!is_huge() && run("thread-jumps")) tidy();
}

void Runner::early() {
  if (!is_at_least(Level::Debug)) return;
  run("clean-up-branches");
  scalarize_slots();
  tidy();
}

void Runner::middle() {
  const bool has_inlined = run("inline");
  if (!is_at_least(Level::Debug) || (!has_inlined && is_huge())) return;
  if (has_inlined) {
    run("clean-up-branches");
    scalarize_slots();
  }
  tidy_with_slots();
  // A function that was passed as an argument may now be called directly.
  if (context_.neighbours.has_inlined_indirect_call && run("inline")) tidy_with_slots();
  if (is_at_least(Level::Less)) thread_and_tidy();
}

void Runner::optimize_loops() {
  if (run("rotate-loops")) tidy();
  if (is_at_least(Level::Default) && run("unroll-loops")) tidy_with_slots();
  bool changed = run("carry-loads");
  changed |= run("widen-counters");
  if (changed) tidy();
  run("hoist-invariants");
  if (!wants_speed(context_.options)) return;
  if (run("reduce-strength")) run("dead-code");
  run("repeat-loop-bodies");
  run("count-loops");
}

void Runner::late() {
  const bool has_answered = run("answer-questions");
  if (!is_at_least(Level::Debug)) {
    if (!context_.options.keeps_faults) run("fold-constants");
    return;
  }
  if (has_answered) tidy_with_slots();
  if (!is_at_least(Level::Less)) return;
  thread_and_tidy();
  bool changed = run("dead-stores");
  changed |= run("combine-bytes");
  changed |= run("merge-range-tests");
  changed |= run("compute-switches");
  changed |= run("expand-divisions");
  changed |= run("make-selects");
  const bool has_loops = analyses_.flow().has_cycles() && !is_huge();
  if (has_loops) {
    if (changed) run("dead-code");
    run("clean-up-branches");
    optimize_loops();
  }
  if (changed || has_loops) tidy();
  if (!is_huge() && run("sink") && has_loops) run("clean-up-branches");
  if (has_loops && wants_speed(context_.options)) {
    run("step-pointers-first");
    run("rebase-counters");
  }
  run("share-slots");
  if (is_at_least(Level::Default) && context_.options.makes_tail_calls) run("tail-calls");
}

}  // namespace

bool is_pass_name(std::string_view name) { return find_pass(name) != std::end(passes); }

void run_stage(Pipeline::Task::Stage stage, Function& function, Analyses& analyses, PassContext& context) {
  using enum Pipeline::Task::Stage;
  Runner runner(function, analyses, context);
  if (context.options.passes.empty()) {
    stage == Early ? runner.early() : stage == Middle ? runner.middle() : runner.late();
  } else if (stage == Middle) {
    for (const std::string& name : context.options.passes) runner.run_pass(*find_pass(name));
  }
}

}  // namespace prism::ir
