// The records give each function's frame and the names that it calls. The program's symbol table says which functions
// the linker kept, which of several definitions it chose, and which names are aliases of one function.
//
// An entry point is a function that no other calls by name: the reset code, a handler, a thread or a callback. Its
// figure is the heaviest path from it in the call graph. Where that is only a lower bound, the report says why.
#include "driver/link/stack_report.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "backends/stack_usage.h"
#include "driver/error.h"
#include "driver/link/elf_file.h"
#include "driver/paths.h"
#include "support/words.h"

namespace prism::driver {
namespace {

struct Function {
  struct Call {
    std::string_view name;
    bool is_jump = false;
    Function* callee = nullptr;  ///< Null for one that has no record.
  };
  enum class Visit : uint8_t { Never, Begun, Ended };

  std::string_view name, flags;
  size_t unit = 0;
  uint64_t frame = 0;
  std::vector<Call> calls;
  bool is_kept = false, is_called = false;

  Visit visit = Visit::Never;
  bool is_recursive = false;
  uint64_t total = 0;
  const Function* heaviest_callee = nullptr;

  bool has(char flag) const { return flags.find(flag) != std::string_view::npos; }
};

std::string_view take_word(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find(' '));
  line.remove_prefix(std::min(line.size(), word.size() + 1));
  return word;
}

/// The symbols of the functions that a program defines.
struct FunctionSymbols {
  explicit FunctionSymbols(const std::vector<ElfFile::Symbol>& symbols) {
    std::string_view file;
    for (const ElfFile::Symbol& symbol : symbols) {
      if (symbol.is_file) file = symbol.name;
      if (!symbol.is_function || !symbol.is_defined) continue;
      // The linker makes hidden symbols local.
      if (symbol.is_local) locals.emplace(std::pair(file, symbol.name), &symbol);
      if (!symbol.is_local || !globals.contains(symbol.name)) globals[symbol.name] = &symbol;
    }
  }

  std::map<std::string_view, const ElfFile::Symbol*> globals;
  std::multimap<std::pair<std::string_view, std::string_view>, const ElfFile::Symbol*> locals;  // By file and name.
};

class CallGraph {
 public:
  explicit CallGraph(const ElfFile& program) {
    read_records(program.section(codegen::stack_usage_section));
    const std::vector<ElfFile::Symbol> symbols = program.symbols();
    FunctionSymbols index(symbols);
    find_kept_functions(index);
    resolve_calls(index);
  }

  std::string report() {
    std::vector<const Function*> entries;
    // The second round finds those that only their own recursion calls.
    for (const bool is_called : {false, true}) {
      for (Function& function : functions_) {
        if (!function.is_kept || function.is_called != is_called || function.visit != Function::Visit::Never) continue;
        weigh(function);
        entries.push_back(&function);
      }
    }
    std::ranges::stable_sort(entries, std::greater(), &Function::total);
    std::string text = "Worst-case stack use in bytes, with the calls that reach it:\n";
    for (const Function* entry : entries) text += describe(*entry);
    return text;
  }

 private:
  void read_records(std::string_view text) {
    for (std::string_view line : split(text, '\n')) {
      const std::string_view kind = take_word(line);
      if (kind == "unit") {
        units_.push_back(line);
      } else if (kind == "function" && !units_.empty()) {
        const std::string_view bytes = take_word(line), flags = take_word(line);
        Function& function = functions_.emplace_back(Function{line, flags, units_.size() - 1});
        std::from_chars(bytes.begin(), bytes.end(), function.frame);
      } else if (is_listed("call jump", kind) && !functions_.empty()) {
        functions_.back().calls.push_back({line, kind == "jump"});
      }
    }
  }

  void find_kept_functions(FunctionSymbols& symbols) {
    // Weak definitions come last, so that they take only the addresses that are left.
    for (const bool is_weak : {false, true}) {
      for (Function& function : functions_) {
        if (function.has('W') != is_weak) continue;
        const ElfFile::Symbol* symbol = nullptr;
        if (function.has('L')) {
          by_unit_.emplace(std::pair(function.unit, function.name), &function);
          if (const auto local = symbols.locals.extract({units_[function.unit], function.name}))
            symbol = local.mapped();
        } else if (const auto global = symbols.globals.find(function.name); global != symbols.globals.end()) {
          symbol = global->second;
        }
        const bool is_overridden = is_weak && symbol && !symbol->is_weak && !symbol->is_local;
        function.is_kept = symbol && !is_overridden && by_address_.emplace(symbol->value, &function).second;
      }
    }
  }

