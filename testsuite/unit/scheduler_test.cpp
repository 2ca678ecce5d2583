#include "driver/scheduler.h"

#include <doctest/doctest.h>

#include <atomic>
#include <latch>
#include <stdexcept>
#include <vector>

#include "driver/cores.h"

namespace prism::driver {
namespace {

TEST_CASE("scheduler: the heaviest waiting task starts first") {
  CoreBudget budget;
  Scheduler scheduler(1, budget);
  TaskGroup group(scheduler);
  std::vector<size_t> order;
  for (const size_t weight : {2, 9, 5}) group.spawn(weight, [&order, weight] { order.push_back(weight); });
  group.wait();
  CHECK(order == std::vector<size_t>{9, 5, 2});
}

TEST_CASE("scheduler: waiting covers the tasks that tasks spawn, in a long chain too") {
  for (const unsigned threads : {1, 2, 8}) {
    CoreBudget budget;
    Scheduler scheduler(threads, budget);
    TaskGroup group(scheduler);
    std::atomic<unsigned> count = 0;
    const std::function<void(unsigned)> chain = [&](unsigned left) {
      ++count;
      if (left > 1) group.spawn(left % 500, [&chain, left] { chain(left - 1); });
    };
    for (int index = 0; index < 4; ++index) group.spawn(1000, [&] { chain(20'000); });
    group.wait();
    CHECK(count == 80'000);
  }
}

TEST_CASE("scheduler: heavy tasks run at the same time") {
  CoreBudget budget;
  Scheduler scheduler(4, budget);
  std::latch all_started(4);
  std::atomic<unsigned> count = 0;
  scheduler.for_each(4, TaskGroup::heavy, [&](size_t) {
    all_started.arrive_and_wait();
    ++count;
  });
  CHECK(count == 4);
}

TEST_CASE("scheduler: what a task throws comes out of wait") {
  CoreBudget budget;
  Scheduler scheduler(2, budget);
  TaskGroup group(scheduler);
  group.spawn(TaskGroup::heavy, [] { throw std::runtime_error("broken"); });
  CHECK_THROWS_WITH(group.wait(), "broken");
}

}  // namespace
}  // namespace prism::driver
