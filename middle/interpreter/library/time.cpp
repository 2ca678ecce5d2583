// <time.h>, with the host's clocks and time zone.
#include <array>
#include <cerrno>
#include <ctime>

#include "middle/interpreter/library/call.h"

namespace prism::interpreter {
namespace {

/// Every `struct tm` begins with these. The libraries of Linux add the zone's offset and name.
constexpr std::array fields = {&std::tm::tm_sec,  &std::tm::tm_min,  &std::tm::tm_hour,
                               &std::tm::tm_mday, &std::tm::tm_mon,  &std::tm::tm_year,
                               &std::tm::tm_wday, &std::tm::tm_yday, &std::tm::tm_isdst};
constexpr unsigned field_size = 4, largest_size = 56;
constexpr int64_t nanoseconds_per_second = 1'000'000'000;

/// glibc's `time_t` is a long, unless the function's name says otherwise.
unsigned time_size(const Call& call) {
  const bool is_long =
      call.library.options.library == LibraryKind::Glibc && call.name.find("64") == std::string_view::npos;
  return is_long ? call.word_size() : sizeof(int64_t);
}

/// A program sets only the fields that it needs, so the others may be undefined.
std::tm load_date(Call& call, Pointer address) {
  std::tm date{};
  for (size_t index = 0; index < fields.size(); ++index) {
    date.*fields[index] = static_cast<int>(call.memory.load_integer(address + index * field_size, field_size).bits);
  }
  return date;
}

void store_date(Call& call, Pointer address, const std::tm& date) {
  for (size_t index = 0; index < fields.size(); ++index) {
    call.memory.store_integer(address + index * field_size, field_size, date.*fields[index]);
  }
  if (call.target.is_bare_metal) return;
  const Pointer zone = address + align_up(fields.size() * field_size, call.word_size());
  call.memory.store_integer(zone, call.word_size(), date.tm_gmtoff);
  call.memory.store_pointer(zone + call.word_size(), call.library.constant_string(date.tm_zone ? date.tm_zone : ""));
}

std::optional<std::tm> date_of(Call& call, bool is_local) {
  const std::time_t time = call.load_signed(call.pointer(0), time_size(call));
  std::tm date{};
  return (is_local ? localtime_r(&time, &date) : gmtime_r(&time, &date)) ? std::optional(date) : std::nullopt;
}

/// A reentrant function has its result's place as its second argument.
Pointer result_place(Call& call, const std::string& key) {
  return call.name.find("_r") != std::string_view::npos ? call.pointer(1)
                                                        : call.library.static_object(key, largest_size).address;
}

Value break_down(Call& call, bool is_local) {
  const std::optional<std::tm> date = date_of(call, is_local);
  if (!date) return call.failure(EOVERFLOW, {});
  const Pointer place = result_place(call, "tm");
  store_date(call, place, *date);
  return place;
}

Value make_time(Call& call, bool is_local) {
  std::tm date = load_date(call, call.pointer(0));
  const std::time_t time = is_local ? std::mktime(&date) : timegm(&date);
  if (!fits_signed(time, 8 * time_size(call))) return call.failure(EOVERFLOW);
  store_date(call, call.pointer(0), date);
  return time;
}

Value spell(Call& call, const std::optional<std::tm>& date) {
  std::array<char, largest_size> text{};
  if (!date || !asctime_r(&*date, text.data())) return call.failure(EOVERFLOW, {});
  const Pointer place = result_place(call, "asctime");
  call.store_string(place, text.data());
  return place;
}

Value format_date(Call& call) {
  constexpr uint64_t longest_text = 1 << 20;
  const std::tm date = load_date(call, call.pointer(3));
  std::string text(std::min(call.size(1), longest_text), '\0');
  const size_t length = std::strftime(text.data(), text.size(), std::string(call.string(2)).c_str(), &date);
  if (!text.empty()) call.store_string(call.pointer(0), {text.data(), length});
  return length;
}

std::timespec now(clockid_t clock) {
  std::timespec time{};
  clock_gettime(clock, &time);
  return time;
}

/// A `struct timespec`, or with another unit a `struct timeval`.
Value store_time(Call& call, Pointer address, const std::timespec& time, int64_t nanoseconds_per_unit, int result = 0) {
  const unsigned size = time_size(call);
  call.memory.store_integer(address, size, time.tv_sec);
  call.memory.store_integer(address + size, call.target.is_bare_metal ? call.word_size() : size,
                            time.tv_nsec / nanoseconds_per_unit);
  return result;
}

Value current_time(Call& call) {
  const std::time_t time = std::time(nullptr);
  if (call.pointer(0).bits != 0) call.memory.store_integer(call.pointer(0), time_size(call), time);
  return time;
}

Value processor_time(Call& call) {
  const int64_t ticks_per_second = call.target.is_bare_metal ? 100 : 1'000'000;
  const std::timespec time = now(CLOCK_PROCESS_CPUTIME_ID);
  return (time.tv_sec * nanoseconds_per_second + time.tv_nsec) / (nanoseconds_per_second / ticks_per_second);
}

constexpr LibraryEntry entries[] = {
    {"time __time64", current_time},
    {"clock", processor_time},
    {"clock_gettime __clock_gettime64",
     [](Call& call) { return store_time(call, call.pointer(1), now(call.integer(0)), 1); }},
    {"timespec_get __timespec_get64",
     [](Call& call) { return store_time(call, call.pointer(0), now(CLOCK_REALTIME), 1, call.integer(1)); }},
    {"gettimeofday __gettimeofday64",
     [](Call& call) { return store_time(call, call.pointer(0), now(CLOCK_REALTIME), 1000); }},
    {"difftime __difftime64",
     [](Call& call) -> Value { return std::bit_cast<uint64_t>(std::difftime(call.number(0), call.number(1))); }},
    {"gmtime gmtime_r __gmtime64 __gmtime64_r", [](Call& call) { return break_down(call, false); }},
    {"localtime localtime_r __localtime64 __localtime64_r", [](Call& call) { return break_down(call, true); }},
    {"timegm __timegm64", [](Call& call) { return make_time(call, false); }},
    {"mktime __mktime64", [](Call& call) { return make_time(call, true); }},
    {"asctime asctime_r", [](Call& call) { return spell(call, load_date(call, call.pointer(0))); }},
    {"ctime ctime_r __ctime64 __ctime64_r", [](Call& call) { return spell(call, date_of(call, true)); }},
    {"strftime", format_date},
};

}  // namespace

std::span<const LibraryEntry> time_functions() { return entries; }

}  // namespace prism::interpreter
