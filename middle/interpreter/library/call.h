// One call of a library function, and the tables in which each file of the library lists its functions.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "middle/interpreter/arguments.h"
#include "middle/interpreter/library/library.h"

namespace prism::interpreter {

/// What the function gives is cut to the type that the caller expects. Arguments are numbered from 0, and one that is
/// read must be there and be defined.
struct Call {
  Library& library;
  Machine& machine;
  Memory& memory;
  const TargetFacts& target;
  std::string_view name;
  std::span<const Argument> arguments;
  std::optional<Pointer> result_address;  ///< Where the caller expects an aggregate.

  const Argument& argument(size_t index) const;
  Value checked(const Value& value) const;
  Pointer pointer(size_t index) const;
  uint64_t size(size_t index) const { return pointer(index).bits; }
  int integer(size_t index) const { return static_cast<int>(argument(index).value.bits); }
  /// A signed integer of whichever width was passed.
  int64_t number(size_t index) const;
  ByteReader reader(size_t index) const { return memory.reader(pointer(index)); }
  std::string_view string(size_t index) const { return reader(index).string(); }
  /// The arguments from `first` on.
  ArgumentCursor unnamed(size_t first) const;
  /// Those that a `va_list` stands for.
  ArgumentCursor list(size_t index) const { return ArgumentCursor::from_passed_list(memory, target, argument(index)); }

  unsigned word_size() const { return target.pointer_size; }
  int64_t load_signed(Pointer address, unsigned size) const;
  void store_string(Pointer address, std::string_view text) const;
  /// Null, with errno set, if there is no room.
  Pointer allocate(uint64_t size, uint64_t alignment = 1) const;
  Pointer allocate_string(std::string_view text) const;
  /// Gives a struct or a complex number, of two members with `size` bytes each.
  Value pair(const Value& first, const Value& second, unsigned size) const;
  /// Sets errno to the target's number for the host's `error`.
  Value failure(int error, const Value& result = -1) const;
};

struct LibraryEntry {
  std::string_view names;  ///< With a space between two.
  Value (*run)(Call&);
};

std::span<const LibraryEntry> character_functions();
std::span<const LibraryEntry> conversion_functions();
std::span<const LibraryEntry> file_functions();
std::span<const LibraryEntry> heap_functions();
std::span<const LibraryEntry> math_functions();
std::span<const LibraryEntry> print_functions();
std::span<const LibraryEntry> process_functions();
std::span<const LibraryEntry> scan_functions();
std::span<const LibraryEntry> signal_functions();
std::span<const LibraryEntry> string_functions();
std::span<const LibraryEntry> time_functions();
std::span<const LibraryEntry> utility_functions();

/// The table that newlib's <ctype.h> reads, at the entry for -128.
Pointer newlib_character_table(Library& library, Memory& memory);

}  // namespace prism::interpreter
