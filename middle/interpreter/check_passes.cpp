#include "middle/interpreter/check_passes.h"

#include <algorithm>
#include <cstdio>

#include "middle/interpreter/fault.h"
#include "middle/ir/module.h"

namespace prism::interpreter {
namespace {

/// Where a run after every change would take more instructions than this, some runs are left out.
constexpr uint64_t instructions_for_all_runs = uint64_t{1} << 27;
/// Linking a symbol takes about as long as this many instructions.
constexpr uint64_t instructions_per_symbol = 100;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File temporary_file() {
  File file(std::tmpfile(), std::fclose);
  if (!file) fail("cannot make a temporary file");
  return file;
}

std::string rest_of(std::FILE* file) {
  std::string text;
  for (int byte = std::getc(file); byte != EOF; byte = std::getc(file)) text += static_cast<char>(byte);
  return text;
}

void put(std::string_view text, std::FILE* file) {
  std::fwrite(text.data(), 1, text.size(), file);
  std::fflush(file);
}

struct Behaviour {
  Outcome outcome;
  std::string output, errors;
};

/// Empty if there is none.
std::string difference(const Behaviour& before, const Behaviour& after) {
  if (!after.outcome.fault.empty()) return "it is now stopped";
  if (after.outcome.status != before.outcome.status)
    return concat("its exit status was ", before.outcome.status, ", and is now ", after.outcome.status);
  const bool is_in_output = before.output != after.output;
  const std::string& first = is_in_output ? before.output : before.errors;
  const std::string& second = is_in_output ? after.output : after.errors;
  if (first == second) return "";
  const auto line = 1 + std::count(first.begin(), std::ranges::mismatch(first, second).in1, '\n');
  return concat("its standard ", is_in_output ? "output" : "error stream", " differs in line ", line);
}

class Checker {
 public:
  Checker(std::span<const Unit> units, std::span<const PassHistory> histories, const Options& options);
  Outcome run();

 private:
  struct Change {
    size_t unit;
    const PassHistory::State* state;
  };

  std::FILE* rewound_input();
  Behaviour run_after(size_t change_count, uint64_t instruction_limit);
  Outcome blame(const Change& change, const Behaviour& before, const Behaviour& after) const;

  const Options& options_;
  std::vector<Unit> units_;  ///< Before any pass.
  std::vector<Change> changes_;
  File input_{nullptr, std::fclose};
};

Checker::Checker(std::span<const Unit> units, std::span<const PassHistory> histories, const Options& options)
    : options_(options), units_(units.begin(), units.end()) {
  for (size_t unit = 0; unit < units.size(); ++unit) {
    units_[unit].functions.clear();
    for (const PassHistory::State& state : histories[unit].states()) {
      state.pass.empty() ? units_[unit].functions.push_back(state.function.get()) : changes_.push_back({unit, &state});
    }
    std::ranges::sort(units_[unit].functions, {}, [](const ir::Function* each) { return each->position.location; });
  }
}

/// Every run reads the same input.
std::FILE* Checker::rewound_input() {
  if (!input_) {
    input_ = temporary_file();
    put(rest_of(options_.input()), input_.get());
  }
  std::rewind(input_.get());
  return input_.get();
}

Behaviour Checker::run_after(size_t change_count, uint64_t instruction_limit) {
  std::vector<Unit> units = units_;
  std::vector<IdVector<SymbolId, const ir::Function*>> latest;
  for (const Unit& unit : units) latest.emplace_back(unit.module->symbols.size());
  for (const auto& [unit, state] : std::span(changes_).first(change_count)) {
    latest[unit][state->function->symbol] = state->function.get();
  }
  for (size_t unit = 0; unit < units.size(); ++unit) {
    for (const ir::Function*& function : units[unit].functions) {
      if (latest[unit][function->symbol]) function = latest[unit][function->symbol];
    }
  }

  const File output = temporary_file(), errors = temporary_file();
  Options options = options_;
  options.counts_instructions = true;
  options.instruction_limit = instruction_limit;
  options.input = [this] { return rewound_input(); };
  options.output = output.get();
  options.errors = errors.get();
  const Outcome outcome = interpret(units, options);
  std::rewind(output.get());
  std::rewind(errors.get());
  return {outcome, rest_of(output.get()), rest_of(errors.get())};
}

Outcome Checker::blame(const Change& change, const Behaviour& before, const Behaviour& after) const {
  const Unit& unit = units_[change.unit];
  const ir::Function& function = *change.state->function;
  return {1,
          concat(Site{unit.sources, function.position.location}, ": error: the pass '", change.state->pass, "' on '",
                 unit.module->symbols[function.symbol].name,
                 "' changes what the program does: ", difference(before, after), '\n', after.outcome.fault),
          before.outcome.instructions};
}

Outcome Checker::run() {
  const Behaviour first = run_after(0, options_.instruction_limit);
  put(first.output, options_.output);
  put(first.errors, options_.errors);
  if (!first.outcome.fault.empty()) return first.outcome;

  const uint64_t instructions = first.outcome.instructions, limit = 16 * instructions + 1'000'000;
  uint64_t cost_of_run = instructions;
  for (const Unit& unit : units_) cost_of_run += instructions_per_symbol * unit.module->symbols.size();
  const size_t stride = 1 + changes_.size() * cost_of_run / instructions_for_all_runs;
  for (size_t good = 0; good < changes_.size(); good += stride) {
    size_t bad = std::min(good + stride, changes_.size());
    Behaviour changed = run_after(bad, limit);
    if (difference(first, changed).empty()) continue;
    while (bad - good > 1) {
      const size_t middle = good + (bad - good) / 2;
      Behaviour between = run_after(middle, limit);
      const bool is_same = difference(first, between).empty();
      (is_same ? good : bad) = middle;
      if (!is_same) changed = std::move(between);
    }
    return blame(changes_[good], first, changed);
  }
  return first.outcome;
}

}  // namespace

void PassHistory::observe(const ir::Function& function, std::string_view pass) {
  auto copy = std::make_unique<ir::Function>(function);
  const std::scoped_lock lock(mutex_);
  states_.push_back({std::move(copy), pass});
}

Outcome check_passes(std::span<const Unit> units, std::span<const PassHistory> histories, const Options& options) {
  try {
    return Checker(units, histories, options).run();
  } catch (const Fault& fault) {
    return {fault.status, concat("prismcc: error: ", fault.message, '\n')};
  }
}

}  // namespace prism::interpreter
