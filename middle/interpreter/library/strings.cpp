// <string.h> and <strings.h>. Each function reads only as far as it must, so a fault is one that the call really has.
#include <cctype>
#include <cerrno>
#include <cstring>

#include "middle/interpreter/library/call.h"

namespace prism::interpreter {
namespace {

constexpr uint64_t unlimited = UINT64_MAX;
constexpr size_t nowhere = std::string_view::npos;

Value place_in(Call& call, size_t offset) { return offset == nowhere ? Pointer() : call.pointer(0) + offset; }

// Copying. Each gives the length of the string that it leaves.

uint64_t copy_string(Call& call) {
  const uint64_t length = call.string(1).size();
  call.memory.copy(call.pointer(0), call.pointer(1), length + 1);
  return length;
}

uint64_t copy_padded(Call& call) {
  const uint64_t size = call.size(2), length = call.reader(1).string(size).size();
  call.memory.copy(call.pointer(0), call.pointer(1), length);
  call.memory.fill(call.pointer(0) + length, 0, size - length);
  return length;
}

Value concatenate(Call& call, uint64_t limit) {
  call.store_string(call.pointer(0) + call.string(0).size(), call.reader(1).string(limit));
  return call.pointer(0);
}

/// Puts as much of the second argument after `kept` characters as the size allows, and gives the length it tried for.
Value copy_within(Call& call, uint64_t kept) {
  const std::string_view from = call.string(1);
  if (kept < call.size(2)) call.store_string(call.pointer(0) + kept, from.substr(0, call.size(2) - kept - 1));
  return kept + from.size();
}

Value move_bytes(Call& call) {
  call.memory.copy(call.pointer(0), call.pointer(1), call.size(2));
  return call.pointer(0);
}

// Comparing.

enum class Ending : uint8_t { AtLimit, AtNull };

Value compare(Call& call, uint64_t limit, Ending ending, bool ignores_case = false) {
  if (limit == 0) return 0;
  const ByteReader left = call.reader(0), right = call.reader(1);
  for (uint64_t index = 0; index < limit; ++index) {
    const int first = left[index], second = right[index];
    const int difference = ignores_case ? std::tolower(first) - std::tolower(second) : first - second;
    if (difference != 0 || (first == 0 && ending == Ending::AtNull)) return difference;
  }
  return 0;
}

/// It may read all the bytes, even after a difference.
Value compare_bytes(Call& call) {
  for (const size_t index : {0, 1}) call.memory.read_bytes(call.pointer(index), call.size(2));
  return compare(call, call.size(2), Ending::AtLimit);
}

// Searching.

size_t find_byte(const ByteReader& bytes, int wanted, uint64_t limit) {
  for (uint64_t index = 0; index < limit; ++index) {
    if (bytes[index] == static_cast<uint8_t>(wanted)) return index;
  }
  return nowhere;
}

/// How many characters at the start are among `set`, or else are not.
size_t span_of(const ByteReader& string, std::string_view set, bool is_among) {
  size_t length = 0;
  while (string[length] != 0 && (set.find(static_cast<char>(string[length])) != nowhere) == is_among) ++length;
  return length;
}

size_t find_character_or_end(Call& call) {
  return span_of(call.reader(0), concat(static_cast<char>(call.integer(1))), false);
}

Value find_character(Call& call) {
  const size_t place = find_character_or_end(call);
  return place_in(call, call.reader(0)[place] == static_cast<uint8_t>(call.integer(1)) ? place : nowhere);
}

Value find_last_character(Call& call) {
  const std::string_view string = call.string(0);
  const auto wanted = static_cast<char>(call.integer(1));
  return place_in(call, wanted == 0 ? string.size() : string.rfind(wanted));
}

Value find_string(Call& call, bool ignores_case) {
  const ByteReader string = call.reader(0);
  const std::string_view wanted = call.string(1);
  const auto folded = [&](uint8_t character) { return ignores_case ? std::tolower(character) : character; };
  for (size_t start = 0;; ++start) {
    size_t length = 0;
    while (length < wanted.size() && folded(string[start + length]) == folded(wanted[length])) ++length;
    if (length == wanted.size()) return place_in(call, start);
    if (string[start + length] == 0) return {};
  }
}

/// Ends the token at `start` at the first of the second argument's characters. Gives what follows, if anything does.
Pointer end_token(Call& call, Pointer start) {
  const ByteReader token = call.memory.reader(start);
  const size_t length = span_of(token, call.string(1), false);
  if (token[length] == 0) return {};
  call.memory.store_integer(start + length, 1, 0);
  return start + length + 1;
}

Pointer next_token(Call& call, Pointer& rest) {
  if (call.pointer(0).bits != 0) rest = call.pointer(0);
  if (call.checked(rest).bits == 0) return {};
  const Pointer start = rest + span_of(call.memory.reader(rest), call.string(1), true);
  rest = start;
  if (call.memory.reader(start)[0] == 0) return {};
  const Pointer after = end_token(call, start);
  rest = after.bits != 0 ? after : start + call.memory.reader(start).string().size();
  return start;
}

Value next_token_reentrantly(Call& call) {
  Pointer rest = call.memory.load_pointer(call.pointer(2));
  const Pointer token = next_token(call, rest);
  call.memory.store_pointer(call.pointer(2), rest);
  return token;
}

Value separate(Call& call) {
  const Pointer start = call.checked(call.memory.load_pointer(call.pointer(0))).cell();
  if (start.bits != 0) call.memory.store_pointer(call.pointer(0), end_token(call, start));
  return start;
}

Value copy_up_to(Call& call) {
  const size_t found = find_byte(call.reader(1), call.integer(2), call.size(3));
  call.memory.copy(call.pointer(0), call.pointer(1), found == nowhere ? call.size(3) : found + 1);
  return place_in(call, found == nowhere ? nowhere : found + 1);
}

std::string error_text(Call& call) { return std::strerror(call.library.host_error(call.integer(0))); }

Value copy_error_text(Call& call) {
  const std::string text = error_text(call);
  if (call.size(2) != 0) call.store_string(call.pointer(1), std::string_view(text).substr(0, call.size(2) - 1));
  return text.size() < call.size(2) ? 0 : ERANGE;
}

constexpr LibraryEntry entries[] = {
    {"memcpy memmove", move_bytes},
    {"mempcpy __mempcpy", [](Call& call) -> Value { return move_bytes(call).cell() + call.size(2); }},
    {"bcopy",
     [](Call& call) -> Value {
       call.memory.copy(call.pointer(1), call.pointer(0), call.size(2));
       return {};
     }},
    {"memccpy", copy_up_to},
    {"memset",
     [](Call& call) -> Value {
       call.memory.fill(call.pointer(0), call.integer(1), call.size(2));
       return call.pointer(0);
     }},
    {"bzero explicit_bzero",
     [](Call& call) -> Value {
       call.memory.fill(call.pointer(0), 0, call.size(1));
       return {};
     }},
    {"strcpy",
     [](Call& call) -> Value {
       copy_string(call);
       return call.pointer(0);
     }},
    {"stpcpy __stpcpy", [](Call& call) { return place_in(call, copy_string(call)); }},
    {"strncpy",
     [](Call& call) -> Value {
       copy_padded(call);
       return call.pointer(0);
     }},
    {"stpncpy", [](Call& call) { return place_in(call, copy_padded(call)); }},
    {"strcat", [](Call& call) { return concatenate(call, unlimited); }},
    {"strncat", [](Call& call) { return concatenate(call, call.size(2)); }},
    {"strlcpy strxfrm", [](Call& call) { return copy_within(call, 0); }},
    {"strlcat", [](Call& call) { return copy_within(call, call.reader(0).string(call.size(2)).size()); }},
    {"strdup __strdup", [](Call& call) -> Value { return call.allocate_string(call.string(0)); }},
    {"strndup", [](Call& call) -> Value { return call.allocate_string(call.reader(0).string(call.size(1))); }},

    {"strlen", [](Call& call) -> Value { return call.string(0).size(); }},
    {"strnlen", [](Call& call) -> Value { return call.reader(0).string(call.size(1)).size(); }},
    {"memcmp bcmp", compare_bytes},
    {"strcmp strcoll", [](Call& call) { return compare(call, unlimited, Ending::AtNull); }},
    {"strncmp", [](Call& call) { return compare(call, call.size(2), Ending::AtNull); }},
    {"strcasecmp", [](Call& call) { return compare(call, unlimited, Ending::AtNull, true); }},
    {"strncasecmp", [](Call& call) { return compare(call, call.size(2), Ending::AtNull, true); }},

    {"memchr", [](Call& call) { return place_in(call, find_byte(call.reader(0), call.integer(1), call.size(2))); }},
    {"rawmemchr", [](Call& call) { return place_in(call, find_byte(call.reader(0), call.integer(1), unlimited)); }},
    {"memrchr",
     [](Call& call) {
       return place_in(call,
                       call.memory.read_bytes(call.pointer(0), call.size(2)).rfind(static_cast<char>(call.integer(1))));
     }},
    {"memmem",
     [](Call& call) {
       const std::string_view wanted = call.memory.read_bytes(call.pointer(2), call.size(3));
       return place_in(call, call.memory.read_bytes(call.pointer(0), call.size(1)).find(wanted));
     }},
    {"strchr index", find_character},
    {"strchrnul", [](Call& call) { return place_in(call, find_character_or_end(call)); }},
    {"strrchr rindex", find_last_character},
    {"strspn", [](Call& call) -> Value { return span_of(call.reader(0), call.string(1), true); }},
    {"strcspn", [](Call& call) -> Value { return span_of(call.reader(0), call.string(1), false); }},
    {"strpbrk",
     [](Call& call) {
       const size_t length = span_of(call.reader(0), call.string(1), false);
       return place_in(call, call.reader(0)[length] != 0 ? length : nowhere);
     }},
    {"strstr", [](Call& call) { return find_string(call, false); }},
    {"strcasestr", [](Call& call) { return find_string(call, true); }},
    {"strtok", [](Call& call) -> Value { return next_token(call, call.library.next_token); }},
    {"strtok_r", next_token_reentrantly},
    {"strsep", separate},

    {"strerror", [](Call& call) -> Value { return call.library.constant_string(error_text(call)); }},
    {"__xpg_strerror_r", copy_error_text},
};

}  // namespace

std::span<const LibraryEntry> string_functions() { return entries; }

}  // namespace prism::interpreter
