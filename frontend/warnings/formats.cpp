// As in gcc, an integer may differ from its conversion in sign but not in rank, so `%ld` with an `int` is a mistake
// even where the two have one size.
#include "frontend/warnings/formats.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "frontend/sema/builtins.h"
#include "frontend/sema/calls.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/type_names.h"
#include "frontend/warnings/marks.h"
#include "support/source_manager.h"

namespace prism::frontend {
namespace {

constexpr unsigned deepest_choice = 16;
/// A conversion further into its format than this is not looked for in the source.
constexpr size_t farthest_look = 2000;

bool is_one_of(char character, std::string_view set) { return set.find(character) != std::string_view::npos; }

/// Reads one format. After anything that it does not understand, it cannot tell which argument is whose, and stops.
class FormatReader {
 public:
  FormatReader(Context& context, FormatCall call, std::span<Expr* const> arguments, std::string_view text,
               SourceLocation location)
      : context_(context),
        types_(context.types),
        call_(call),
        arguments_(arguments),
        text_(text),
        location_(location) {}

  /// Where a format is one of several, the others may use the arguments that it leaves.
  void read(bool is_only_format) {
    if (text_.empty() && !call_.scans)
      context_.warning(Warning::FormatZeroLength, location_, "zero-length format string");
    while ((start_ = text_.find('%', at_)) != std::string_view::npos) {
      at_ = start_ + 1;
      if (!accept('%') && !read_conversion()) return;
    }
    if (is_only_format && call_.first_argument != 0 && !is_numbered_ && next_ < arguments_.size()) {
      context_.warning(Warning::FormatExtraArgs, marks(arguments_[next_]), "too many arguments for format");
    }
  }

 private:
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  bool accept(char character) {
    if (peek() != character) return false;
    ++at_;
    return true;
  }

  void skip(std::string_view set) { at_ = std::min(text_.find_first_not_of(set, at_), text_.size()); }

  /// The `2$` that chooses an argument.
  std::optional<size_t> read_position() {
    size_t number = 0;
    const size_t end = std::from_chars(text_.data() + at_, text_.data() + text_.size(), number).ptr - text_.data();
    if (number == 0 || !text_.substr(end).starts_with('$')) return std::nullopt;
    at_ = end + 1;
    is_numbered_ = true;
    return number - 1;
  }

  bool read_width() {
    if (!call_.scans && accept('*')) return check_argument(read_position(), types_.int_type(), "the '*' of ");
    skip("0123456789");
    return true;
  }

  std::string_view read_length() {
    const size_t first = at_;
    if (is_one_of(peek(), "hlLqjzZt")) ++at_;
    if (at_ > first && is_one_of(text_[first], "hl")) accept(text_[first]);
    return text_.substr(first, at_ - first);
  }

  bool read_conversion() {
    const std::optional<size_t> position = read_position();
    const bool is_dropped = call_.scans && accept('*');
    skip(call_.scans ? "'I" : "-+ #0'I");
    if (!read_width() || (!call_.scans && accept('.') && !read_width())) return false;
    const bool allocates = call_.scans && accept('m');
    const std::string_view length = read_length();
    if (at_ == text_.size()) return warn(nullptr, "format ends in the incomplete conversion '", spelled(), "'");

    const char letter = text_[at_++];
    // Decimal floats, and the `%as` of old GNU programs.
    if (is_one_of(letter, "HD") || (call_.scans && letter == 'a' && is_one_of(peek(), "sS["))) return false;
    if (letter == 'm' && !call_.scans) return true;
    if (letter == '[' && call_.scans && !skip_set()) return warn(nullptr, "no closing ']' for '%[' format");
    if (!is_one_of(letter, "diouxXbBnaAeEfFgGcCsSp") && !(letter == '[' && call_.scans))
      return warn(nullptr, "unknown conversion '", spelled(), "' in format");
    const Type* expected = expected_type(letter, length);
    if (!expected) return warn(nullptr, "use of '", length, "' length modifier with '", letter, "' type character");
    return is_dropped || check_argument(position, allocates ? types_.pointer_to(expected) : expected, "");
  }

