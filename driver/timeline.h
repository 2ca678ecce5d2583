// What ran when and on which thread, for -ftime-trace and -ftime-report.
//
// Each piece of work also knows the longest chain of work that had to end before it could start. The longest chain of
// all is the critical path: the time that the compilation would take on any number of cores.
#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace prism::driver {

enum class Stage : uint8_t { Preprocess, Parse, Early, Middle, Late, Finish, Link };

/// Any thread may use it. While it is not recording, it does not read the clock.
class Timeline {
 public:
  using Clock = std::chrono::steady_clock;
  using Duration = Clock::duration;

  /// Work that has begun.
  struct Span {
    Stage stage;
    Clock::time_point start;
    Duration path_before;
  };

  explicit Timeline(bool is_recording) : is_recording_(is_recording), origin_(now()) {}

  bool is_recording() const { return is_recording_; }
  Span begin(Stage stage, Duration path_before = {}) const { return {stage, now(), path_before}; }
  /// Gives the length of the chain of work that ends here.
  Duration end(const Span& span, std::string_view subject);

  /// In the JSON format of Chrome's trace viewer. This and `report` are for when all work is done.
  std::string trace() const;
  std::string report() const;

 private:
  struct Event {
    Stage stage;
    std::string subject;
    std::thread::id thread;
    Duration start;
    Duration length;
  };

  Clock::time_point now() const { return is_recording_ ? Clock::now() : Clock::time_point(); }

  const bool is_recording_;
  const Clock::time_point origin_;
  std::mutex mutex_;
  std::vector<Event> events_;
  Duration critical_path_{};
};

}  // namespace prism::driver
