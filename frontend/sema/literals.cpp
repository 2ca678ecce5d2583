#include "frontend/sema/literals.h"

#include "frontend/preprocessor/literals.h"
#include "frontend/sema/fold.h"

namespace prism::frontend {
namespace {

Expr* make_imaginary(Context& context, Expr* value) {
  context.extension(value->location, "imaginary constants are a GCC extension");
  Expr* zero = context.make(value->kind, value->type, value->location);
  return context.make(ExprKind::MakeComplex, context.types.complex_of(value->type), value->location, zero, value);
}

/// The first type in the standard's list for the literal that holds its value.
const Type* integer_literal_type(Context& context, const IntegerLiteral& literal, SourceLocation location) {
  const unsigned bits = literal.value >> 64 ? 64 + std::bit_width(static_cast<uint64_t>(literal.value >> 64))
                                            : std::bit_width(static_cast<uint64_t>(literal.value));
  if (literal.is_bit_precise) {
    const unsigned width = std::max(bits, 1U) + !literal.is_unsigned;
    if (!literal.overflowed && width <= 128) return context.types.bit_int(width, !literal.is_unsigned);
    context.error(location, "integer constant is too large for any _BitInt type");
    return context.types.int_type();
  }
  const bool may_be_unsigned = literal.is_unsigned || !literal.is_decimal;
  for (int kind = static_cast<int>(TypeKind::Int) + 2 * literal.long_count;
       kind <= static_cast<int>(TypeKind::LongLong); kind += 2) {
    const Type* type = context.types.basic(static_cast<TypeKind>(kind));
    if (!literal.is_unsigned && bits < type->width()) return type;
    const bool is_old_long = !context.language.at_least(Standard::C99) && type->is(TypeKind::Long);
    if ((may_be_unsigned || is_old_long) && bits <= type->width()) return context.types.with_signedness(type, false);
  }
  if (bits > 64 || literal.overflowed) {
    context.warning(Warning::Constraint, location, "integer constant is too large for its type");
  } else {
    context.warning(Warning::Constraint, location, "integer constant is so large that it is unsigned");
    if (context.target.has_int128()) return context.types.basic(TypeKind::Int128);
  }
  return context.types.basic(TypeKind::UnsignedLongLong);
}

Expr* check_integer(Context& context, Token token) {
  const std::optional<IntegerLiteral> literal = decode_integer(token, context.diagnostics);
  if (!literal) return context.error_expr(token.location);
  if (literal->long_count == 2 && !context.language.at_least(Standard::C99) && !context.extension_depth)
    context.warning(Warning::LongLong, token.location, "use of C99 long long integer constant");
  if ((token.text()[1] | 0x20) == 'b')
    context.extension_before(Standard::C23, token.location, "binary constants are a C23 feature");
  Expr* value =
      context.make_integer(integer_literal_type(context, *literal, token.location), literal->value, token.location);
  return literal->is_imaginary ? make_imaginary(context, value) : value;
}

/// Where the digits and the exponent of a floating constant end.
size_t suffix_start(std::string_view text) {
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  size_t end =
      is_hexadecimal ? text.find_first_not_of("0123456789abcdefABCDEF.'", 2) : text.find_first_not_of("0123456789.'");
  if (end < text.size() && (text[end] | 0x20) == (is_hexadecimal ? 'p' : 'e')) {
    ++end;
    if (end < text.size() && (text[end] == '+' || text[end] == '-')) ++end;
    end = text.find_first_not_of("0123456789'", end);
  }
  return std::min(end, text.size());
}

const Type* type_of_suffix(Context& context, std::string suffix) {
  using enum TypeKind;
  if (suffix.empty()) return context.types.basic(context.language.single_precision_constants ? Float : Double);
  suffix[0] |= 0x20;
  static constexpr std::pair<std::string_view, TypeKind> suffixes[] = {
      {"f", Float},       {"l", LongDouble},  {"d", Double},      {"f32", Float32}, {"f64", Float64},
      {"f128", Float128}, {"f32x", Float32x}, {"f64x", Float64x}, {"q", Float128}};
  for (auto [spelling, kind] : suffixes) {
    if (spelling == suffix && has_floating_type(context.target, kind)) return context.types.basic(kind);
  }
  return suffix == "w" && context.target.long_double_format == FloatFormat::X87 ? context.types.basic(LongDouble)
                                                                                : nullptr;
}

Expr* check_floating(Context& context, Token token) {
  const std::string_view text = token.text();
  const size_t split = suffix_start(text);
  std::string digits(text.substr(0, split)), suffix(text.substr(split));
  std::erase(digits, '\'');
  const size_t imaginary = suffix.find_first_of("ijIJ");
  if (imaginary != std::string::npos) suffix.erase(imaginary, 1);
  const Type* type = type_of_suffix(context, suffix);
  if (!type) return context.invalid(token.location, "invalid suffix '", text.substr(split), "' on floating constant");
  const bool lacks_exponent =
      digits.find_first_of("xX") != std::string::npos && digits.find_first_of("pP") == std::string::npos;
  const std::optional<ExactFloat> number = lacks_exponent ? std::nullopt : ExactFloat::parse(type->format, digits);
  if (!number) return context.invalid(token.location, "invalid floating constant '", text, "'");
  if ((text[1] | 0x20) == 'x')
    context.extension_before(Standard::C99, token.location, "use of C99 hexadecimal floating constant");
  if (!suffix.empty() && (suffix.size() > 1 || std::string_view("fFlL").find(suffix[0]) == std::string_view::npos))
    context.extension(token.location, "non-standard suffix on floating constant");
  if (number->is_infinite())
    context.warning(Warning::Overflow, token.location, "floating constant exceeds range of '", type, "'");
  Expr* value = context.make_floating(type, *number, token.location);
  return imaginary == std::string::npos ? value : make_imaginary(context, value);
}

const Type* code_unit_type(Context& context, Encoding encoding) {
  using enum TypeKind;
  switch (encoding) {
    case Encoding::Plain: return context.types.char_type();
    case Encoding::Utf8: return context.types.basic(context.language.at_least(Standard::C23) ? UnsignedChar : Char);
    case Encoding::Utf16: return context.types.basic(UnsignedShort);
    case Encoding::Utf32: return context.types.basic(context.target.has_long_int32() ? UnsignedLong : UnsignedInt);
    default:
      const WideCharKind wide = context.target.wide_char;
      if (wide == WideCharKind::UnsignedShort) return context.types.basic(UnsignedShort);
      return context.types.basic(wide == WideCharKind::Int ? Int : wide == WideCharKind::Long ? Long : UnsignedInt);
  }
}

Expr* terminated_string(Context& context, std::string bytes, const Type* unit, SourceLocation location) {
  bytes.append(unit->size(), '\0');
  Expr* string = context.make(ExprKind::String, context.types.array_of(unit, bytes.size() / unit->size()), location);
  string->text = context.arena.copy(bytes);
  string->is_lvalue = true;
  return string;
}

}  // namespace

bool has_floating_type(const TargetFacts& target, TypeKind kind) {
  if (kind == TypeKind::Float64x && target.long_double_format == FloatFormat::X87) return true;
  return (kind != TypeKind::Float128 && kind != TypeKind::Float64x) || target.has_float128 ||
         target.long_double_format == FloatFormat::Quad;
}

Expr* check_number(Context& context, Token token) {
  const std::string_view text = token.text();
  if (text.size() == 1) return context.make_integer(context.types.int_type(), text[0] - '0', token.location);
  return is_floating_literal(text) ? check_floating(context, token) : check_integer(context, token);
}

Expr* check_character(Context& context, Token token) {
  const CharacterLiteral literal = decode_character(token, context.target, context.diagnostics);
  const Type* type =
      literal.encoding == Encoding::Plain ? context.types.int_type() : code_unit_type(context, literal.encoding);
  return context.make_integer(type, static_cast<Int128>(literal.value), token.location);
}

Expr* check_string(Context& context, std::span<const Token> tokens) {
  StringLiteral literal = decode_string(tokens, context.target, context.diagnostics);
  return terminated_string(context, std::move(literal.bytes), code_unit_type(context, literal.encoding),
                           tokens[0].location);
}

Expr* make_string(Context& context, std::string_view text, SourceLocation location) {
  return terminated_string(context, std::string(text), context.types.char_type(), location);
}

Expr* string_object(Context& context, const Expr* string) {
  Global*& object = context.strings[{string->text, string->type->element}];
  if (!object) {
    object = context.make_global(GlobalKind::String, nullptr, string->type, string->location);
    object->is_defined = true;
    object->data.bytes.assign(string->text.begin(), string->text.end());
  }
  return context.refer_to(object, string->type, string->location);
}

}  // namespace prism::frontend
