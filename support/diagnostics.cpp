// Decides which diagnostics are given and how severe they are.
#include "support/diagnostics.h"

#include <algorithm>
#include <tuple>

#include <iterator>
#include "support/diagnostic_json.h"
#include "support/diagnostic_printer.h"
#include "support/source_manager.h"
#include "support/source_words.h"
#include "support/warning_table.h"

namespace prism {
namespace {

/// Whether a warning keeps quiet about code from this place.
bool is_exempt(const SourceManager& sources, const WarningRow& row, SourceLocation location, bool trusts_system) {
  using namespace warning_trait;
  if (trusts_system && !row.has(InSystemCode) && sources.is_in_system_header(location)) return true;
  if (row.has(InSystemMacros)) return false;
  const std::vector<SourceLocation> macros = sources.macros_expanded_at(location);
  return std::any_of(macros.begin(), macros.end(), [&](SourceLocation definition) {
    return row.has(OutsideMacros) || (trusts_system && sources.is_in_system_header(definition));
  });
}

}  // namespace

Diagnostics::Diagnostics(const SourceManager& sources, const DiagnosticOptions& options)
    : sources_(sources), options_(options), states_{{{}, options.severities()}} {
  for (size_t index = 0; index < may_be_enabled_.size(); ++index) {
    may_be_enabled_[index].store(states_[0].severities[index] != Severity::Ignored, std::memory_order_relaxed);
  }
}

Severity Diagnostics::severity(Warning warning, SourceLocation location) const {
  const auto index = static_cast<size_t>(warning);
  if (!may_be_enabled(warning) || is_exempt(sources_, warning_rows[index], location, !options_.warn_in_system_headers))
    return Severity::Ignored;
  const std::lock_guard lock(mutex_);
  const auto later =
      std::partition_point(states_.begin(), states_.end(), [&](const State& state) { return state.start <= location; });
  return std::prev(later)->severities[index];
}

void Diagnostics::push_state() {
  const std::lock_guard lock(mutex_);
  pushed_states_.push_back(states_.back().severities);
}

void Diagnostics::pop_state(SourceLocation location) {
  const std::lock_guard lock(mutex_);
  const Severities restored = pushed_states_.empty() ? states_.front().severities : pushed_states_.back();
  if (!pushed_states_.empty()) pushed_states_.pop_back();
  states_.push_back({std::max(location, states_.back().start), restored});
}

bool Diagnostics::set_severity(std::string_view name, Severity severity, SourceLocation location) {
  const std::optional<Warning> named = find_warning(name);
  if (!named || options_.no_warnings) return named.has_value();
  const std::lock_guard lock(mutex_);
  State state{std::max(location, states_.back().start), states_.back().severities};
  std::array<bool, std::size(warning_rows)> is_meant{};
  for (size_t index = 0; index < is_meant.size(); ++index) {
    const WarningRow& row = warning_rows[index];
    const bool is_member = is_meant[static_cast<size_t>(row.groups[0])] || is_meant[static_cast<size_t>(row.groups[1])];
    const bool stays_off = row.has(warning_trait::NeedsBoth) && state.severities[index] == Severity::Ignored;
    is_meant[index] = index == static_cast<size_t>(*named) || (is_member && !stays_off);
    if (!is_meant[index]) continue;
    state.severities[index] = severity;
    if (severity != Severity::Ignored) may_be_enabled_[index] = true;
  }
  states_.push_back(state);
  return true;
}

Diagnostics::Report Diagnostics::add(Severity severity, std::optional<Warning> warning, const Marks& marks,
                                     std::string text) {
  std::string option;
  if (const std::string_view name = warning ? warning_rows[static_cast<size_t>(*warning)].name : ""; !name.empty()) {
    option = concat(severity == Severity::Error ? "-Werror=" : "-W", name);
  }
  if (severity >= Severity::Error) ++error_count_;
  if (severity >= Severity::Error && !warning) ++fault_count_;
  const std::lock_guard lock(mutex_);
  entries_.push_back({{severity, marks, std::move(text), {}, false}, std::move(option), {}});
  Report report;
  report.owner_ = this;
  report.index_ = entries_.size() - 1;
  return report;
}

void Diagnostics::add_note(size_t index, const Marks& marks, std::string text) {
  const std::lock_guard lock(mutex_);
  entries_[index].notes.push_back({Severity::Note, marks, std::move(text), {}, false});
}

void Diagnostics::add_fix(size_t index, std::string_view text, bool replaces_token) {
  const std::lock_guard lock(mutex_);
  Message& message = entries_[index].message;
  if (replaces_token) append(message.text, "; did you mean '", text, "'?");
  // What needs fixing is not the macro's name.
  if (!sources_.macros_expanded_at(message.marks.caret).empty()) return;
  message.fix = text;
  message.fix_replaces_token = replaces_token;
}

Diagnostics::Report Diagnostics::Report::suggest(std::string_view name) const {
  if (owner_ && !name.empty()) owner_->add_fix(index_, name, true);
  return *this;
}

Diagnostics::Report Diagnostics::Report::insert(std::string_view text) const {
  if (owner_) owner_->add_fix(index_, text, false);
  return *this;
}

/// The order must not depend on which thread came first, so the text breaks ties.
std::vector<Diagnostics::Entry> Diagnostics::sorted_entries() const {
  std::vector<Entry> sorted = entries_;
  const auto key = [](const Entry& entry) { return std::tie(entry.message.marks.caret, entry.message, entry.notes); };
  std::sort(sorted.begin(), sorted.end(), [&](const Entry& a, const Entry& b) { return key(a) < key(b); });
  const auto same = [&](const Entry& a, const Entry& b) { return key(a) == key(b); };
  sorted.erase(std::unique(sorted.begin(), sorted.end(), same), sorted.end());
  return sorted;
}

std::string Diagnostics::render(const Diagnostics* later) const {
  std::vector<Entry> entries = sorted_entries();
  if (later) std::ranges::move(later->sorted_entries(), std::back_inserter(entries));

  unsigned errors = 0;
  const auto last = std::find_if(entries.begin(), entries.end(), [&](const Entry& entry) {
    return entry.message.severity >= Severity::Error && ++errors == options_.max_errors;
  });
  const bool is_cut = last != entries.end();
  if (is_cut) entries.erase(last + 1, entries.end());
  for (Entry& entry : entries) {
    const std::vector<Message> notes = macro_notes(sources_, entry.message);
    entry.notes.insert(entry.notes.begin(), notes.begin(), notes.end());
  }
  if (options_.json) return diagnostics_as_json(sources_, entries);

  DiagnosticPrinter printer(sources_, options_);
  for (const Entry& entry : entries) printer.print(entry);
  return is_cut ? concat(printer.text(), "compilation terminated due to -fmax-errors=", errors, ".\n") : printer.text();
}

}  // namespace prism
