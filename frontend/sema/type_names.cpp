#include "frontend/sema/type_names.h"

#include "frontend/preprocessor/identifier.h"
#include "support/text.h"

namespace prism::frontend {
namespace {

/// A message shows no more of a type than this many steps and characters.
constexpr unsigned longest_derivation = 32;
constexpr size_t longest_text = 400;

std::string qualifier_words(Qualifiers qualifiers) {
  std::string words;
  if (qualifiers & qualifier::is_atomic) words += "_Atomic ";
  if (qualifiers & qualifier::is_const) words += "const ";
  if (qualifiers & qualifier::is_volatile) words += "volatile ";
  if (qualifiers & qualifier::is_restrict) words += "restrict ";
  return words;
}

void append_specifiers(std::string& out, const Type* type) {
  if (type->typedef_name) {
    append(out, qualifier_words(type->qualifiers & ~type->typedef_name->named->qualifiers), type->typedef_name->name);
    return;
  }
  out += qualifier_words(type->qualifiers);
  if (type->tag) {
    out += type->is(TypeKind::Enum) ? "enum " : type->is(TypeKind::Union) ? "union " : "struct ";
    out += type->tag->name ? type->tag->name->name : "<anonymous>";
  } else if (type->is_complex()) {
    append(out, "_Complex ", type->element);
  } else if (type->is_vector()) {
    append(out, "__vector(", type->length, ") ", type->element);
  } else if (type->is(TypeKind::BitInt)) {
    append(out, type->has_sign ? "" : "unsigned ", "_BitInt(", type->width(), ")");
  } else {
    out += basic_type_name(type->kind);
  }
}

void append_type(std::string& out, const Type* type, unsigned& steps_left);

void append_parameters(std::string& out, const Type* function, unsigned& steps_left) {
  out += '(';
  for (const Type* parameter : function->parameters) {
    if (out.size() > longest_text) break;
    if (out.back() != '(') out += ", ";
    append_type(out, parameter, steps_left);
  }
  if (function->is_variadic) out += function->parameters.empty() ? "..." : ", ...";
  if (function->has_prototype && out.back() == '(') out += "void";
  out += ')';
}

void append_type(std::string& out, const Type* type, unsigned& steps_left) {
  std::string declarator;
  for (; !type->typedef_name && (type->is_pointer() || type->is_array() || type->is_function()); type = type->element) {
    if (steps_left == 0) {
      append(out, "... ", declarator);
      return;
    }
    --steps_left;
    if (type->is_pointer()) {
      declarator = concat("*", type->qualifiers ? " " : "", qualifier_words(type->qualifiers), declarator);
      if (declarator.back() == ' ') declarator.pop_back();
      continue;
    }
    if (declarator.starts_with('*')) declarator = concat("(", declarator, ")");
    if (type->is_function()) {
      append_parameters(declarator, type, steps_left);
    } else if (type->array_kind == ArrayKind::Fixed) {
      append(declarator, "[", type->length, "]");
    } else {
      declarator += type->is_incomplete_array() ? "[]" : "[*]";
    }
  }
  append_specifiers(out, type);
  if (declarator.starts_with('*') || declarator.starts_with("(*")) out += ' ';
  out += declarator;
}

}  // namespace

std::string_view basic_type_name(TypeKind kind) {
  using enum TypeKind;
  switch (kind) {
    case Void: return "void";
    case Bool: return "_Bool";
    case Char: return "char";
    case SignedChar: return "signed char";
    case UnsignedChar: return "unsigned char";
    case Short: return "short int";
    case UnsignedShort: return "short unsigned int";
    case Int: return "int";
    case UnsignedInt: return "unsigned int";
    case Long: return "long int";
    case UnsignedLong: return "long unsigned int";
    case LongLong: return "long long int";
    case UnsignedLongLong: return "long long unsigned int";
    case Int128: return "__int128";
    case UnsignedInt128: return "__int128 unsigned";
    case Float: return "float";
    case Float32: return "_Float32";
    case Float32x: return "_Float32x";
    case Double: return "double";
    case Float64: return "_Float64";
    case Float64x: return "_Float64x";
    case LongDouble: return "long double";
    case Float128: return "_Float128";
    case NullPointer: return "nullptr_t";
    default: return "<unknown type>";
  }
}

void append_text(std::string& out, const Type* type) {
  unsigned steps_left = longest_derivation;
  append_type(out, type, steps_left);
}

}  // namespace prism::frontend
