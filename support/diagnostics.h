// Errors and warnings of one translation unit. Any thread may report; they are printed at the end, in source order.
//
//     diagnostics.error(location, "redefinition of '", name, "'").note(first, "previous definition is here");
//     diagnostics.warning(Warning::UnusedVariable, location, "unused variable '", name, "'");
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/source_location.h"
#include "support/text.h"

namespace prism {

class SourceManager;

enum class Warning : uint8_t {
#define WARNING(enumerator, name, group) enumerator,
#include "support/warnings.def"
  Count
};

enum class Severity : uint8_t { Ignored, Note, Warning, Error, Fatal };

/// What the command line says about diagnostics.
struct DiagnosticOptions {
  /// Applies what follows "-W": "all", "no-shadow", "error=format". Returns false for a name that it does not know.
  bool apply(std::string_view flag);
  Severity severity(Warning warning) const;

  struct Choice {
    std::optional<bool> enabled;
    std::optional<bool> is_error;
  };
  std::array<Choice, static_cast<size_t>(Warning::Count)> choices{};
  bool all = false;
  bool extra = false;
  bool warnings_are_errors = false;
  bool pedantic_errors = false;
  bool no_warnings = false;
  bool warn_in_system_headers = false;
  bool color = false;
  bool show_source = true;
  unsigned max_errors = 0;  ///< How many errors are printed; 0 stands for all.
};

/// Thrown by Diagnostics::fatal once the message is recorded. The driver catches it.
struct FatalError {};

class Diagnostics {
 public:
  /// Lets notes be attached to a diagnostic. They are dropped if the diagnostic was.
  class Report {
   public:
    template <class... Parts>
    Report note(SourceLocation location, const Parts&... parts) const {
      if (owner_) owner_->add_note(index_, location, concat(parts...));
      return *this;
    }

   private:
    friend class Diagnostics;
    Diagnostics* owner_ = nullptr;
    size_t index_ = 0;
  };

  explicit Diagnostics(const SourceManager& sources, const DiagnosticOptions& options = {});

  template <class... Parts>
  [[gnu::cold]] Report error(SourceLocation location, const Parts&... parts) {
    return add(Severity::Error, std::nullopt, location, concat(parts...));
  }

  template <class... Parts>
  [[gnu::cold]] Report warning(Warning warning, SourceLocation location, const Parts&... parts) {
    const Severity level = severity(warning, location);
    return level == Severity::Ignored ? Report() : add(level, warning, location, concat(parts...));
  }

  /// A note that stands alone.
  template <class... Parts>
  [[gnu::cold]] void remark(SourceLocation location, const Parts&... parts) {
    add(Severity::Note, std::nullopt, location, concat(parts...));
  }

  /// An error after which nothing more can be compiled.
  template <class... Parts>
  [[noreturn, gnu::cold]] void fatal(SourceLocation location, const Parts&... parts) {
    add(Severity::Fatal, std::nullopt, location, concat(parts...));
    throw FatalError();
  }

  /// For skipping a costly check. Quick when the answer is no.
  bool is_enabled(Warning warning, SourceLocation location) const {
    return may_be_enabled_[static_cast<size_t>(warning)].load(std::memory_order_relaxed) &&
           severity(warning, location) != Severity::Ignored;
  }

  /// Whether anything failed, a warning under -Werror too.
  bool has_errors() const { return error_count() != 0; }
  uint32_t error_count() const { return error_count_.load(std::memory_order_relaxed); }

  // #pragma GCC diagnostic, which holds from `location` on. Pragmas arrive in source order.
  void push_state();
  void pop_state(SourceLocation location);
  /// `name` is what follows "-W". Returns false if it is unknown.
  bool set_severity(std::string_view name, Severity severity, SourceLocation location);

  /// Everything reported, as text for the terminal. Call it when no other thread reports any more.
  std::string render() const;

  struct Message {
    Severity severity;
    SourceLocation location;
    std::string text;
    auto operator<=>(const Message&) const = default;
  };
  struct Entry {
    Message message;
    std::optional<Warning> warning;
    std::vector<Message> notes;
  };

 private:
  using Severities = std::array<Severity, static_cast<size_t>(Warning::Count)>;
  struct State {
    SourceLocation start;
    Severities severities;
  };

  Severity severity(Warning warning, SourceLocation location) const;
  Report add(Severity severity, std::optional<Warning> warning, SourceLocation location, std::string text);
  void add_note(size_t index, SourceLocation location, std::string text);

  const SourceManager& sources_;
  DiagnosticOptions options_;
  std::array<std::atomic<bool>, static_cast<size_t>(Warning::Count)> may_be_enabled_{};
  std::atomic<uint32_t> error_count_ = 0;
  mutable std::mutex mutex_;  ///< Guards all below.
  std::vector<State> states_;
  std::vector<Severities> pushed_states_;
  std::vector<Entry> entries_;
};

}  // namespace prism
