// Carries the functions of one translation unit from the parser to machine code.
//
//     parser thread   parse f ── parse g ── parse h ──┐ end of file
//     early tasks          └ f        └ g        └ h ─┤
//     middle tasks                                    └ h ── g ── f      callees first
//     late tasks                                          └ h  └ g  └ f
//
// At -O0 an early task mostly hands its function straight to a late one.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "backends/backend.h"
#include "driver/scheduler.h"
#include "driver/timeline.h"
#include "middle/passes/pipeline.h"

namespace prism::driver {

class TaskGraph {
 public:
  using Lowering = std::function<std::unique_ptr<ir::Function>()>;

  /// Without a back end, functions stop as optimized IR. Parsing is timed from here on.
  TaskGraph(const ir::Module& module, ir::Pipeline& pipeline, const codegen::Backend* backend, Scheduler& scheduler,
            Timeline& timeline);

  /// On the parser's thread, for each function in source order.
  void add(SymbolId symbol, size_t weight, Lowering lower);

  /// After the end of the file: runs everything that is left.
  void finish();

  /// For the steps after `finish`: ends the span `before`, calls `task` with each index below `count`, side by side,
  /// and begins the span that follows.
  Timeline::Span fork_and_join(const Timeline::Span& before, std::string_view subject, size_t count,
                               const std::function<void(size_t)>& task);

  // What came out, in source order.
  std::vector<std::unique_ptr<ir::Function>> take_optimized();
  std::vector<codegen::CompiledFunction> take_compiled();

  Timeline::Duration longest_path() const { return longest_path_; }

 private:
  void spawn(ir::Pipeline::Task task, Timeline::Duration path);
  void follow(ir::Pipeline::Progress progress, Timeline::Duration path);
  void generate_code(ir::Function& function, Timeline::Duration path);
  Timeline::Duration end_span(const Timeline::Span& span, SymbolId symbol);

  ir::Pipeline& pipeline_;
  const codegen::Backend* backend_;
  const ir::Module& module_;
  Scheduler& scheduler_;
  Timeline& timeline_;
  Timeline::Span parsing_;
  IdVector<SymbolId, uint32_t> source_order_;
  uint32_t function_count_ = 0;
  size_t total_weight_ = 0;

  std::mutex mutex_;  ///< Guards the next four.
  std::vector<std::unique_ptr<ir::Function>> optimized_;
  std::vector<codegen::CompiledFunction> compiled_;
  IdVector<SymbolId, std::string_view> timed_names_;  ///< Workers may not read symbols while the parser runs.
  Timeline::Duration longest_path_{};

  TaskGroup tasks_;  ///< Last, so that the tasks end before anything that they use does.
};

}  // namespace prism::driver
