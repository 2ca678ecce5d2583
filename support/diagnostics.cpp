// Decides which diagnostics are given and how severe they are.
#include "support/diagnostics.h"

#include <algorithm>

#include "support/diagnostic_printer.h"
#include "support/source_manager.h"

namespace prism {
namespace {

enum class Group : uint8_t { Default, Required, All, Extra, Named };

struct WarningInfo {
  std::string_view name;
  Group group;
};

constexpr WarningInfo warnings[] = {
#define WARNING(enumerator, name, group) {name, Group::group},
#include "support/warnings.def"
};
constexpr size_t warning_count = std::size(warnings);

/// Whether -W`name` speaks of a warning: by its own name, or by that of a family such as "unused" or "all".
bool is_named_by(const WarningInfo& warning, std::string_view name) {
  if (name == "all") return warning.group == Group::All;
  if (name == "extra") return warning.group == Group::Extra;
  if (name == "unused") return warning.name.starts_with("unused-") && warning.name != "unused-result";
  if (name == "implicit") return warning.name == "implicit-int" || warning.name == "implicit-function-declaration";
  return !name.empty() && warning.name == name;
}

/// Drops the level of "format=2". Levels make no difference here, except that 0 turns a warning off.
std::string_view without_level(std::string_view name) { return name.substr(0, name.find('=')); }

bool remove_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace

bool DiagnosticOptions::apply(std::string_view flag) {
  const bool on = !remove_prefix(flag, "no-") && !flag.ends_with("=0");
  bool* const setting = flag == "all"              ? &all
                        : flag == "extra"          ? &extra
                        : flag == "error"          ? &warnings_are_errors
                        : flag == "system-headers" ? &warn_in_system_headers
                                                   : nullptr;
  if (setting) {
    *setting = on;
    return true;
  }
  const bool about_errors = remove_prefix(flag, "error=");
  const std::string_view name = without_level(flag);
  bool known = false;
  for (size_t index = 0; index < warning_count; ++index) {
    if (!is_named_by(warnings[index], name)) continue;
    known = true;
    Choice& choice = choices[index];
    if (about_errors) choice.is_error = on;
    if (about_errors && !on) continue;
    // A family does not override what was said of one member, and -Wunused alone leaves parameters out.
    const bool is_member = warnings[index].name != name;
    if (is_member && (choice.enabled || (on && name == "unused" && warnings[index].group == Group::Extra))) continue;
    choice.enabled = on;
  }
  return known;
}

Severity DiagnosticOptions::severity(Warning warning) const {
  const Group group = warnings[static_cast<size_t>(warning)].group;
  const Choice& choice = choices[static_cast<size_t>(warning)];
  const bool is_required = group == Group::Required || warning == Warning::Pedantic;
  const bool by_default = group == Group::Default || group == Group::Required || (group == Group::All && all) ||
                          (group == Group::Extra && extra && (all || warning != Warning::UnusedParameter)) ||
                          (is_required && pedantic_errors);
  if (no_warnings || !choice.enabled.value_or(by_default)) return Severity::Ignored;
  const bool is_error = choice.is_error.value_or(warnings_are_errors || (is_required && pedantic_errors));
  return is_error ? Severity::Error : Severity::Warning;
}

Diagnostics::Diagnostics(const SourceManager& sources, const DiagnosticOptions& options)
    : sources_(sources), options_(options), states_(1) {
  for (size_t index = 0; index < warning_count; ++index) {
    states_[0].severities[index] = options.severity(static_cast<Warning>(index));
    may_be_enabled_[index] = states_[0].severities[index] != Severity::Ignored;
  }
}

Severity Diagnostics::severity(Warning warning, SourceLocation location) const {
  if (!may_be_enabled_[static_cast<size_t>(warning)].load(std::memory_order_relaxed)) return Severity::Ignored;
  const bool is_asked_for = warning == Warning::Cpp || warning == Warning::AttributeWarning;
  if (!is_asked_for && !options_.warn_in_system_headers && sources_.is_in_system_header(location)) {
    return Severity::Ignored;
  }
  const std::lock_guard lock(mutex_);
  const auto later =
      std::partition_point(states_.begin(), states_.end(), [&](const State& state) { return state.start <= location; });
  return std::prev(later)->severities[static_cast<size_t>(warning)];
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
  const std::lock_guard lock(mutex_);
  State state{std::max(location, states_.back().start), states_.back().severities};
  bool known = false;
  for (size_t index = 0; index < warning_count; ++index) {
    if (!is_named_by(warnings[index], without_level(name))) continue;
    known = true;
    if (options_.no_warnings) continue;
    state.severities[index] = severity;
    if (severity != Severity::Ignored) may_be_enabled_[index] = true;
  }
  if (known) states_.push_back(state);
  return known;
}

Diagnostics::Report Diagnostics::add(Severity severity, std::optional<Warning> warning, SourceLocation location,
                                     std::string text) {
  if (const std::string_view name = warning ? warnings[static_cast<size_t>(*warning)].name : ""; !name.empty()) {
    append(text, severity == Severity::Error ? " [-Werror=" : " [-W", name, ']');
  }
  if (severity >= Severity::Error) ++error_count_;
  const std::lock_guard lock(mutex_);
  entries_.push_back({{severity, location, std::move(text)}, warning, {}});
  Report report;
  report.owner_ = this;
  report.index_ = entries_.size() - 1;
  return report;
}

void Diagnostics::add_note(size_t index, SourceLocation location, std::string text) {
  const std::lock_guard lock(mutex_);
  entries_[index].notes.push_back({Severity::Note, location, std::move(text)});
}

std::string Diagnostics::render() const {
  // The order must not depend on which thread came first, so the text breaks ties.
  std::vector<const Entry*> sorted;
  sorted.reserve(entries_.size());
  for (const Entry& entry : entries_) sorted.push_back(&entry);
  const auto key = [](const Entry* entry) { return std::tie(entry->message.location, entry->message, entry->notes); };
  std::sort(sorted.begin(), sorted.end(), [&](const Entry* a, const Entry* b) { return key(a) < key(b); });
  const auto same = [&](const Entry* a, const Entry* b) { return key(a) == key(b); };
  sorted.erase(std::unique(sorted.begin(), sorted.end(), same), sorted.end());

  DiagnosticPrinter printer(sources_, options_);
  unsigned errors = 0;
  for (const Entry* entry : sorted) {
    printer.print(entry->message);
    for (const Message& note : entry->notes) printer.print(note);
    if (entry->message.severity >= Severity::Error && ++errors == options_.max_errors) {
      return concat(printer.text(), "compilation terminated due to -fmax-errors=", errors, ".\n");
    }
  }
  return printer.text();
}

}  // namespace prism