  void resolve_calls(const FunctionSymbols& symbols) {
    for (Function& function : functions_) {
      for (Function::Call& call : function.calls) {
        if (const auto local = by_unit_.find({function.unit, call.name}); local != by_unit_.end()) {
          call.callee = local->second;
        } else if (const auto global = symbols.globals.find(call.name);
                   global != symbols.globals.end() && by_address_.contains(global->second->value)) {
          call.callee = by_address_[global->second->value];
        }
        if (function.is_kept && call.callee) call.callee->is_called = true;
      }
    }
  }

  /// Depth first. A call of a function that is still open closes a cycle, which is counted once.
  static void weigh(Function& entry) {
    std::vector<std::pair<Function*, size_t>> path = {{&entry, 0}};
    while (!path.empty()) {
      auto& [function, next] = path.back();
      function->visit = Function::Visit::Begun;
      function->total = std::max(function->total, function->frame);
      if (next == function->calls.size()) {
        function->visit = Function::Visit::Ended;
        path.pop_back();
        continue;
      }
      const Function::Call& call = function->calls[next];
      if (call.callee && call.callee->visit == Function::Visit::Never) {
        path.emplace_back(call.callee, 0);
        continue;
      }
      ++next;
      if (!call.callee) continue;
      const uint64_t total = call.callee->total + (call.is_jump ? 0 : function->frame);
      if (call.callee->visit == Function::Visit::Begun) {
        call.callee->is_recursive = true;
      } else if (total > function->total) {
        function->total = total;
        function->heaviest_callee = call.callee;
      }
    }
  }

  static std::string describe(const Function& entry) {
    constexpr size_t number_width = 8;
    const std::string number = concat(entry.total);
    std::string text =
        concat(std::string(number_width - std::min(number_width, number.size()), ' '), number, "  ", entry.name);
    for (const Function* next = entry.heaviest_callee; next; next = next->heaviest_callee)
      append(text, " > ", next->name);
    text += '\n';

    std::map<std::string_view, std::set<std::string_view>> doubts;
    std::set<const Function*> seen = {&entry};
    for (std::vector<const Function*> waiting = {&entry}; !waiting.empty();) {
      const Function& function = *waiting.back();
      waiting.pop_back();
      if (function.is_recursive) doubts["recursion through"].insert(function.name);
      if (function.has('I')) doubts["indirect calls in"].insert(function.name);
      if (function.has('D')) doubts["dynamic allocation in"].insert(function.name);
      for (const Function::Call& call : function.calls) {
        if (!call.callee) doubts["the unknown use of"].insert(call.name);
        if (call.callee && seen.insert(call.callee).second) waiting.push_back(call.callee);
      }
    }
    for (const auto& [reason, names] : doubts) {
      append(text, std::string(number_width, ' '), "    plus ", reason);
      for (const std::string_view name : names) append(text, name == *names.begin() ? " " : ", ", name);
      text += '\n';
    }
    return text;
  }

  std::vector<std::string_view> units_;
  std::vector<Function> functions_;
  std::map<uint64_t, Function*> by_address_;
  std::map<std::pair<size_t, std::string_view>, Function*> by_unit_;  ///< The local ones.
};

}  // namespace

std::string report_stack(const std::string& program_path) {
  const std::optional<FileContent> content = is_regular_file(program_path) ? read_file(program_path) : std::nullopt;
  const std::optional<ElfFile> program = content ? ElfFile::parse(content->bytes) : std::nullopt;
  if (!program || program->symbols().empty()) fail("--stack-report needs an ELF output that is not stripped");
  if (program->section(codegen::stack_usage_section).empty()) {
    fail(
        "--stack-report needs objects that were compiled with -fstack-usage, and a linker script that does not "
        "discard ",
        codegen::stack_usage_section);
  }
  return CallGraph(*program).report();
}

}  // namespace prism::driver
