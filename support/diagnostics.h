// Errors and warnings of one translation unit. Any thread may report; they are printed at the end, in source order.
//
//     diagnostics.error(location, "redefinition of '", name, "'").note(first, "previous definition is here");
//     diagnostics.warning(Warning::UnusedVariable, location, "unused variable '", name, "'");
//
// A message points at a token, and may underline up to two ranges beside it: see Marks.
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
#define WARNING(enumerator, ...) enumerator,
#include "support/warnings.def"
  Count
};

enum class Severity : uint8_t { Ignored, Note, Warning, Error, Fatal };

/// How severe each warning is.
using Severities = std::array<Severity, static_cast<size_t>(Warning::Count)>;

/// From the start of one token to the end of another, with any brackets that these leave open.
struct SourceRange {
  SourceLocation first, last;
  bool is_exact = false;  ///< `first` and `last` are characters, and not tokens.
  auto operator<=>(const SourceRange&) const = default;
};

/// What a message points at.
struct Marks {
  Marks() = default;
  Marks(SourceLocation location, SourceRange one = {}, SourceRange other = {})  // NOLINT(*-explicit-*)
      : caret(location), ranges{one, other} {}
  auto operator<=>(const Marks&) const = default;

  SourceLocation caret;
  std::array<SourceRange, 2> ranges{};
};

/// What the command line says about diagnostics.
struct DiagnosticOptions {
  /// Applies what follows "-W": "all", "no-shadow", "error=format". Returns false for a name that it does not know.
  bool apply(std::string_view flag);
  Severities severities() const;

  struct Choice {
    std::optional<bool> enabled;
    std::optional<bool> is_error;
  };
  std::array<Choice, static_cast<size_t>(Warning::Count)> choices{};
  bool warnings_are_errors = false;
  bool pedantic_errors = false;
  bool no_warnings = false;
  bool warn_in_system_headers = false;
  bool color = false;
  bool show_source = true;
  bool show_option = true;
  bool json = false;
  uint8_t fallthrough_level = 3;  ///< Which comments excuse falling through: at 1 any, at 5 none.
  unsigned max_errors = 0;        ///< How many errors are printed; 0 stands for all.
};

/// The name of one of gcc's warnings that is near to `name`, or an empty one.
std::string_view suggest_warning(std::string_view name);

/// Thrown by Diagnostics::fatal once the message is recorded. The driver catches it.
struct FatalError {};

class Diagnostics {
 public:
  /// Lets notes be attached to a diagnostic. They are dropped if the diagnostic was.
  class Report {
   public:
    template <class... Parts>
    Report note(const Marks& marks, const Parts&... parts) const {
      if (owner_) owner_->add_note(index_, marks, concat(parts...));
      return *this;
    }
    /// Asks "did you mean" for the token at the caret, unless `name` is empty.
    Report suggest(std::string_view name) const;
    /// Shows `text` as what belongs before the caret.
    Report insert(std::string_view text) const;

   private:
    friend class Diagnostics;
    Diagnostics* owner_ = nullptr;
    size_t index_ = 0;
  };

  explicit Diagnostics(const SourceManager& sources, const DiagnosticOptions& options = {});

  template <class... Parts>
  [[gnu::cold]] Report error(const Marks& marks, const Parts&... parts) {
    return add(Severity::Error, std::nullopt, marks, concat(parts...));
  }

  template <class... Parts>
  [[gnu::cold]] Report warning(Warning warning, const Marks& marks, const Parts&... parts) {
    const Severity level = severity(warning, marks.caret);
    return level == Severity::Ignored ? Report() : add(level, warning, marks, concat(parts...));
  }

  /// A note that stands alone.
  template <class... Parts>
  [[gnu::cold]] void remark(SourceLocation location, const Parts&... parts) {
    add(Severity::Note, std::nullopt, location, concat(parts...));
  }

  /// An error after which nothing more can be compiled.
  template <class... Parts>
  [[noreturn, gnu::cold]] void fatal(const Marks& marks, const Parts&... parts) {
    add(Severity::Fatal, std::nullopt, marks, concat(parts...));
    throw FatalError();
  }

  /// Whether a warning is on anywhere so far. It costs one load.
  bool may_be_enabled(Warning warning) const {
    return may_be_enabled_[static_cast<size_t>(warning)].load(std::memory_order_relaxed);
  }

  /// For skipping a costly check. Quick when the answer is no.
  bool is_enabled(Warning warning, SourceLocation location) const {
    return may_be_enabled(warning) && severity(warning, location) != Severity::Ignored;
  }

  const DiagnosticOptions& options() const { return options_; }

  /// Whether anything failed, a warning under -Werror too.
  bool has_errors() const { return error_count() != 0; }
  uint32_t error_count() const { return error_count_.load(std::memory_order_relaxed); }
  /// How many of the errors say that the program is not C, as opposed to being warnings under -Werror.
  uint32_t fault_count() const { return fault_count_.load(std::memory_order_relaxed); }

  // #pragma GCC diagnostic, which holds from `location` on. Pragmas arrive in source order.
  void push_state();
  void pop_state(SourceLocation location);
  /// `name` is what follows "-W". Returns false if it is unknown.
  bool set_severity(std::string_view name, Severity severity, SourceLocation location);

  /// Everything reported, here and to `later` if there is one, as text for the terminal or as JSON. Call it when no
  /// other thread reports any more.
  std::string render(const Diagnostics* later = nullptr) const;

  struct Message {
    Severity severity;
    Marks marks;
    std::string text;
    std::string fix;  ///< What should stand at the caret, or nothing.
    bool fix_replaces_token = false;
    auto operator<=>(const Message&) const = default;
  };
  struct Entry {
    Message message;
    std::string option;  ///< The flag that controls it, such as "-Werror=shadow".
    std::vector<Message> notes;
  };

 private:
  struct State {
    SourceLocation start;
    Severities severities;
  };

  Severity severity(Warning warning, SourceLocation location) const;
  Report add(Severity severity, std::optional<Warning> warning, const Marks& marks, std::string text);
  void add_note(size_t index, const Marks& marks, std::string text);
  void add_fix(size_t index, std::string_view text, bool replaces_token);
  std::vector<Entry> sorted_entries() const;

  const SourceManager& sources_;
  DiagnosticOptions options_;
  std::array<std::atomic<bool>, static_cast<size_t>(Warning::Count)> may_be_enabled_{};
  std::atomic<uint32_t> error_count_ = 0;
  std::atomic<uint32_t> fault_count_ = 0;
  mutable std::mutex mutex_;  ///< Guards all below.
  std::vector<State> states_;
  std::vector<Severities> pushed_states_;
  std::vector<Entry> entries_;
};

}  // namespace prism
