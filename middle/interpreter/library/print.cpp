// The `printf` family. A format is first cut into conversions, which tells the types of the arguments even where they
// are named by number; then the arguments are fetched in order, and then the text is made.
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstring>

#include "middle/interpreter/library/call.h"
#include "middle/interpreter/library/formats.h"
#include "middle/interpreter/library/reals.h"

namespace prism::interpreter {

extern "C" int strfromf128(char*, size_t, const char*, Quad) noexcept;

namespace {

using ir::Type;

constexpr size_t most_arguments = 4096;

/// A width or a precision.
struct Amount {
  int64_t number = -1;
  std::optional<size_t> argument;
};

struct Conversion {
  std::string_view before;  ///< The plain text since the last one.
  std::string flags;
  Amount width, precision;
  Length length;
  char letter = 0;  ///< None after the last text.
  std::optional<size_t> argument;

  bool has(char flag) const { return is_among(flag, flags); }
};

/// Calls a function like `snprintf` with a buffer that is large enough.
template <class Print>
std::string text_from(Print print) {
  std::string text(63, '\0');
  const int length = std::max(print(text.data(), text.size() + 1), 0);
  const bool was_cut = static_cast<size_t>(length) > text.size();
  text.resize(length);
  if (was_cut) print(text.data(), text.size() + 1);
  return text;
}

class Printer {
 public:
  Printer(Call& call, std::string_view format) : call_(call), rest_(format) {}
  /// Nothing, with errno set, where `printf` fails.
  std::optional<std::string> print(ArgumentCursor arguments);

 private:
  std::optional<size_t> take_position();
  size_t use_argument(std::optional<size_t> position, Type type);
  Amount take_amount();
  Conversion take_conversion();

  void pad(const Conversion& conversion, std::string_view prefix, std::string_view body, bool may_use_zeros = false);
  void print_integer(const Conversion& conversion, uint64_t bits);
  void print_real(const Conversion& conversion, const ExactFloat& number);
  void print_string(const Conversion& conversion, Pointer string);
  void print_conversion(const Conversion& conversion);

