#include "frontend/sema/builtins.h"

#include "frontend/sema/literals.h"
#include "frontend/sema/tags.h"
#include "frontend/sema/type_relations.h"
#include "support/check.h"
#include "support/small_vector.h"

namespace prism::frontend {
namespace {

using namespace builtin_trait;

constexpr BuiltinDescription descriptions[] = {
#define ROW(name, signature, traits, operation, floating, op, symbol) \
  {name, signature, traits, Builtin::operation, TypeKind::floating, Operator::op, symbol},
#define BUILTIN(name, signature, operation) ROW(name, signature, 0, operation, Double, Add, "")
#define ATOMIC(name, operation, op) ROW(name, "?", 0, operation, Double, op, "")
#define RUNTIME(name, signature, symbol) ROW(name, signature, 0, None, Double, Add, symbol)
#define LIBRARY(name, signature, traits, operation) ROW(name, signature, Library | traits, operation, Double, Add, "")
#define MATH(name, signature, traits, operation)                        \
  LIBRARY(name, signature, traits, operation)                           \
  ROW(name "f", signature, Library | traits, operation, Float, Add, "") \
  ROW(name "l", signature, Library | traits, operation, LongDouble, Add, "")
#define WIDER_FLOATING(name, signature, operation)             \
  ROW(name "f32", signature, 0, operation, Float32, Add, "")   \
  ROW(name "f64", signature, 0, operation, Float64, Add, "")   \
  ROW(name "f128", signature, 0, operation, Float128, Add, "") \
  ROW(name "q", signature, 0, operation, Float128, Add, "")    \
  ROW(name "f32x", signature, 0, operation, Float32x, Add, "") \
  ROW(name "f64x", signature, 0, operation, Float64x, Add, "")
#define FLOATING(name, signature, operation)                  \
  BUILTIN(name, signature, operation)                         \
  ROW(name "f", signature, 0, operation, Float, Add, "")      \
  ROW(name "l", signature, 0, operation, LongDouble, Add, "") \
  WIDER_FLOATING(name, signature, operation)
#define BITS(name, is_signed, operation) BITS_##is_signed(name, operation)
#define BITS_true(name, operation) \
  BUILTIN(name, "ii", operation) BUILTIN(name "l", "il", operation) BUILTIN(name "ll", "iq", operation)
#define BITS_false(name, operation) \
  BUILTIN(name, "iu", operation) BUILTIN(name "l", "iL", operation) BUILTIN(name "ll", "iQ", operation)
#include "frontend/sema/builtins.def"
};

constexpr std::string_view prefix = "__builtin_";

bool exists_on(const TargetFacts& target, const BuiltinDescription& description) {
  return has_floating_type(target, description.floating) && (description.signature[0] != 'O' || target.has_int128());
}

bool is_known_by_plain_name(const BuiltinDescription& description, const LanguageOptions& language) {
  const auto& disabled = language.disabled_builtins;
  return language.library_builtins && language.hosted && (language.gnu_extensions || !(description.traits & Gnu)) &&
         std::find(disabled.begin(), disabled.end(), description.name) == disabled.end();
}

const Type* type_of_letter(Context& context, char letter, TypeKind floating) {
  TypeTable& types = context.types;
  using enum TypeKind;
  switch (letter) {
    case 'v': return types.void_type();
    case 'b': return types.bool_type();
    case 'i':
    case immediate_letter: return types.int_type();
    case 'x': return types.vector_of(types.basic(Float), 4);
    case 'y': return types.vector_of(types.double_type(), 2);
    case 'Z': return types.vector_of(types.basic(LongLong), 2);
    case 'u': return types.unsigned_type();
    case 'l': return types.long_type();
    case 'L': return types.basic(UnsignedLong);
    case 'q': return types.basic(LongLong);
    case 'Q': return types.basic(UnsignedLongLong);
    case 'h': return types.basic(UnsignedShort);
    case 'W': return types.integer_of_size(8, false);
    case 'O': return types.basic(UnsignedInt128);
    case 'j': return types.integer_of_size(8, true);
    case 'z': return types.size_type();
    case 'f': return types.basic(Float);
    case 'd': return types.double_type();
    case 'D': return types.basic(LongDouble);
    case 'T': return types.basic(floating);
    case 'X': return types.complex_of(types.basic(floating));
    case 'p': return types.void_pointer();
    case 'k': return types.pointer_to(types.qualified(types.void_type(), qualifier::is_const));
    case 'F': return types.pointer_to(types.qualified(types.void_type(), qualifier::is_const | qualifier::is_volatile));
    case 's': return types.pointer_to(types.char_type());
    case 'S': return types.pointer_to(types.qualified(types.char_type(), qualifier::is_const));
    case 'I': return types.pointer_to(types.int_type());
    case 'P': return types.pointer_to(types.basic(floating));
    case 'a':
      return context.va_list_type->is_array() ? types.pointer_to(context.va_list_type->element) : context.va_list_type;
    default: PRISM_UNREACHABLE();
  }
}

bool are_passed_alike(const Type* first, const Type* second) {
  if (first->is_pointer()) return second->is_pointer();
  if (first->is_integer()) return second->is_integer() && first->size() == second->size();
  return first->plain == second->plain;
}

const Type* make_struct(Context& context, std::string_view name,
                        std::initializer_list<std::pair<std::string_view, const Type*>> members) {
  std::vector<Field> fields;
  for (auto [member, type] : members) fields.push_back({context.identifiers.intern(member), type});
  Tag* tag = context.types.make_tag(TypeKind::Struct, context.identifiers.intern(name), {});
  complete_record(context, *tag, fields, {});
  return tag->type;
}

const Type* make_va_list(Context& context) {
  TypeTable& types = context.types;
  const Type* pointer = types.void_pointer();
  const Type* byte = types.basic(TypeKind::UnsignedChar);
  switch (context.target.va_list) {
    case VaListKind::CharPointer: return types.pointer_to(types.char_type());
    case VaListKind::VoidPointer: return pointer;
    case VaListKind::WrappedPointer: return make_struct(context, "__va_list", {{"__ap", pointer}});
    case VaListKind::AreaTops:
      return make_struct(context, "__va_list",
                         {{"__stack", pointer},
                          {"__gr_top", pointer},
                          {"__vr_top", pointer},
                          {"__gr_offs", types.int_type()},
                          {"__vr_offs", types.int_type()}});
    case VaListKind::AreaOffsets:
      return types.array_of(make_struct(context, "__va_list_tag",
                                        {{"gp_offset", types.unsigned_type()},
                                         {"fp_offset", types.unsigned_type()},
                                         {"overflow_arg_area", pointer},
                                         {"reg_save_area", pointer}}),
                            1);
    default:
      return types.array_of(make_struct(context, "__va_list_tag",
                                        {{"gpr", byte},
                                         {"fpr", byte},
                                         {"reserved", types.basic(TypeKind::UnsignedShort)},
                                         {"overflow_arg_area", pointer},
                                         {"reg_save_area", pointer}}),
                            1);
  }
}

void predefine_type(Context& context, std::string_view name, const Type* type) {
  Identifier* identifier = context.identifiers.intern(name);
  type = context.types.named(type, identifier, {});
  Entity* entity = context.arena.make<Entity>(EntityKind::Typedef, true, false, SourceLocation(), identifier, type);
  context.scopes.bind(identifier->ordinary, entity, type);
}

/// `__sync_fetch_and_add_4` and `__atomic_load_8` are the generic builtins under other names. Empty for any other name.
std::string_view without_atomic_size(std::string_view name) {
  if (!name.starts_with("__sync_") && !name.starts_with("__atomic_")) return {};
  const size_t last = name.rfind('_');
  const std::string_view size = name.substr(last + 1);
  return size == "1" || size == "2" || size == "4" || size == "8" || size == "16" ? name.substr(0, last) : "";
}

const BuiltinDescription* sized_atomic_description(Context& context, std::string_view name) {
  const std::string_view stem = without_atomic_size(name);
  if (stem.empty()) return nullptr;
  const BuiltinDescription* by_value = builtin_description(context.identifiers.intern(concat(stem, "_n")));
  return by_value ? by_value : builtin_description(context.identifiers.intern(stem));
}

/// A target's intrinsic is described only when a program first names it.
const BuiltinDescription* intrinsic_description(Context& context, const Identifier* name) {
  const Intrinsic* intrinsic = find_intrinsic(context.target, name->name);
  if (!intrinsic) return nullptr;
  auto* description = context.arena.make<BuiltinDescription>();
  name->name.copy(description->name, sizeof description->name - 1);
  std::ranges::copy(intrinsic->signature, description->signature);
  description->operation = Builtin::Intrinsic;
  return description;
}

}  // namespace

const Intrinsic* find_intrinsic(const TargetFacts& target, std::string_view name) {
  if (!target.intrinsics || !name.starts_with(target.intrinsics->prefix)) return nullptr;
  name.remove_prefix(target.intrinsics->prefix.size());
  for (const Intrinsic& intrinsic : target.intrinsics->entries) {
    if (intrinsic.name == name) return &intrinsic;
  }
  return nullptr;
}

void declare_builtins(Context& context) {
  for (const BuiltinDescription& description : descriptions) {
    if (!exists_on(context.target, description)) continue;
    context.identifiers.intern(description.name)->builtin = &description - descriptions + 1;
  }
  context.va_list_type = make_va_list(context);
  predefine_type(context, "__builtin_va_list", context.va_list_type);
  if (context.target.has_int128()) {
    predefine_type(context, "__int128_t", context.types.basic(TypeKind::Int128));
    predefine_type(context, "__uint128_t", context.types.basic(TypeKind::UnsignedInt128));
  }
  if (context.target.long_double_format == FloatFormat::X87) {
    predefine_type(context, "__float80", context.types.basic(TypeKind::LongDouble));
    if (context.target.has_float128) predefine_type(context, "__float128", context.types.basic(TypeKind::Float128));
  }
}

const BuiltinDescription* builtin_description(const Identifier* name) {
  return name->builtin ? &descriptions[name->builtin - 1] : nullptr;
}

const BuiltinDescription* library_description(const Context& context, const Identifier* name) {
  const BuiltinDescription* description = builtin_description(name);
  return description && description->is_library() && is_known_by_plain_name(*description, context.language)
             ? description
             : nullptr;
}

Global* find_builtin_function(Context& context, Identifier* name) {
  const BuiltinDescription* description = builtin_description(name);
  Identifier* plain_name = nullptr;
  if (!description) {
    const auto known = context.hidden_globals.find(name);
    const Global* function = known == context.hidden_globals.end() ? nullptr : known->second;
    const bool is_described = function && function->builtin && function->builtin->operation == Builtin::Intrinsic;
    description = is_described ? function->builtin : intrinsic_description(context, name);
  }
  if (!description && name->name.starts_with(prefix)) {
    plain_name = context.identifiers.intern(name->name.substr(prefix.size()));
    description = builtin_description(plain_name);
  } else if (!description) {
    description = sized_atomic_description(context, name->name);
  }
  if (!description || description->is_library() != (plain_name != nullptr)) return nullptr;

  Global*& function = context.hidden_globals[name];
  if (!function) {
    function = context.make_global(GlobalKind::Function, name, builtin_type(context, *description), {});
    function->linkage = Linkage::External;
    function->is_implicit = true;
    function->assembler_name = plain_name ? plain_name->name : description->symbol;
    adopt_builtin(*function, *description);
  }
  Global* builtin = function;
  // The builtin is the function that the program declares, under whatever name, but never an inline body for it.
  Global* declared = plain_name ? context.find_linked(plain_name) : nullptr;
  if (declared && declared->is_function()) {
    if (!declared->assembler_name.empty()) builtin->assembler_name = declared->assembler_name;
    if (declared->builtin == description && !declared->is_inline && !declared->is_defined) return declared;
  }
  return builtin;
}

const Type* builtin_type(Context& context, const BuiltinDescription& description) {
  if (description.checks_own_arguments()) return context.types.function(context.types.int_type(), {}, false, false);
  std::string_view letters = description.signature;
  const bool is_variadic = letters.ends_with('.');
  letters.remove_suffix(is_variadic);
  SmallVector<const Type*, 8> parts;
  for (char letter : letters) parts.push_back(type_of_letter(context, letter, description.floating));
  return context.types.function(parts[0], as_span(parts).subspan(1), true, is_variadic);
}

bool matches_builtin(Context& context, const BuiltinDescription& description, const Type* type) {
  std::string_view letters = description.signature;
  const auto matches = [&](char letter, const Type* declared) {
    return are_passed_alike(type_of_letter(context, letter, description.floating), declared);
  };
  if (!matches(letters[0], type->element)) return false;
  if (!type->has_prototype) return true;
  const bool is_variadic = letters.ends_with('.');
  letters = letters.substr(1, letters.size() - 1 - is_variadic);
  return is_variadic == type->is_variadic &&
         std::equal(letters.begin(), letters.end(), type->parameters.begin(), type->parameters.end(), matches);
}

void adopt_builtin(Global& function, const BuiltinDescription& description) {
  function.builtin = &description;
  if (description.traits & Const) function.attributes.add(AttributeKind::Const);
  if (description.traits & Pure) function.attributes.add(AttributeKind::Pure);
  if (description.traits & NoReturn) function.attributes.add(AttributeKind::NoReturn);
}

bool is_builtin_name(std::string_view name, const LanguageOptions& language, const TargetFacts& target) {
  if (const std::string_view generic = without_atomic_size(name); !generic.empty()) name = generic;
  if (find_intrinsic(target, name)) return true;
  const std::string_view stem = name.starts_with(prefix) ? name.substr(prefix.size()) : "";
  return std::any_of(std::begin(descriptions), std::end(descriptions), [&](const BuiltinDescription& description) {
    if (!exists_on(target, description)) return false;
    if (description.name == name) return !description.is_library() || is_known_by_plain_name(description, language);
    return description.is_library() && description.name == stem;
  });
}

}  // namespace prism::frontend
