// As much of TBB as the scheduler uses, on plain threads. ThreadSanitizer cannot see how a libtbb that was built
// without it orders its tasks, and would report races that are none. The headers in oneapi/tbb/ lead here.
#pragma once

#include <pthread.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "support/check.h"
#include "support/input_limits.h"

namespace tbb {

/// The scheduler itself starts no more runners than it has threads.
struct global_control {
  enum parameter { max_allowed_parallelism, thread_stack_size };
  global_control(parameter, size_t) {}
};

struct task_arena {
  explicit task_arena(int) {}
  void execute(const std::function<void()>& work) { work(); }
};

/// Each task has a thread of its own.
class task_group {
 public:
  void run(std::function<void()> task) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, prism::limits::thread_stack_bytes);
    pthread_t thread{};
    PRISM_CHECK(pthread_create(&thread, &attributes, start, new std::function<void()>(std::move(task))) == 0);
    pthread_attr_destroy(&attributes);
    const std::lock_guard lock(mutex_);
    threads_.push_back(thread);
  }

  void wait() {
    while (const std::optional<pthread_t> thread = take()) pthread_join(*thread, nullptr);
  }

 private:
  static void* start(void* argument) {
    const std::unique_ptr<std::function<void()>> task(static_cast<std::function<void()>*>(argument));
    (*task)();
    return nullptr;
  }

  std::optional<pthread_t> take() {
    const std::lock_guard lock(mutex_);
    if (threads_.empty()) return std::nullopt;
    const pthread_t thread = threads_.back();
    threads_.pop_back();
    return thread;
  }

  std::mutex mutex_;
  std::vector<pthread_t> threads_;
};

}  // namespace tbb
