// The table of passes, and the order in which each stage runs them. Nothing repeats until it stops changing: a pass
// that leaves work behind is followed by its own tidying, which runs only if the pass did anything.
#include "middle/passes/stages.h"

#include <algorithm>

#include "middle/ir/text.h"
#include "middle/ir/verifier.h"
#include "middle/passes/answer_questions.h"
#include "middle/passes/clean_up_branches.h"
#include "middle/passes/eliminate_dead_code.h"
#include "middle/passes/fold_constants.h"
#include "middle/passes/lay_out_blocks.h"
#include "middle/passes/scalarize.h"
#include "middle/passes/simplify.h"
#include "support/text.h"

namespace prism::ir {
namespace {

using Level = OptimizationLevel;

struct Pass {
  std::string_view name;
  bool (*run)(Function&, Analyses&, PassContext&);
};

/// Adapts a pass to the table by giving it what it asks for.
template <auto Run>
bool adapt(Function& function, Analyses& analyses, PassContext& context) {
  if constexpr (requires { Run(function, analyses, context.options, context.neighbours); }) {
    return Run(function, analyses, context.options, context.neighbours);
  } else if constexpr (requires { Run(function, analyses, context.options, context.module); }) {
    return Run(function, analyses, context.options, context.module);
  } else if constexpr (requires { Run(function, analyses, context.options); }) {
    return Run(function, analyses, context.options);
  } else if constexpr (requires { Run(function, analyses, context.module); }) {
    return Run(function, analyses, context.module);
  } else if constexpr (requires { Run(function, context.module); }) {
    return Run(function, context.module);
  } else {
    return Run(function, analyses);
  }
}

constexpr Pass answer{"answer-questions", adapt<answer_questions>};
constexpr Pass clean_up{"clean-up-branches", adapt<clean_up_branches>};
constexpr Pass dead_code{"dead-code", adapt<eliminate_dead_code>};
constexpr Pass fold{"fold-constants", adapt<fold_constants>};
constexpr Pass inlining{"inline", adapt<inline_calls>};
constexpr Pass layout{"lay-out-blocks", adapt<lay_out_blocks>};
constexpr Pass scalars{"scalarize", adapt<scalarize>};
constexpr Pass simplifying{"simplify", adapt<simplify>};

constexpr const Pass* passes[] = {&answer, &clean_up, &dead_code, &fold, &inlining, &layout, &scalars, &simplifying};

const Pass* find_pass(std::string_view name) {
  const auto* found =
      std::find_if(std::begin(passes), std::end(passes), [&](const Pass* pass) { return pass->name == name; });
  return found == std::end(passes) ? nullptr : *found;
}

class Runner {
 public:
  Runner(Function& function, Analyses& analyses, PassContext& context)
      : function_(function), analyses_(analyses), context_(context) {}

  /// Returns whether the pass changed anything.
  bool run(const Pass& pass);
  void early();
  void middle();
  void late();

 private:
  bool is_at_least(Level level) const { return context_.options.level >= level; }
  void tidy();
  void tidy_with_slots();

  Function& function_;
  Analyses& analyses_;
  PassContext& context_;
};

bool Runner::run(const Pass& pass) {
  if (context_.is_stopped) return false;
  const PipelineOptions& options = context_.options;
  const bool changed = pass.run(function_, analyses_, context_);
  if (options.verifies) verify(function_, pass.name);
  if (options.print_after == pass.name || (changed && options.print_after == "all")) {
    append(context_.listing, "; after ", pass.name, '\n', print_function(function_, context_.module), '\n');
  }
  context_.is_stopped = options.stop_after == pass.name;
  return changed;
}

void Runner::tidy() {
  run(simplifying);
  run(dead_code);
  run(clean_up);
}

/// Simplifying may make the offsets into a slot constant, or stop its address from escaping.
void Runner::tidy_with_slots() {
  tidy();
  if (run(scalars)) tidy();
}

void Runner::early() {
  if (!is_at_least(Level::Debug)) return;
  run(clean_up);
  run(scalars);
  tidy();
}

void Runner::middle() {
  if (run(inlining) && is_at_least(Level::Debug)) {
    run(clean_up);
    run(scalars);
  }
  if (!is_at_least(Level::Debug)) return;
  tidy_with_slots();
}

void Runner::late() {
  if (!is_at_least(Level::Debug)) {
    run(answer);
    run(fold);
    return;
  }
  if (run(answer)) tidy_with_slots();
}

}  // namespace

bool is_pass_name(std::string_view name) { return find_pass(name) != nullptr; }

void run_stage(Pipeline::Task::Stage stage, Function& function, Analyses& analyses, PassContext& context) {
  using enum Pipeline::Task::Stage;
  Runner runner(function, analyses, context);
  if (context.options.passes.empty()) {
    stage == Early ? runner.early() : stage == Middle ? runner.middle() : runner.late();
  } else if (stage == Middle) {
    for (const std::string& name : context.options.passes) runner.run(*find_pass(name));
  }
}

}  // namespace prism::ir
