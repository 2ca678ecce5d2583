// How many threads this process may use, as one of many in a parallel build.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace prism::driver {

/// The cores that the process may run on.
unsigned count_usable_cores();

/// The cores' worth of time that the tightest control group grants, if one sets a limit.
/// `memberships` is the text of /proc/self/cgroup, and `root` is where the hierarchies are mounted.
std::optional<unsigned> read_cpu_quota(std::string_view memberships, const std::string& root);

/// Grants threads beyond the first. Under a jobserver of make, each takes one of its tokens; otherwise each needs a
/// core that is idle at that moment. Any thread may use it.
class CoreBudget {
 public:
  /// Returns how many of `wanted` more threads may start. It never waits.
  unsigned acquire(unsigned wanted);

  /// Gives the tokens back, and grants nothing more.
  void release();

 private:
  void start();
  unsigned take_tokens(unsigned wanted);

  std::mutex mutex_;
  bool is_started_ = false, is_released_ = false;
  std::optional<unsigned> spare_quota_;
  int jobserver_ = -1;
  std::string tokens_;
};

}  // namespace prism::driver
