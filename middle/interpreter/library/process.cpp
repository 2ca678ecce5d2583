// How a program ends, and its environment; errno and <setjmp.h>.
#include <cerrno>
#include <utility>

#include "middle/interpreter/library/call.h"
#include "middle/interpreter/library/signals.h"
#include "middle/interpreter/machine.h"

namespace prism::interpreter {
namespace {

/// glibc's own line comes first, for whoever looks for it.
Value fail_assertion(Call& call, size_t condition, size_t file, size_t line, size_t function) {
  const std::string_view name = call.pointer(function).bits != 0 ? call.string(function) : "";
  const std::string text = concat(call.string(file), ':', call.integer(line), ": ", name, name.empty() ? "" : ": ",
                                  "Assertion `", call.string(condition), "' failed.\n");
  std::fflush(call.library.options.output);
  std::fputs(text.c_str(), call.library.options.errors);
  abort_with(call, concat("assertion failed: ", call.string(condition)));
}

Value exit_quickly(Call& call) {
  for (std::vector<Pointer>& handlers = call.library.quick_exit_handlers; !handlers.empty();) {
    const Pointer handler = handlers.back();
    handlers.pop_back();
    call.machine.call_back(handler, {});
  }
  Machine::stop(call.integer(0));
}

std::optional<std::string> variable(Call& call) {
  const std::string name(call.string(0));
  if (const auto own = call.library.environment.find(name); own != call.library.environment.end()) return own->second;
  const char* value = std::getenv(name.c_str());
  return value ? std::optional<std::string>(value) : std::nullopt;
}

Value set_variable(Call& call, std::optional<std::string> value) {
  const std::string name(call.string(0));
  if (name.empty() || name.find('=') != std::string::npos) return call.failure(EINVAL);
  call.library.environment[name] = std::move(value);
  return 0;
}

constexpr LibraryEntry entries[] = {
    {"exit", [](Call& call) -> Value { call.machine.exit(call.integer(0)); }},
    {"_Exit _exit", [](Call& call) -> Value { Machine::stop(call.integer(0)); }},
    {"quick_exit", exit_quickly},
    {"atexit",
     [](Call& call) -> Value {
       call.library.exit_handlers.push_back(call.pointer(0));
       return 0;
     }},
    {"at_quick_exit",
     [](Call& call) -> Value {
       call.library.quick_exit_handlers.push_back(call.pointer(0));
       return 0;
     }},
    {"abort", [](Call& call) -> Value { abort_with(call, "the program called 'abort'"); }},
    {"__assert_fail", [](Call& call) { return fail_assertion(call, 0, 1, 2, 3); }},
    {"__assert_func", [](Call& call) { return fail_assertion(call, 3, 0, 1, 2); }},

    {"getenv secure_getenv",
     [](Call& call) -> Value {
       const std::optional<std::string> value = variable(call);
       return value ? call.library.constant_string(*value) : Pointer();
     }},
    {"setenv",
     [](Call& call) {
       return call.integer(2) == 0 && variable(call) ? 0 : set_variable(call, std::string(call.string(1)));
     }},
    {"unsetenv", [](Call& call) { return set_variable(call, std::nullopt); }},

    {"__errno_location __errno", [](Call& call) -> Value { return call.library.errno_address(); }},
    {"setjmp _setjmp sigsetjmp __sigsetjmp",
     [](Call& call) -> Value {
       call.machine.set_jump(call.pointer(0));
       return 0;
     }},
    {"longjmp _longjmp siglongjmp",
     [](Call& call) -> Value { call.machine.long_jump(call.pointer(0), call.integer(1)); }},
};

}  // namespace

std::span<const LibraryEntry> process_functions() { return entries; }

}  // namespace prism::interpreter
