// <signal.h>. Only the program's own `raise` and `abort` send signals, and none is ever blocked.
#include "middle/interpreter/library/signals.h"

#include <cerrno>
#include <utility>

#include "middle/interpreter/machine.h"

namespace prism::interpreter {
namespace {

constexpr int abort_signal = 6, last_signal = 64;
constexpr uint64_t default_action = 0, ignoring_action = 1;
constexpr unsigned flags_size = 4;
/// SA_RESETHAND, on every architecture of Linux.
constexpr uint32_t resets_handler = uint32_t{1} << 31;

bool is_signal(int number) { return number >= 1 && number <= last_signal; }

/// With the status that a shell shows for the signal.
[[noreturn]] void die(int signal, std::string message) {
  throw Fault{.message = std::move(message), .status = 128 + signal};
}

/// Returns whether the program handles or ignores the signal. A handler that takes a `siginfo_t` finds none.
bool handle(Call& call, int signal) {
  Library::SignalAction& action = call.library.signal_actions[signal];
  const Pointer handler = action.handler;
  if (handler.bits <= ignoring_action) return handler.bits != default_action;
  if (action.flags & resets_handler) action.handler = {};
  call.machine.call_back(handler, {{static_cast<uint32_t>(signal), ir::Type::I32}});
  return true;
}

Value raise_signal(Call& call) {
  const int signal = call.integer(0);
  if (signal == 0) return 0;
  if (!is_signal(signal)) return call.failure(EINVAL);
  if (!handle(call, signal)) die(signal, concat("the program raised signal ", signal));
  return 0;
}

Value set_handler(Call& call) {
  if (!is_signal(call.integer(0))) return call.failure(EINVAL);
  return std::exchange(call.library.signal_actions[call.integer(0)], {call.pointer(1)}).handler;
}

/// Of a `sigset_t`, which is an array of words.
unsigned set_size(const Call& call) { return call.target.is_bare_metal ? call.word_size() : 128; }

Value set_action(Call& call) {
  if (!is_signal(call.integer(0))) return call.failure(EINVAL);
  // A `struct sigaction` has the handler, a set and the flags. Only glibc for MIPS has the flags first.
  const Options& options = call.library.options;
  const bool has_flags_first = options.numbering == Numbering::LinuxOnMips && options.library == LibraryKind::Glibc;
  const unsigned handler_offset = has_flags_first ? call.word_size() : 0;
  const unsigned flags_offset = has_flags_first ? 0 : call.word_size() + set_size(call);

  Library::SignalAction& action = call.library.signal_actions[call.integer(0)];
  const Library::SignalAction old = action;
  if (const Pointer given = call.pointer(1); given.bits != 0) {
    action = {call.checked(call.memory.load_pointer(given + handler_offset)).cell(),
              static_cast<uint32_t>(call.load_signed(given + flags_offset, flags_size))};
  }
  if (const Pointer wanted = call.pointer(2); wanted.bits != 0) {
    call.memory.fill(wanted, 0, 2 * call.word_size() + set_size(call));
    call.memory.store_pointer(wanted + handler_offset, old.handler);
    call.memory.store_integer(wanted + flags_offset, flags_size, old.flags);
  }
  return 0;
}

template <uint8_t Byte>
Value fill_set(Call& call) {
  call.memory.fill(call.pointer(0), Byte, set_size(call));
  return 0;
}

enum class SetOperation : uint8_t { Add, Remove, Test };

template <SetOperation Operation>
Value use_set(Call& call) {
  if (!is_signal(call.integer(1))) return call.failure(EINVAL);
  const unsigned word = call.word_size(), index = call.integer(1) - 1;
  const Pointer place = call.pointer(0) + index / (8 * word) * word;
  const uint64_t bits = call.load_signed(place, word), bit = uint64_t{1} << index % (8 * word);
  if (Operation == SetOperation::Test) return (bits & bit) != 0;
  call.memory.store_integer(place, word, Operation == SetOperation::Add ? bits | bit : bits & ~bit);
  return 0;
}

constexpr LibraryEntry entries[] = {
    {"raise", raise_signal},
    {"signal __sysv_signal", set_handler},
    {"sigaction", set_action},
    {"sigemptyset", fill_set<0>},
    {"sigfillset", fill_set<UINT8_MAX>},
    {"sigaddset", use_set<SetOperation::Add>},
    {"sigdelset", use_set<SetOperation::Remove>},
    {"sigismember", use_set<SetOperation::Test>},
};

}  // namespace

void abort_with(Call& call, std::string message) {
  handle(call, abort_signal);
  die(abort_signal, std::move(message));
}

std::span<const LibraryEntry> signal_functions() { return entries; }

}  // namespace prism::interpreter