  Call& call_;
  std::string_view rest_;
  std::vector<Type> types_;
  size_t next_argument_ = 0;
  std::vector<Value> values_;
  std::string out_;
  int error_ = 0;
};

/// As in `%2$d`.
std::optional<size_t> Printer::take_position() {
  std::string_view rest = rest_;
  const int64_t number = take_number(rest);
  if (number <= 0 || !rest.starts_with('$')) return std::nullopt;
  if (static_cast<size_t>(number) > most_arguments) fail("a format names argument ", number);
  rest_ = rest.substr(1);
  return number - 1;
}

size_t Printer::use_argument(std::optional<size_t> position, Type type) {
  const size_t index = position ? *position : next_argument_++;
  if (index >= types_.size()) types_.resize(index + 1, Type::I32);
  types_[index] = type;
  return index;
}

Amount Printer::take_amount() {
  if (!rest_.starts_with('*')) return {take_number(rest_)};
  rest_.remove_prefix(1);
  return {-1, use_argument(take_position(), Type::I32)};
}

Conversion Printer::take_conversion() {
  Conversion conversion{rest_.substr(0, rest_.find('%'))};
  rest_.remove_prefix(conversion.before.size());
  if (rest_.empty()) return conversion;
  rest_.remove_prefix(1);
  const std::optional<size_t> position = take_position();
  conversion.flags = rest_.substr(0, rest_.find_first_not_of("-+ #0'"));
  rest_.remove_prefix(conversion.flags.size());
  conversion.width = take_amount();
  if (rest_.starts_with('.')) {
    rest_.remove_prefix(1);
    conversion.precision = take_amount();
    conversion.precision.number = std::max<int64_t>(conversion.precision.number, 0);
  }
  conversion.length = take_length(rest_, call_.target);
  if (rest_.empty()) fail("a format ends within a conversion");
  const char letter = conversion.letter = rest_.front();
  rest_.remove_prefix(1);
  const Type real = conversion.length.is_long_double ? ir::float_type(call_.target.long_double_format) : Type::F64;
  if (is_among(letter, "%m")) return conversion;
  if (!is_among(letter, "diouxXbBcspnaAeEfFgG")) fail("a format has the unknown conversion '%", letter, "'");
  conversion.argument = use_argument(position, is_among(letter, "spn")        ? Type::Ptr
                                               : is_among(letter, "aAeEfFgG") ? real
                                               : letter == 'c'                ? Type::I32
                                                               : ir::integer_type(conversion.length.size));
  return conversion;
}

void Printer::pad(const Conversion& conversion, std::string_view prefix, std::string_view body, bool may_use_zeros) {
  const size_t width = std::max<int64_t>(conversion.width.number, 0), size = prefix.size() + body.size();
  const size_t missing = width > size ? width - size : 0;
  const bool is_left = conversion.has('-'), uses_zeros = may_use_zeros && conversion.has('0') && !is_left;
  out_.append(is_left || uses_zeros ? 0 : missing, ' ').append(prefix).append(uses_zeros ? missing : 0, '0');
  out_.append(body).append(is_left ? missing : 0, ' ');
}

void Printer::print_integer(const Conversion& conversion, uint64_t bits) {
  const char letter = conversion.letter;
  const unsigned width = 8 * (letter == 'p' ? call_.word_size() : conversion.length.size);
  const bool is_signed = is_among(letter, "di"), is_negative = is_signed && sign_extend(bits, width) < 0;
  const uint64_t magnitude = zero_extend(is_negative ? -bits : bits, width);
  const unsigned base = letter == 'o' ? 8 : is_among(letter, "xXp") ? 16 : is_among(letter, "bB") ? 2 : 10;
  std::string digits;
  for (uint64_t rest = magnitude; rest != 0; rest /= base) {
    digits.insert(digits.begin(), (letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef")[rest % base]);
  }
  size_t least = conversion.precision.number < 0 ? 1 : conversion.precision.number;
  if (base == 8 && conversion.has('#')) least = std::max(least, digits.size() + 1);
  if (digits.size() < least) digits.insert(0, least - digits.size(), '0');
  std::string prefix = is_negative ? "-" : !is_signed ? "" : conversion.has('+') ? "+" : conversion.has(' ') ? " " : "";
  if (letter == 'p' || (conversion.has('#') && is_among(letter, "xXbB") && magnitude != 0))
    prefix = concat('0', letter == 'p' ? 'x' : letter);
  pad(conversion, prefix, digits, conversion.precision.number < 0);
}

void Printer::print_real(const Conversion& conversion, const ExactFloat& number) {
  const ExactFloat magnitude = number.is_negative() ? -number : number;
  const std::string precision = conversion.precision.number < 0 ? "" : concat('.', conversion.precision.number);
  const bool is_x87 = number.format == FloatFormat::X87, is_wider = number.format > FloatFormat::X87;
  const std::string format =
      concat(conversion.has('#') && !is_wider ? "%#" : "%", precision, is_x87 ? "L" : "", conversion.letter);
  std::string body = text_from([&](char* buffer, size_t size) {
    if (is_wider) return strfromf128(buffer, size, format.c_str(), to_quad(magnitude));
    if (is_x87) return std::snprintf(buffer, size, format.c_str(), static_cast<long double>(to_quad(magnitude)));
    return std::snprintf(buffer, size, format.c_str(), std::bit_cast<double>(static_cast<uint64_t>(magnitude.bits)));
  });
  const bool is_finite = !number.is_nan() && !number.is_infinite();
  std::string prefix = number.is_negative() ? "-" : conversion.has('+') ? "+" : conversion.has(' ') ? " " : "";
  if (is_finite && is_among(conversion.letter, "aA")) {
    prefix += body.substr(0, 2);
    body.erase(0, 2);
  }
  pad(conversion, prefix, body, is_finite);
}

/// In the C locale, only the wide characters of ASCII have bytes.
void Printer::print_string(const Conversion& conversion, Pointer string) {
  const auto limit = static_cast<uint64_t>(conversion.precision.number);
  if (!conversion.length.is_long) return pad(conversion, "", call_.memory.reader(string).string(limit));
  const unsigned unit = call_.target.wide_char_size();
  std::string text;
  while (text.size() < limit) {
    const int64_t character = call_.load_signed(string + text.size() * unit, unit);
    if (character == 0) break;
    if (!fits_unsigned(character, 7)) error_ = EILSEQ;
    text += static_cast<char>(character);
  }
  pad(conversion, "", text);
}

void Printer::print_conversion(const Conversion& conversion) {
  const Value value = conversion.argument ? call_.checked(values_[*conversion.argument]) : Value();
  const bool is_glibc = call_.library.options.library == LibraryKind::Glibc;
  switch (conversion.letter) {
    case '\0': return;
    case '%': return append(out_, '%');
    case 'm': return pad(conversion, "", std::strerror(call_.library.current_error()));
    case 'c':
      if (conversion.length.is_long && value.bits > CHAR_MAX) error_ = EILSEQ;
      return pad(conversion, "", concat(static_cast<char>(value.bits)));
    case 's': return value.bits == 0 ? pad(conversion, "", "(null)") : print_string(conversion, value.cell());
    case 'n': return call_.memory.store_integer(value.cell(), conversion.length.size, out_.size());
    case 'p':
      if (value.bits == 0 && is_glibc) return pad(conversion, "", "(nil)");
      break;
    default: break;
  }
  const Type type = types_[*conversion.argument];
  is_float(type) ? print_real(conversion, {float_format(type), value.bits})
                 : print_integer(conversion, static_cast<uint64_t>(value.bits));
}

std::optional<std::string> Printer::print(ArgumentCursor arguments) {
  std::vector<Conversion> conversions;
  while (!rest_.empty()) conversions.push_back(take_conversion());
  for (Type type : types_) values_.push_back(arguments.take(type));
  for (Conversion& conversion : conversions) {
    for (Amount* amount : {&conversion.width, &conversion.precision}) {
      if (amount->argument) amount->number = static_cast<int32_t>(call_.checked(values_[*amount->argument]).bits);
    }
    if (conversion.width.argument && conversion.width.number < 0) {
      conversion.width.number = -conversion.width.number;
      conversion.flags += '-';
    }
    if (conversion.precision.number < 0) conversion.precision.number = -1;
    out_ += conversion.before;
    const int64_t least_size =
        std::max(conversion.width.number, conversion.letter == 's' ? 0 : conversion.precision.number);
    if (static_cast<int64_t>(out_.size()) + least_size >= INT_MAX) error_ = EOVERFLOW;
    if (error_ == 0) print_conversion(conversion);
  }
  if (error_ == 0) return std::move(out_);
  call_.library.set_errno(error_);
  return std::nullopt;
}

// Where the text goes. Each gives whether it got there.

bool to_stream(Call& call, Pointer file, std::string_view text) {
  const Streams::Use host(call.library.streams, file);
  if (std::fwrite(text.data(), 1, text.size(), host) == text.size()) return true;
  call.library.set_errno(errno);
  return false;
}

bool to_output(Call& call, std::string_view text) {
  return to_stream(call, call.library.streams.standard(Streams::output), text);
}
bool to_file(Call& call, std::string_view text) { return to_stream(call, call.pointer(0), text); }

bool to_descriptor(Call& call, std::string_view text) {
  std::FILE* const host = call.library.streams.host_of(call.integer(0));
  if (host && write(fileno(host), text.data(), text.size()) == static_cast<ssize_t>(text.size())) return true;
  call.library.set_errno(host ? errno : EBADF);
  return false;
}

bool to_string(Call& call, std::string_view text) {
  call.store_string(call.pointer(0), text);
  return true;
}

bool to_bounded_string(Call& call, std::string_view text) {
  return call.size(1) == 0 || to_string(call, text.substr(0, call.size(1) - 1));
}

bool to_new_string(Call& call, std::string_view text) {
  const Pointer string = call.allocate_string(text);
  call.memory.store_pointer(call.pointer(0), string);
  return string.bits != 0;
}

template <bool (*Deliver)(Call&, std::string_view), size_t FormatIndex, bool HasList>
Value print(Call& call) {
  const std::optional<std::string> text =
      Printer(call, call.string(FormatIndex))
          .print(HasList ? call.list(FormatIndex + 1) : call.unnamed(FormatIndex + 1));
  return text && Deliver(call, *text) ? Value(text->size()) : -1;
}

// newlib's forms with an `i` lack only floating numbers.
constexpr LibraryEntry entries[] = {
    {"printf iprintf", print<to_output, 0, false>},
    {"vprintf viprintf", print<to_output, 0, true>},
    {"fprintf fiprintf", print<to_file, 1, false>},
    {"vfprintf vfiprintf", print<to_file, 1, true>},
    {"dprintf", print<to_descriptor, 1, false>},
    {"vdprintf", print<to_descriptor, 1, true>},
    {"sprintf siprintf", print<to_string, 1, false>},
    {"vsprintf vsiprintf", print<to_string, 1, true>},
    {"snprintf sniprintf", print<to_bounded_string, 2, false>},
    {"vsnprintf vsniprintf", print<to_bounded_string, 2, true>},
    {"asprintf", print<to_new_string, 1, false>},
    {"vasprintf", print<to_new_string, 1, true>},
};

}  // namespace

std::span<const LibraryEntry> print_functions() { return entries; }

}  // namespace prism::interpreter
