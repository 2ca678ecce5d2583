#include "driver/scheduler.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "driver/cores.h"
#include "support/input_limits.h"

namespace prism::driver {
namespace {

/// The work that is done without threads, since starting them would take as long.
constexpr size_t weight_before_threads = 2000;
/// The work that must be waiting for each runner, since waking a thread has a price too.
constexpr size_t weight_per_runner = 200;

}  // namespace

class Scheduler::Pool {
 public:
  Pool(unsigned threads, CoreBudget& budget)
      : budget_(budget),
        most_threads_(threads != 0 ? threads : count_usable_cores()),
        threads_(threads != 0 ? threads : 1) {}

  unsigned threads() const { return threads_; }
  unsigned most_threads() const { return most_threads_; }
  bool is_worth_using() const { return threads_ > 1 && total_weight_ >= weight_before_threads; }

  void count_work(size_t weight) {
    const size_t before = total_weight_.fetch_add(weight);
    if (threads_ == most_threads_ || (before + weight) / weight_before_threads == before / weight_before_threads)
      return;
    const std::lock_guard lock(mutex_);
    const unsigned threads = threads_ + budget_.acquire(most_threads_ - threads_);
    if (parallelism_ && threads != threads_) limit_threads(threads);
    threads_ = threads;
  }

  tbb::task_arena& arena() {
    std::call_once(started_, [this] {
      const std::lock_guard lock(mutex_);
      limit_threads(threads_);
      stack_size_.emplace(tbb::global_control::thread_stack_size, limits::thread_stack_bytes);
      arena_.emplace(static_cast<int>(most_threads_));
    });
    return *arena_;
  }

 private:
  /// The new limit is made before the old one goes, so that there always is one.
  void limit_threads(unsigned threads) {
    parallelism_ = std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
  }

  CoreBudget& budget_;
  const unsigned most_threads_;
  std::atomic<unsigned> threads_;
  std::atomic<size_t> total_weight_ = 0;
  std::mutex mutex_;
  std::once_flag started_;
  std::unique_ptr<tbb::global_control> parallelism_;
  std::optional<tbb::global_control> stack_size_;
  std::optional<tbb::task_arena> arena_;
};

class TaskGroup::State {
 public:
  explicit State(Scheduler::Pool& pool) : pool_(pool) {}

  void spawn(size_t weight, std::function<void()> task, size_t priority) {
    pool_.count_work(weight);
    {
      const std::lock_guard lock(mutex_);
      if (is_cancelled_) return;
      queue_.push_back({weight, weight + priority, std::move(task)});
      std::push_heap(queue_.begin(), queue_.end());
      waiting_weight_ += weight;
      const bool needs_runner =
          runner_count_ < pool_.threads() && waiting_weight_ >= weight_per_runner * (runner_count_ + 1);
      if (!needs_runner || !pool_.is_worth_using()) return;
      ++runner_count_;
      if (!runners_) runners_ = std::make_unique<tbb::task_group>();
    }
    pool_.arena().execute([this] { runners_->run([this] { run_all(true); }); });
  }

  void keep_up() {
    if (!pool_.is_worth_using()) run_all(false);
  }

  /// Gives what a task threw, if any did.
  std::exception_ptr finish() {
    do {
      if (!has_runners()) continue;
      pool_.arena().execute([this] {
        run_all(false);
        runners_->wait();
      });
    } while (run_all(false));
    return failure_;
  }

  void cancel(const std::exception_ptr& failure) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = failure;
    is_cancelled_ = true;
    queue_.clear();
  }

 private:
  struct Task {
    size_t weight;
    size_t rank;
    std::function<void()> run;
    bool operator<(const Task& other) const { return rank < other.rank; }
  };

  bool has_runners() {
    const std::lock_guard lock(mutex_);
    return runners_ != nullptr;
  }

  /// Gives an empty function if no task is waiting.
  std::function<void()> take(bool is_runner) {
    const std::lock_guard lock(mutex_);
    if (queue_.empty()) {
      if (is_runner) --runner_count_;
      return nullptr;
    }
    std::pop_heap(queue_.begin(), queue_.end());
    Task task = std::move(queue_.back());
    queue_.pop_back();
    waiting_weight_ -= task.weight;
    return std::move(task.run);
  }

  /// Returns whether there was anything to run.
  bool run_all(bool is_runner) {
    bool has_run = false;
    while (const std::function<void()> task = take(is_runner)) {
      has_run = true;
      try {
        task();
      } catch (...) {
        cancel(std::current_exception());
      }
    }
    return has_run;
  }

  Scheduler::Pool& pool_;
  std::mutex mutex_;  ///< Guards all below.
  std::vector<Task> queue_;
  size_t waiting_weight_ = 0;
  unsigned runner_count_ = 0;
  std::unique_ptr<tbb::task_group> runners_;
  bool is_cancelled_ = false;
  std::exception_ptr failure_;
};

Scheduler::Scheduler(unsigned threads, CoreBudget& budget) : pool_(std::make_unique<Pool>(threads, budget)) {}

Scheduler::~Scheduler() = default;

void Scheduler::for_each(size_t count, size_t weight, const std::function<void(size_t)>& task) {
  std::atomic<size_t> next = 0;
  TaskGroup group(*this);
  const size_t shares = std::min<size_t>(count, pool_->most_threads());
  for (size_t share = 0; share < shares; ++share) {
    group.spawn(weight / shares, [&] {
      for (size_t index = next++; index < count; index = next++) task(index);
    });
  }
  group.wait();
}

TaskGroup::TaskGroup(Scheduler& scheduler) : state_(std::make_unique<State>(*scheduler.pool_)) {}

TaskGroup::~TaskGroup() {
  state_->cancel(nullptr);
  state_->finish();
}

void TaskGroup::spawn(size_t weight, std::function<void()> task, size_t priority) {
  state_->spawn(weight, std::move(task), priority);
}

void TaskGroup::keep_up() { state_->keep_up(); }

void TaskGroup::wait() {
  if (const std::exception_ptr failure = state_->finish()) std::rethrow_exception(failure);
}

}  // namespace prism::driver