  bool skip_set() {
    accept('^');
    const size_t closing = text_.find(']', at_ + 1);
    at_ = closing == std::string_view::npos ? text_.size() : closing + 1;
    return closing != std::string_view::npos;
  }

  const Type* integer_type(std::string_view length) const {
    if (length.empty()) return types_.int_type();
    if (length == "l") return types_.long_type();
    switch (length[0]) {
      case 'h': return types_.basic(length == "h" ? TypeKind::Short : TypeKind::SignedChar);
      case 'j': return types_.integer_of_size(8, true);
      case 't': return types_.difference_type();
      case 'z':
      case 'Z': return types_.size_type();
      default: return types_.basic(TypeKind::LongLong);
    }
  }

  const Type* wide_character() const {
    const WideCharKind kind = context_.target.wide_char;
    if (kind == WideCharKind::UnsignedShort) return types_.basic(TypeKind::UnsignedShort);
    return kind == WideCharKind::Long ? types_.long_type() : types_.int_type();
  }

  /// Null if the length does not go with the letter.
  const Type* expected_type(char letter, std::string_view length) const {
    const Type* value = nullptr;
    bool is_stored = call_.scans;
    if (is_one_of(letter, "diouxXbBn")) {
      is_stored |= letter == 'n';
      value = integer_type(length.starts_with('h') && !is_stored ? "" : length);
      value = types_.with_signedness(value, is_one_of(letter, "din"));
    } else if (is_one_of(letter, "aAeEfFgG")) {
      if (length.empty() || length == "l")
        value = types_.basic(is_stored && length.empty() ? TypeKind::Float : TypeKind::Double);
      if (length == "L" || length == "ll" || length == "q") value = types_.basic(TypeKind::LongDouble);
    } else if (letter == 'p') {
      if (length.empty()) value = types_.void_pointer();
    } else if (length.empty() || length == "l") {
      is_stored |= !is_one_of(letter, "cC");
      const bool is_wide = !length.empty() || is_one_of(letter, "CS");
      value = !is_stored ? types_.int_type() : is_wide ? wide_character() : types_.char_type();
    }
    return value && is_stored ? types_.pointer_to(value) : value;
  }

  bool matches(const Type* given, const Type* expected) const {
    if (given->is_error()) return true;
    if (expected->is_pointer()) {
      if (!given->is_pointer()) return given->is(TypeKind::NullPointer);
      return expected->element->is_void() || matches(given->element, expected->element);
    }
    if (expected->is_floating()) return given->is_floating() && given->format == expected->format;
    return given->is_integer() && types_.with_signedness(given, true) == types_.with_signedness(expected, true);
  }

  bool check_argument(std::optional<size_t> position, const Type* expected, std::string_view lead) {
    if (call_.first_argument == 0) return true;
    const size_t index = position ? *position : next_++;
    if (index >= arguments_.size())
      return warn(nullptr, lead, "format '", spelled(), "' expects a matching '", expected, "' argument");
    const Expr* argument = arguments_[index];
    const Type* given = argument->type->unqualified;
    if (!matches(given, expected) && !(expected->is_integer() && bit_field_of(as_written(argument)))) {
      warn(argument, lead, "format '", spelled(), "' expects argument of type '", expected, "', but argument ",
           index + call_.first_argument, " has type '", given, "'");
    } else if (call_.scans && given->is_pointer() && given->element->is_const()) {
      warn(argument, "writing into constant object (argument ", index + call_.first_argument, ")");
    }
    return true;
  }

  std::string_view spelled() const { return text_.substr(start_, at_ - start_); }

