#include "frontend/warnings/specifiers.h"

namespace prism::frontend {
namespace {

void check_repeated(Context& context, const Token& word, bool is_repeated) {
  if (!is_repeated) return;
  if (!context.language.at_least(Standard::C99) && context.may_warn(Warning::Pedantic)) {
    context.extension(word.location, "duplicate '", word.text(), "'");
  } else {
    context.warning(Warning::DuplicateDeclSpecifier, word.location, "duplicate '", word.text(),
                    "' declaration specifier");
  }
}

}  // namespace

void warn_about_specifier(Context& context, const Token& word, Qualifiers qualifiers, bool has_type) {
  using enum TokenKind;
  const auto needs = [&](Standard standard, std::string_view name) {
    context.extension_before(standard, word.location, "ISO C does not support '", word.text(), "' before ", name);
  };
  switch (word.kind) {
    case KwConst: return check_repeated(context, word, qualifiers & qualifier::is_const);
    case KwVolatile: return check_repeated(context, word, qualifiers & qualifier::is_volatile);
    case KwBool:
    case KwComplex: return needs(Standard::C99, "C99");
    case KwThreadLocal:
      if (word.text() == "__thread") return;
      [[fallthrough]];
    case KwAlignas:
    case KwAtomic:
    case KwNoreturn: return needs(Standard::C11, "C11");
    case KwBitInt: return needs(Standard::C23, "C23");
    case KwInt128:
    case KwFloat32:
    case KwFloat32x:
    case KwFloat64:
    case KwFloat64x:
    case KwFloat128: return context.extension(word.location, "ISO C does not support the '", word.text(), "' type");
    case KwTypedef:
    case KwExtern:
    case KwStatic:
    case KwRegister:
    case KwInline:
      if (has_type || qualifiers)
        context.warning(Warning::OldStyleDeclaration, word.location, "'", word.text(),
                        "' is not at beginning of declaration");
      return;
    default: return;
  }
}

void check_empty_declaration(Context& context, const Specifiers& specifiers) {
  const SourceLocation location = specifiers.location;
  const bool is_automatic = specifiers.storage == StorageClass::Auto || specifiers.storage == StorageClass::Register;
  if (specifiers.is_inline || specifiers.is_noreturn || specifiers.is_deduced || specifiers.is_constexpr ||
      (is_automatic && context.scopes.is_file_scope())) {
    context.error(location, "this specifier is not allowed in an empty declaration");
  } else if (specifiers.is_implicit_int) {
    if (specifiers.has_storage() || specifiers.type->qualifiers)
      context.warning(Warning::Constraint, location, "empty declaration");
  } else if (specifiers.type->is_error()) {
    return;
  } else if (!specifiers.has_tag || !specifiers.type->tag) {
    context.warning(Warning::Constraint, location, "useless type name in empty declaration");
  } else if (specifiers.type->is_record() && !specifiers.type->tag->name) {
    context.warning(Warning::Constraint, location, "unnamed struct/union that defines no instances");
  } else if (specifiers.has_storage() || specifiers.type->qualifiers || specifiers.has_alignas) {
    const bool declares_tag = specifiers.type->tag->location > location;
    context.warning(declares_tag ? Warning::General : Warning::Constraint, location, "useless ",
                    specifiers.has_storage() ? "storage class specifier" : "qualifier", " in empty declaration");
  }
}

}  // namespace prism::frontend
