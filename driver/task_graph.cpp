#include "driver/task_graph.h"

#include <algorithm>

namespace prism::driver {
namespace {

/// Middle tasks let others start, so they go before any late task but a very large one.
constexpr size_t middle_task_priority = 2000;
/// Finishing a function costs a small part of what compiling it did.
constexpr size_t finish_weight_divisor = 32;

}  // namespace

TaskGraph::TaskGraph(const ir::Module& module, ir::Pipeline& pipeline, const codegen::Backend* backend,
                     Scheduler& scheduler, Timeline& timeline)
    : pipeline_(pipeline),
      backend_(backend),
      module_(module),
      scheduler_(scheduler),
      timeline_(timeline),
      parsing_(timeline.begin(Stage::Parse)),
      tasks_(scheduler) {}

void TaskGraph::add(SymbolId symbol, size_t weight, Lowering lower) {
  if (!source_order_.contains(symbol)) source_order_.resize(module_.symbols.size());
  source_order_[symbol] = function_count_++;
  total_weight_ += weight;
  if (timeline_.is_recording()) {
    const std::lock_guard lock(mutex_);
    timed_names_.resize(module_.symbols.size());
    timed_names_[symbol] = module_.symbols[symbol].name;
  }
  const Timeline::Duration path = end_span(parsing_, symbol);
  spawn(pipeline_.add(symbol, static_cast<uint32_t>(weight), std::move(lower)), path);
  tasks_.keep_up();
  parsing_ = timeline_.begin(Stage::Parse, path);
}

void TaskGraph::finish() {
  end_span(parsing_, {});
  tasks_.wait();
  const Timeline::Span span = timeline_.begin(Stage::Middle, longest_path_);
  ir::Pipeline::Progress progress = pipeline_.finish_file();
  follow(std::move(progress), end_span(span, {}));
  tasks_.wait();
}

Timeline::Span TaskGraph::fork_and_join(const Timeline::Span& before, std::string_view subject, size_t count,
                                        const std::function<void(size_t)>& task) {
  const Timeline::Duration forked = timeline_.end(before, subject);
  std::vector<Timeline::Duration> paths(count + 1, forked);
  scheduler_.for_each(count, total_weight_ / finish_weight_divisor, [&](size_t index) {
    const Timeline::Span span = timeline_.begin(before.stage, forked);
    task(index);
    paths[index] = timeline_.end(span, subject);
  });
  return timeline_.begin(before.stage, std::ranges::max(paths));
}

void TaskGraph::spawn(ir::Pipeline::Task task, Timeline::Duration path) {
  const bool is_early = task.stage == ir::Pipeline::Task::Stage::Early;
  const auto run = [this, task, path, is_early] {
    const Timeline::Span span = timeline_.begin(is_early ? Stage::Early : Stage::Middle, path);
    ir::Pipeline::Progress progress = pipeline_.run(task);
    follow(std::move(progress), end_span(span, task.symbol));
  };
  tasks_.spawn(task.size, run, is_early ? 0 : middle_task_priority);
}

void TaskGraph::follow(ir::Pipeline::Progress progress, Timeline::Duration path) {
  for (const ir::Pipeline::Task& task : progress.tasks) spawn(task, path);
  for (std::unique_ptr<ir::Function>& function : progress.functions) {
    if (backend_) {
      const std::shared_ptr<ir::Function> shared = std::move(function);
      tasks_.spawn(shared->value_count(), [this, shared, path] { generate_code(*shared, path); });
    } else {
      const std::lock_guard lock(mutex_);
      optimized_.push_back(std::move(function));
    }
  }
}

void TaskGraph::generate_code(ir::Function& function, Timeline::Duration path) {
  const Timeline::Span span = timeline_.begin(Stage::Late, path);
  codegen::CompiledFunction compiled = backend_->compile(function);
  end_span(span, compiled.symbol);
  const std::lock_guard lock(mutex_);
  compiled_.push_back(std::move(compiled));
}

Timeline::Duration TaskGraph::end_span(const Timeline::Span& span, SymbolId symbol) {
  if (!timeline_.is_recording()) return {};
  const std::lock_guard lock(mutex_);
  const Timeline::Duration path = timeline_.end(span, timed_names_.contains(symbol) ? timed_names_[symbol] : "");
  longest_path_ = std::max(longest_path_, path);
  return path;
}

std::vector<std::unique_ptr<ir::Function>> TaskGraph::take_optimized() {
  std::ranges::sort(optimized_, {}, [&](const auto& function) { return source_order_[function->symbol]; });
  return std::move(optimized_);
}

std::vector<codegen::CompiledFunction> TaskGraph::take_compiled() {
  std::ranges::sort(compiled_, {}, [&](const auto& function) { return source_order_[function.symbol]; });
  return std::move(compiled_);
}

}  // namespace prism::driver
