// The `scanf` family. A conversion takes the longest run of characters that could begin its kind of text, looking only
// one ahead, and then converts that.
#include <bitset>
#include <cctype>
#include <utility>

#include "middle/interpreter/library/call.h"
#include "middle/interpreter/library/conversions.h"
#include "middle/interpreter/library/formats.h"
#include "middle/interpreter/library/reals.h"

namespace prism::interpreter {
namespace {

class Scanner {
 public:
  /// Reads `stream` if there is one, and else `string`.
  Scanner(Call& call, std::FILE* stream, ByteReader string, ArgumentCursor arguments)
      : call_(call), stream_(stream), string_(string), arguments_(arguments) {}

  /// Gives what `scanf` does.
  int scan(std::string_view format);

 private:
  int peek();
  void advance();
  void skip_spaces();
  /// Adds the next character to the field, if it fits and the field has room.
  template <class Test>
  bool take_if(Test fits);
  bool take(std::string_view characters) {
    return take_if([&](int next) { return is_among(next, characters); });
  }
  bool take_digits(unsigned base);
  bool take_word(std::string_view word);

  Pointer destination() { return call_.checked(arguments_.take(ir::Type::Ptr)).cell(); }
  std::bitset<256> take_set();
  bool scan_integer(char letter, Length length);
  bool scan_real(Length length);
  bool scan_characters(char letter, Length length, bool allocates);
  bool scan_conversion();

  Call& call_;
  std::FILE* stream_;
  ByteReader string_;
  ArgumentCursor arguments_;
  std::string_view format_;
  uint64_t read_count_ = 0;
  int assigned_count_ = 0;
  bool has_met_end_ = false;

