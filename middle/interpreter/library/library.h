// The C library that interpreted programs call. It reaches their memory only through Memory, so it finds the same
// faults as they do. Where the target's headers have macros, it has the data that those read.
#pragma once

#include <cstdlib>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "middle/interpreter/interpreter.h"
#include "middle/interpreter/library/streams.h"
#include "middle/interpreter/memory.h"

namespace prism::interpreter {

class Machine;
struct Call;

struct LibraryFunction {
  Value (*run)(Call&) = nullptr;
  /// The arguments that a fortified form has and the plain one lacks. What they are for, Memory checks anyway.
  uint8_t first_ignored = 0, ignored_count = 0;
};

class Library {
 public:
  Library(Memory& memory, const TargetFacts& target, const Options& options);

  /// Its `run` is null if there is none.
  LibraryFunction find_function(std::string_view name) const;
  std::optional<Pointer> find_object(std::string_view name);

  /// An object of the library's own. `is_new` tells whether it has yet to be filled.
  struct Static {
    Pointer address;
    bool is_new;
  };
  Static static_object(const std::string& key, uint64_t size);
  /// A new one, which the program may change.
  Pointer make_string(std::string_view text);
  /// The same object for the same text.
  Pointer constant_string(const std::string& text);

  Pointer errno_address() const { return streams.variables(); }
  /// These take and give the host's numbers.
  void set_errno(int number);
  int host_error(int target_number) const;
  int current_error();

  const Options& options;
  Streams streams;
  std::vector<Pointer> exit_handlers, quick_exit_handlers;
  /// What `signal` or `sigaction` has set.
  struct SignalAction {
    Pointer handler;
    uint32_t flags = 0;
  };
  std::map<int, SignalAction> signal_actions;
  Pointer next_token;  ///< Of `strtok`.
  /// What the program has set, or removed.
  std::map<std::string, std::optional<std::string>> environment;

  /// The generators, which give the target's own sequences.
  struct Random {
    random_data additive{};
    int32_t table[32]{};
    uint64_t linear = 0;
    unsigned short words[3]{};  ///< Of `drand48`.
    bool is_seeded = false;
  } random;

 private:
  Memory& memory_;
  std::unordered_map<std::string_view, Value (*)(Call&)> functions_;
  std::map<std::string, Pointer> statics_;
};

}  // namespace prism::interpreter
