// <ctype.h> with the tables that its macros read, wide characters, and the one locale, "C".
#include <array>
#include <cctype>
#include <cerrno>

#include "middle/interpreter/library/call.h"
#include "support/words.h"

namespace prism::interpreter {
namespace {

/// A table has an entry for each `signed char`, each `unsigned char` and EOF.
constexpr int first_character = -128, table_size = 384;

bool is_ascii(int64_t character) { return fits_unsigned(character, 7); }

/// In the order of glibc's bits.
enum Class : uint8_t { Upper, Lower, Alpha, Digit, HexDigit, Space, Print, Graph, Blank, Control, Punct, AlphaNumeric };

/// A bit for each Class.
unsigned classes_of(int character) {
  if (!is_ascii(character)) return 0;
  const std::array answers = {std::isupper(character), std::islower(character),  std::isalpha(character),
                              std::isdigit(character), std::isxdigit(character), std::isspace(character),
                              std::isprint(character), std::isgraph(character),  std::isblank(character),
                              std::iscntrl(character), std::ispunct(character),  std::isalnum(character)};
  unsigned classes = 0;
  for (size_t index = 0; index < answers.size(); ++index) classes |= (answers[index] != 0) << index;
  return classes;
}

/// glibc's entries are big-endian on every target.
int glibc_classes(int character, const TargetFacts& target) {
  const auto classes = static_cast<uint16_t>(classes_of(character));
  return target.is_big_endian() ? classes : __builtin_bswap16(classes);
}

template <Class Wanted>
Value is_of_class(Call& call) {
  if ((classes_of(call.integer(0)) >> Wanted & 1) == 0) return 0;
  const bool gives_bit = call.library.options.library == LibraryKind::Glibc && !call.name.starts_with("isw");
  return !gives_bit ? 1 : 1 << (call.target.is_big_endian() ? Wanted : Wanted ^ 8);
}

int to_lower(int character, const TargetFacts&) { return is_ascii(character) ? std::tolower(character) : character; }
int to_upper(int character, const TargetFacts&) { return is_ascii(character) ? std::toupper(character) : character; }

/// Gives the address of a pointer to the entry for 0, which lies after the table.
template <int (*Entry)(int, const TargetFacts&), unsigned Size>
Value glibc_table(Call& call) {
  const auto [table, is_new] = call.library.static_object(std::string(call.name), table_size * Size + call.word_size());
  const Pointer variable = table + table_size * Size;
  if (!is_new) return variable;
  for (int index = 0; index < table_size; ++index) {
    const int character = first_character + index;
    call.memory.store_integer(table + index * Size, Size,
                              Entry(character < EOF ? character + 256 : character, call.target));
  }
  call.memory.store_pointer(variable, table + -first_character * Size);
  call.memory.make_read_only(table);
  return variable;
}

// Wide strings.

uint64_t wide_length(Call& call, Pointer string) {
  const unsigned unit = call.target.wide_char_size();
  uint64_t length = 0;
  while (call.load_signed(string + length * unit, unit) != 0) ++length;
  return length;
}

Value copy_wide(Call& call, uint64_t kept, uint64_t count) {
  const unsigned unit = call.target.wide_char_size();
  call.memory.copy(call.pointer(0) + kept * unit, call.pointer(1), count * unit);
  return call.pointer(0);
}

Value compare_wide(Call& call, uint64_t limit, bool ends_at_null) {
  const unsigned unit = call.target.wide_char_size();
  for (uint64_t index = 0; index < limit; ++index) {
    const int64_t left = call.load_signed(call.pointer(0) + index * unit, unit);
    const int64_t right = call.load_signed(call.pointer(1) + index * unit, unit);
    if (left != right) return left < right ? -1 : 1;
    if (left == 0 && ends_at_null) break;
  }
  return 0;
}

Value find_wide(Call& call) {
  const unsigned unit = call.target.wide_char_size();
  for (Pointer place = call.pointer(0);; place = place + unit) {
    const int64_t character = call.load_signed(place, unit);
    if (character == sign_extend(call.integer(1), 8 * unit)) return place;
    if (character == 0) return {};
  }
}

Value fill_wide(Call& call) {
  const unsigned unit = call.target.wide_char_size();
  for (uint64_t index = 0; index < call.size(2); ++index)
    call.memory.store_integer(call.pointer(0) + index * unit, unit, call.integer(1));
  return call.pointer(0);
}

/// `mbstowcs` and `wcstombs`.
Value convert_string(Call& call, unsigned from_unit, unsigned to_unit) {
  const bool only_counts = call.pointer(0).bits == 0;
  uint64_t count = 0;
  for (; only_counts || count < call.size(2); ++count) {
    const int64_t character = call.load_signed(call.pointer(1) + count * from_unit, from_unit);
    if (!is_ascii(character)) return call.failure(EILSEQ);
    if (!only_counts) call.memory.store_integer(call.pointer(0) + count * to_unit, to_unit, character);
    if (character == 0) break;
  }
  return count;
}

/// `first` is the argument that has the bytes. The one before it, if any, is where the wide character goes.
Value widen_character(Call& call, size_t first) {
  if (call.pointer(first).bits == 0) return 0;
  const int character = call.size(first + 1) != 0 ? call.reader(first)[0] : EOF;
  if (!is_ascii(character)) return call.failure(EILSEQ);
  if (first != 0 && call.pointer(0).bits != 0)
    call.memory.store_integer(call.pointer(0), call.target.wide_char_size(), character);
  return character != 0;
}

Value narrow_character(Call& call) {
  if (call.pointer(0).bits == 0) return 0;
  if (!is_ascii(call.integer(1))) return call.failure(EILSEQ);
  call.memory.store_integer(call.pointer(0), 1, call.integer(1));
  return 1;
}

// The locale.

Value set_locale(Call& call) {
  const std::string_view name = call.pointer(1).bits != 0 ? call.string(1) : "";
  return name.empty() || is_listed("C POSIX", name) ? call.library.constant_string("C") : Pointer();
}

/// A `struct lconv` has ten strings, of which only the decimal point says anything, and then numbers.
Value locale_conventions(Call& call) {
  constexpr unsigned string_count = 10, number_count = 16;
  const unsigned word = call.word_size();
  const Pointer conventions = call.library.static_object("localeconv", string_count * word + number_count).address;
  for (unsigned index = 0; index < string_count; ++index) {
    call.memory.store_pointer(conventions + index * word, call.library.constant_string(index == 0 ? "." : ""));
  }
  call.memory.fill(conventions + string_count * word, call.target.char_is_signed ? INT8_MAX : UINT8_MAX, number_count);
  return conventions;
}

constexpr LibraryEntry entries[] = {
    {"isupper iswupper", is_of_class<Upper>},
    {"islower iswlower", is_of_class<Lower>},
    {"isalpha iswalpha", is_of_class<Alpha>},
    {"isdigit iswdigit", is_of_class<Digit>},
    {"isxdigit iswxdigit", is_of_class<HexDigit>},
    {"isspace iswspace", is_of_class<Space>},
    {"isprint iswprint", is_of_class<Print>},
    {"isgraph iswgraph", is_of_class<Graph>},
    {"isblank iswblank", is_of_class<Blank>},
    {"iscntrl iswcntrl", is_of_class<Control>},
    {"ispunct iswpunct", is_of_class<Punct>},
    {"isalnum iswalnum", is_of_class<AlphaNumeric>},
    {"isascii", [](Call& call) -> Value { return is_ascii(call.integer(0)); }},
    {"toascii", [](Call& call) -> Value { return call.integer(0) & INT8_MAX; }},
    {"tolower towlower", [](Call& call) -> Value { return to_lower(call.integer(0), call.target); }},
    {"toupper towupper", [](Call& call) -> Value { return to_upper(call.integer(0), call.target); }},
    {"__ctype_b_loc", glibc_table<glibc_classes, 2>},
    {"__ctype_tolower_loc", glibc_table<to_lower, 4>},
    {"__ctype_toupper_loc", glibc_table<to_upper, 4>},
    {"__locale_ctype_ptr", [](Call& call) -> Value { return *call.library.find_object("_ctype_"); }},

    {"wcslen", [](Call& call) -> Value { return wide_length(call, call.pointer(0)); }},
    {"wcscpy", [](Call& call) { return copy_wide(call, 0, wide_length(call, call.pointer(1)) + 1); }},
    {"wcscat",
     [](Call& call) {
       return copy_wide(call, wide_length(call, call.pointer(0)), wide_length(call, call.pointer(1)) + 1);
     }},
    {"wmemcpy wmemmove", [](Call& call) { return copy_wide(call, 0, call.size(2)); }},
    {"wmemset", fill_wide},
    {"wcscmp wcscoll", [](Call& call) { return compare_wide(call, UINT64_MAX, true); }},
    {"wcsncmp", [](Call& call) { return compare_wide(call, call.size(2), true); }},
    {"wmemcmp", [](Call& call) { return compare_wide(call, call.size(2), false); }},
    {"wcschr", find_wide},
    {"mbstowcs", [](Call& call) { return convert_string(call, 1, call.target.wide_char_size()); }},
    {"wcstombs", [](Call& call) { return convert_string(call, call.target.wide_char_size(), 1); }},
    {"mblen", [](Call& call) { return widen_character(call, 0); }},
    {"mbtowc", [](Call& call) { return widen_character(call, 1); }},
    {"wctomb", narrow_character},
    {"btowc wctob", [](Call& call) -> Value { return is_ascii(call.integer(0)) ? call.integer(0) : EOF; }},
    {"__ctype_get_mb_cur_max __locale_mb_cur_max", [](Call&) -> Value { return 1; }},

    {"setlocale", set_locale},
    {"localeconv", locale_conventions},
};

}  // namespace

Pointer newlib_character_table(Library& library, Memory& memory) {
  const auto [table, is_new] = library.static_object("_ctype_", table_size);
  for (int character = 0; is_new && is_ascii(character); ++character) {
    const auto has = [&](Class wanted) { return classes_of(character) >> wanted & 1; };
    const unsigned entry = has(Upper) | has(Lower) << 1 | has(Digit) << 2 | has(Space) << 3 | has(Punct) << 4 |
                           has(Control) << 5 | (has(HexDigit) & has(Alpha)) << 6 | (character == ' ') << 7;
    memory.store_integer(table + (character - first_character), 1, entry);
  }
  return table;
}

std::span<const LibraryEntry> character_functions() { return entries; }

}  // namespace prism::interpreter