  // Of the current conversion.
  std::string field_;
  uint64_t width_ = 0;
  bool assigns_ = false;
};

int Scanner::peek() {
  if (stream_) return std::ungetc(std::getc(stream_), stream_);
  return string_[read_count_] != 0 ? string_[read_count_] : EOF;
}

void Scanner::advance() {
  if (stream_) std::getc(stream_);
  ++read_count_;
}

void Scanner::skip_spaces() {
  while (std::isspace(peek())) advance();
}

template <class Test>
bool Scanner::take_if(Test fits) {
  const int next = field_.size() < width_ ? peek() : EOF;
  if (next == EOF || !fits(next)) return false;
  field_ += static_cast<char>(next);
  advance();
  return true;
}

bool Scanner::take_digits(unsigned base) {
  const size_t start = field_.size();
  while (take_if([&](int next) { return digit_value(next) < base; })) continue;
  return field_.size() > start;
}

bool Scanner::take_word(std::string_view word) {
  return std::ranges::all_of(
      word, [&](char letter) { return take_if([&](int next) { return std::tolower(next) == letter; }); });
}

bool Scanner::scan_integer(char letter, Length length) {
  unsigned base = letter == 'i' ? 0 : letter == 'o' ? 8 : is_among(letter, "xXp") ? 16 : 10;
  take("+-");
  if ((base == 0 || base == 16) && take("0")) base = take("xX") ? 16 : base == 0 ? 8 : base;
  if (base == 0) base = 10;
  take_digits(base);
  // The number is read as a long or a long long, and then cut.
  const unsigned size = letter == 'p' ? call_.word_size() : length.size;
  const ParsedInteger parsed = parse_integer(field_, base, std::max(size, call_.word_size()), is_among(letter, "di"));
  if (parsed.length != 0 && assigns_) call_.memory.store_integer(destination(), size, parsed.bits);
  return parsed.length != 0;
}

bool Scanner::scan_real(Length length) {
  take("+-");
  if (take("iI")) {
    if (take_word("nf")) take_word("inity");
  } else if (take("nN")) {
    take_word("an");
  } else {
    const bool has_zero = take("0"), is_hexadecimal = has_zero && take("xX");
    const unsigned base = is_hexadecimal ? 16 : 10;
    bool has_digits = take_digits(base) || has_zero;
    if (take(".")) has_digits |= take_digits(base);
    if (has_digits && take(is_hexadecimal ? "pP" : "eE")) {
      take("+-");
      take_digits(10);
    }
  }
  const FloatFormat format = length.is_long_double ? call_.target.long_double_format
                             : length.is_long      ? FloatFormat::Double
                                                   : FloatFormat::Single;
  size_t used = 0;
  const ExactFloat number = parse_real(format, field_, used);
  if (used != 0 && assigns_) call_.memory.store(destination(), ir::float_type(format), number.bits);
  return used != 0;
}

/// Takes `^a-z]` and its like off the format.
std::bitset<256> Scanner::take_set() {
  const bool is_inverted = format_.starts_with('^');
  const size_t end = format_.find(']', is_inverted + 1);
  if (end == std::string_view::npos) fail("a format has a '[' without a ']'");
  const std::string_view members = format_.substr(is_inverted, end - is_inverted);
  format_.remove_prefix(end + 1);
  std::bitset<256> set;
  for (size_t index = 0; index < members.size(); ++index) {
    const auto at = [&](size_t place) { return static_cast<uint8_t>(members[place]); };
    const bool is_range = at(index) == '-' && index > 0 && index + 1 < members.size() && at(index - 1) <= at(index + 1);
    for (unsigned member = at(index - is_range); member <= at(index + is_range); ++member) set[member] = true;
  }
  return is_inverted ? ~set : set;
}

bool Scanner::scan_characters(char letter, Length length, bool allocates) {
  const std::bitset<256> set = letter == '[' ? take_set() : std::bitset<256>().set();
  while (take_if([&](int next) { return letter == 's' ? !std::isspace(next) : set[next]; })) continue;
  if (field_.empty() || !assigns_) return !field_.empty();
  if (letter != 'c') field_ += '\0';
  const unsigned unit = length.is_long ? call_.target.wide_char_size() : 1;
  Pointer place = destination();
  if (allocates) {
    const Pointer block = call_.allocate(field_.size() * unit);
    if (block.bits == 0) return false;
    call_.memory.store_pointer(std::exchange(place, block), block);
  }
  if (unit == 1) call_.memory.write_bytes(place, field_);
  for (size_t index = 0; unit != 1 && index < field_.size(); ++index) {
    call_.memory.store_integer(place + index * unit, unit, static_cast<uint8_t>(field_[index]));
  }
  return true;
}

/// After the `%`. Returns whether the input matched.
bool Scanner::scan_conversion() {
  const auto take_flag = [&](char flag) {
    const bool is_there = format_.starts_with(flag);
    format_.remove_prefix(is_there);
    return is_there;
  };
  assigns_ = !take_flag('*');
  const int64_t width = take_number(format_);
  const bool allocates = take_flag('m');
  const Length length = take_length(format_, call_.target);
  if (format_.empty()) fail("a format ends within a conversion");
  const char letter = format_.front();
  format_.remove_prefix(1);
  if (!is_among(letter, "%ndiouxXpaAeEfFgGcs[")) fail("a format has the unknown conversion '%", letter, "'");
  if (letter == 'n') {
    if (assigns_) call_.memory.store_integer(destination(), length.size, read_count_);
    return true;
  }
  if (!is_among(letter, "c[")) skip_spaces();
  has_met_end_ = peek() == EOF;
  field_.clear();
  width_ = width > 0 ? width : letter == 'c' ? 1 : UINT64_MAX;
  if (letter == '%') return take("%");
  const bool matches = is_among(letter, "cs[")       ? scan_characters(letter, length, allocates)
                       : is_among(letter, "diouxXp") ? scan_integer(letter, length)
                                                     : scan_real(length);
  assigned_count_ += matches && assigns_;
  return matches;
}

int Scanner::scan(std::string_view format) {
  for (format_ = format; !format_.empty();) {
    const auto character = static_cast<uint8_t>(format_.front());
    format_.remove_prefix(1);
    if (std::isspace(character)) {
      skip_spaces();
    } else if (character == '%') {
      if (!scan_conversion()) break;
    } else {
      has_met_end_ = peek() == EOF;
      if (peek() != character) break;
      advance();
    }
  }
  return has_met_end_ && assigned_count_ == 0 ? EOF : assigned_count_;
}

enum class Input : uint8_t { Standard, File, String };

template <Input From, bool HasList>
Value scan(Call& call) {
  const size_t index = From == Input::Standard ? 0 : 1;
  const ArgumentCursor arguments = HasList ? call.list(index + 1) : call.unnamed(index + 1);
  if (From == Input::String) return Scanner(call, nullptr, call.reader(0), arguments).scan(call.string(index));
  Streams& streams = call.library.streams;
  const Streams::Use stream(streams, From == Input::File ? call.pointer(0) : streams.standard(Streams::input));
  return Scanner(call, stream, {}, arguments).scan(call.string(index));
}

constexpr LibraryEntry entries[] = {
    {"scanf", scan<Input::Standard, false>}, {"vscanf", scan<Input::Standard, true>},
    {"fscanf", scan<Input::File, false>},    {"vfscanf", scan<Input::File, true>},
    {"sscanf", scan<Input::String, false>},  {"vsscanf", scan<Input::String, true>},
};

}  // namespace

std::span<const LibraryEntry> scan_functions() { return entries; }

}  // namespace prism::interpreter
