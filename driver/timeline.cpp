#include "driver/timeline.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>

#include "support/json.h"
#include "support/text.h"

namespace prism::driver {
namespace {

constexpr std::array stage_names = {"preprocess",
                                    "preprocess and parse",
                                    "lower and simplify",
                                    "inline and optimize",
                                    "generate code",
                                    "write the output",
                                    "link"};

const char* name_of(Stage stage) { return stage_names[static_cast<size_t>(stage)]; }

double milliseconds(Timeline::Duration time) { return std::chrono::duration<double, std::milli>(time).count(); }

template <class... Values>
std::string format(const char* pattern, Values... values) {
  std::array<char, 128> text{};
  std::snprintf(text.data(), text.size(), pattern, values...);
  return text.data();
}

}  // namespace

Timeline::Duration Timeline::end(const Span& span, std::string_view subject) {
  if (!is_recording_) return {};
  const Duration length = now() - span.start;
  const std::lock_guard lock(mutex_);
  events_.push_back({span.stage, std::string(subject), std::this_thread::get_id(), span.start - origin_, length});
  critical_path_ = std::max(critical_path_, span.path_before + length);
  return span.path_before + length;
}

std::string Timeline::trace() const {
  std::map<std::thread::id, size_t> thread_numbers;
  std::string text = "{\"traceEvents\": [";
  for (const Event& event : events_) {
    const size_t thread = thread_numbers.emplace(event.thread, thread_numbers.size()).first->second;
    append(text, &event == events_.data() ? "\n" : ",\n", R"({"ph": "X", "pid": 1, "tid": )", thread,
           format(R"(, "ts": %.3f, "dur": %.3f)", 1000 * milliseconds(event.start), 1000 * milliseconds(event.length)),
           R"(, "name": ")", name_of(event.stage), R"(", "args": {"detail": )", json_string(event.subject), "}}");
  }
  return text + "\n]}\n";
}

std::string Timeline::report() const {
  std::array<Duration, stage_names.size()> by_stage{};
  Duration work{};
  for (const Event& event : events_) {
    by_stage[static_cast<size_t>(event.stage)] += event.length;
    work += event.length;
  }
  const auto line = [](const char* name, Duration time) { return format("%-22s %10.1f ms", name, milliseconds(time)); };
  std::string text;
  for (size_t stage = 0; stage < by_stage.size(); ++stage) {
    if (by_stage[stage] == Duration()) continue;
    const double share = 100 * milliseconds(by_stage[stage]) / milliseconds(work);
    append(text, line(stage_names[stage], by_stage[stage]), format(" %5.1f%%\n", share));
  }
  const double parallelism = critical_path_ == Duration() ? 1 : milliseconds(work) / milliseconds(critical_path_);
  append(text, line("total work", work), '\n');
  append(text, line("critical path", critical_path_), format("  (work for %.1f cores)\n", parallelism));
  append(text, line("elapsed", now() - origin_), '\n');
  return text;
}

}  // namespace prism::driver
