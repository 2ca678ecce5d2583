// The middle end of one translation unit, as tasks for the driver to schedule.
//
//     for each function that the parser hands over:   spawn(pipeline.add(std::move(function)));
//     wait for the tasks that `add` gave;             follow(pipeline.finish_file());
//
//     spawn(task):       on any thread, follow(pipeline.run(task));
//     follow(progress):  spawn each of its tasks, and give each of its functions to the back end.
//
// A function comes out once, when it is optimized and something that is emitted refers to it; the others never do.
// What comes out is the same whatever order the tasks run in. At -O0 most come out of their first task.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "middle/ir/function.h"
#include "middle/ir/module.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// Whether -print-after=, -stop-after= and -passes= may name it.
bool is_pass_name(std::string_view name);

class Pipeline {
 public:
  struct Task {
    enum class Stage : uint8_t {
      Early,   ///< Lowers the function and tidies it, reading no symbol.
      Middle,  ///< Inlines into it, after its callees' middle tasks.
      Late,    ///< Finishes it, once it is known to be emitted.
    };
    Stage stage = Stage::Early;
    SymbolId symbol;
    uint32_t unit = 0;
    uint32_t size = 0;  ///< About how many instructions it works on.
  };

  struct Progress {
    std::vector<Task> tasks;  ///< The most urgent first.
    std::vector<std::unique_ptr<Function>> functions;
  };

  /// Both must outlive the pipeline.
  Pipeline(Module& module, const PipelineOptions& options);
  ~Pipeline();

  /// On the parser's thread.
  Task add(SymbolId symbol, uint32_t size, std::function<std::unique_ptr<Function>()> lower);
  /// On any thread.
  Progress run(Task task);
  /// Once no symbol changes any more, and every task that `add` gave has run. It may add tables to the module.
  Progress finish_file();

  // Once every task has run.

  /// Whether the symbol is visible outside or marked as used, or something that is emitted refers to it.
  /// No other data is to be emitted.
  bool is_needed(SymbolId symbol) const;
  /// What -print-after= asked for, in source order.
  std::string listing() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace prism::ir