  /// Points into the literal, if the source spells the conversion there after nothing but simple escapes.
  Marks conversion_marks(const Expr* argument) const {
    Marks found = marks(location_, nullptr, argument);
    const std::string_view source = context_.sources.text_from(location_).substr(0, farthest_look);
    size_t offset = 1;
    for (size_t count = 0; count < start_ && offset < source.size(); ++count) offset += source[offset] == '\\' ? 2 : 1;
    if (!source.starts_with('"') || offset >= source.size() || !source.substr(offset).starts_with(spelled()))
      return found;
    found.caret.offset += offset;
    found.ranges[0] = {found.caret, {found.caret.offset + static_cast<uint32_t>(spelled().size()) - 1}, true};
    return found;
  }

  template <class... Parts>
  bool warn(const Expr* argument, const Parts&... parts) {
    context_.warning(Warning::Format, conversion_marks(argument), parts...);
    return false;
  }

  Context& context_;
  TypeTable& types_;
  FormatCall call_;
  std::span<Expr* const> arguments_;  ///< Those that the format converts.
  std::string_view text_;
  SourceLocation location_;
  size_t start_ = 0;  ///< Of the current conversion.
  size_t at_ = 0;
  size_t next_ = 0;
  bool is_numbered_ = false;
};

/// Whether a format that is no literal still cannot come from outside the program.
bool is_fixed_text(const Expr* format) {
  if (format->is(ExprKind::Binary)) format = without_pointer_casts(format->left);
  if (format->is(ExprKind::Address)) return format->left->type->is_const() || literal_text(format);
  return format->is_number() || (entity_of(format) && format->type->is_const() &&
                                 !(format->is(ExprKind::Local) && format->local->is_parameter));
}

/// Follows `?:` and calls such as `gettext` to the literals, and says whether there was nothing else.
bool check_literals(Context& context, FormatCall call, std::span<Expr* const> arguments, const Expr* format,
                    unsigned depth) {
  format = without_pointer_casts(format);
  if (depth > deepest_choice) return true;
  if (const std::optional<std::string_view> text = literal_text(format)) {
    FormatReader(context, call, arguments, *text, format->location).read(depth == 0);
    return true;
  }
  const auto check = [&](const Expr* inner) { return check_literals(context, call, arguments, inner, depth + 1); };
  if (format->is(ExprKind::Comma)) return check(format->right);
  if (format->is(ExprKind::Conditional)) {
    const bool is_first_literal = check(format->left ? format->left : format->condition);
    return check(format->right) && is_first_literal;
  }
  const Global* translator = format->is(ExprKind::Call) ? callee_of(format) : nullptr;
  const AttributeArgument* source =
      translator ? translator->attributes.argument(AttributeKind::FormatArgument) : nullptr;
  if (source && source->number - 1 < format->arguments.size()) return check(format->arguments[source->number - 1]);
  return is_fixed_text(format);
}

}  // namespace

void check_format(Context& context, FormatCall call, std::span<Expr* const> arguments) {
  if (call.format == 0 || call.format > arguments.size() || call.first_argument > arguments.size() + 1) return;
  const Expr* format = arguments[call.format - 1];
  const Expr* last = arguments.back();
  if (is_builtin_call(last, Builtin::VaPack)) call.first_argument = 0;
  arguments = arguments.subspan(call.first_argument ? call.first_argument - 1 : arguments.size());
  if (!context.diagnostics.is_enabled(Warning::Format, format->location)) return;
  if (check_literals(context, call, arguments, format, 0) || call.first_argument == 0) return;

  if (!arguments.empty()) {
    context.warning(Warning::FormatNonliteral, marks(format),
                    "format not a string literal, argument types not checked");
    return;
  }
  const bool is_about_security = context.diagnostics.is_enabled(Warning::FormatSecurity, format->location);
  context.warning(is_about_security ? Warning::FormatSecurity : Warning::FormatNonliteral, marks(format),
                  "format not a string literal and no format arguments");
}

}  // namespace prism::frontend
