// How a program ends, its signals and its environment; errno and <setjmp.h>.
#include <cerrno>
#include <utility>

#include "middle/interpreter/library/call.h"
#include "middle/interpreter/machine.h"

namespace prism::interpreter {
namespace {

constexpr int abort_signal = 6;
constexpr uint64_t default_action = 0, ignoring_action = 1;

/// With the status that a shell shows for the signal.
[[noreturn]] void die(int signal, std::string message) {
  throw Fault{.message = std::move(message), .status = 128 + signal};
}

/// Returns whether the program handles or ignores the signal.
bool handle(Call& call, int signal) {
  const Pointer handler = call.library.signal_handlers[signal];
  if (handler.bits > ignoring_action) call.machine.call_back(handler, {{static_cast<uint32_t>(signal), ir::Type::I32}});
  return handler.bits != default_action;
}

[[noreturn]] void abort_with(Call& call, std::string message) {
  handle(call, abort_signal);
  die(abort_signal, std::move(message));
}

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

Value raise_signal(Call& call) {
  if (call.integer(0) != 0 && !handle(call, call.integer(0)))
    die(call.integer(0) & 63, concat("the program raised signal ", call.integer(0)));
  return 0;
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

    {"signal __sysv_signal",
     [](Call& call) -> Value { return std::exchange(call.library.signal_handlers[call.integer(0)], call.pointer(1)); }},
    {"raise", raise_signal},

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
