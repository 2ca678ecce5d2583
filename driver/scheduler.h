// Runs tasks on TBB's threads, heaviest first.
//
// TBB sees only "runners", each of which takes tasks from a group's queue until it is empty. So tiny tasks are batched
// by themselves, and the order of starting is ours. No thread is started before there is work enough to pay for it:
// a small file is compiled entirely by the thread that parses it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace prism::driver {

class CoreBudget;

class Scheduler {
 public:
  /// With 0 threads, uses those that `budget` grants, and asks it again as the work grows.
  Scheduler(unsigned threads, CoreBudget& budget);
  ~Scheduler();

  /// Calls `task` with each index below `count`. `weight` is that of all the calls together.
  void for_each(size_t count, size_t weight, const std::function<void(size_t)>& task);

 private:
  friend class TaskGroup;
  class Pool;
  std::unique_ptr<Pool> pool_;
};

class TaskGroup {
 public:
  /// The weight of a task that is worth a thread, whatever else there is.
  static constexpr size_t heavy = size_t{1} << 20;

  explicit TaskGroup(Scheduler& scheduler);
  /// Drops the tasks that have not started, and waits for the others.
  ~TaskGroup();

  /// From any thread. `weight` is about the number of IR instructions that the task works on. The task is ranked as if
  /// it were heavier by `priority`.
  void spawn(size_t weight, std::function<void()> task, size_t priority = 0);

  /// For the thread that owns the group, between other work: runs the waiting tasks unless other threads will.
  void keep_up();

  /// Helps until every task has run. If one threw, the rest are dropped and the exception is thrown here.
  void wait();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace prism::driver
