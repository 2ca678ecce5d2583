// Finds what a name stands for, and keeps errno and the library's static objects.
#include "middle/interpreter/library/library.h"

#include <array>
#include <cerrno>

#include "middle/interpreter/library/call.h"
#include "support/words.h"

namespace prism::interpreter {
namespace {

/// The errors whose numbers depend on the Numbering. The first 34 are the same everywhere.
struct ErrorNumbers {
  int host;
  std::array<int, 3> target;
};
constexpr ErrorNumbers error_numbers[] = {{ENAMETOOLONG, {36, 78, 91}}, {ENOSYS, {38, 89, 88}},
                                          {ENOTEMPTY, {39, 93, 90}},    {ELOOP, {40, 90, 92}},
                                          {EOVERFLOW, {75, 79, 139}},   {EILSEQ, {84, 88, 138}}};

/// The others of `_FORTIFY_SOURCE` have their further arguments last.
struct Fortified {
  std::string_view names;
  uint8_t first_ignored, ignored_count;
};
constexpr Fortified fortified[] = {
    {"printf vprintf", 0, 1},
    {"fprintf vfprintf dprintf vdprintf asprintf vasprintf fgets fread", 1, 1},
    {"sprintf vsprintf", 1, 2},
    {"snprintf vsnprintf", 2, 2},
};

bool remove_prefix(std::string_view& name, std::string_view prefix) {
  const bool is_there = name.starts_with(prefix);
  if (is_there) name.remove_prefix(prefix.size());
  return is_there;
}

bool remove_suffix(std::string_view& name, std::string_view suffix) {
  const bool is_there = name.ends_with(suffix);
  if (is_there) name.remove_suffix(suffix.size());
  return is_there;
}

}  // namespace

Library::Library(Memory& memory, const TargetFacts& target, const Options& options)
    : options(options), streams(memory, target, options), memory_(memory) {
  for (const auto table :
       {character_functions, conversion_functions, file_functions, heap_functions, math_functions, print_functions,
        process_functions, scan_functions, signal_functions, string_functions, time_functions, utility_functions}) {
    for (const LibraryEntry& entry : table()) {
      for (std::string_view name : split(entry.names, ' ')) functions_.emplace(name, entry.run);
    }
  }
}

LibraryFunction Library::find_function(std::string_view name) const {
  if (const auto found = functions_.find(name); found != functions_.end()) return {found->second};
  // The headers call many functions by other names: __isoc99_sscanf, __fgets_unlocked_chk, fopen64.
  const bool is_fortified = remove_suffix(name, "_chk") && remove_prefix(name, "__");
  if (!remove_prefix(name, "__isoc99_")) remove_prefix(name, "__isoc23_");
  if (!remove_suffix(name, "_unlocked")) remove_suffix(name, "64");
  const auto found = functions_.find(name);
  if (found == functions_.end()) return {};
  for (const Fortified& each : fortified) {
    if (is_fortified && is_listed(each.names, name)) return {found->second, each.first_ignored, each.ignored_count};
  }
  return {found->second};
}

std::optional<Pointer> Library::find_object(std::string_view name) {
  if (name == "stdin") return streams.variable(Streams::input);
  if (name == "stdout") return streams.variable(Streams::output);
  if (name == "stderr") return streams.variable(Streams::errors);
  if (name == "errno") return errno_address();
  if (name == "_ctype_" || name == "_ctype_b")
    return newlib_character_table(*this, memory_) + (name == "_ctype_" ? 127 : 0);
  if (name != "_impure_ptr" && name != "_global_impure_ptr") return std::nullopt;
  const Pointer variable = static_object("_impure_ptr", sizeof(uint64_t)).address;
  memory_.store_pointer(variable, streams.variables());
  return variable;
}

Library::Static Library::static_object(const std::string& key, uint64_t size) {
  const auto [entry, is_new] = statics_.try_emplace(key);
  if (is_new) entry->second = memory_.add_static(size, 1, {"", {}, "an object of the library"});
  return {entry->second, is_new};
}

Pointer Library::make_string(std::string_view text) {
  const Pointer string = memory_.add_static(text.size() + 1, 1, {"", {}, "a string of the library"});
  memory_.write_bytes(string, text);
  return string;
}

Pointer Library::constant_string(const std::string& text) {
  const auto [entry, is_new] = statics_.try_emplace(concat('"', text));
  if (is_new) entry->second = make_string(text);
  return entry->second;
}

void Library::set_errno(int number) {
  const auto found = std::ranges::find(error_numbers, number, &ErrorNumbers::host);
  if (found != std::end(error_numbers)) number = found->target[static_cast<size_t>(options.numbering)];
  memory_.store_integer(errno_address(), sizeof(int32_t), number);
}

int Library::host_error(int target_number) const {
  for (const auto& [host, target] : error_numbers) {
    if (target[static_cast<size_t>(options.numbering)] == target_number) return host;
  }
  return target_number;
}

int Library::current_error() {
  return host_error(static_cast<int>(memory_.load_integer(errno_address(), sizeof(int32_t)).bits));
}

}  // namespace prism::interpreter
