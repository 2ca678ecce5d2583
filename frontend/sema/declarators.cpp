#include "frontend/sema/declarators.h"

#include <charconv>

#include "frontend/sema/attribute_checks.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/fold.h"
#include "frontend/sema/literals.h"
#include "frontend/sema/operators.h"
#include "frontend/warnings/marks.h"
#include "support/small_vector.h"

namespace prism::frontend {
namespace {

/// The largest that an ELF section can be given by gcc.
constexpr uint32_t largest_alignment = 1U << 28;

const Type* type_of_scalar_mode(Context& context, std::string_view name, const Type* type) {
  const TargetFacts& target = context.target;
  const std::pair<std::string_view, unsigned> integers[] = {{"QI", 1},
                                                            {"byte", 1},
                                                            {"HI", 2},
                                                            {"SI", 4},
                                                            {"DI", 8},
                                                            {"TI", 16},
                                                            {"word", target.pointer_size},
                                                            {"pointer", target.pointer_size},
                                                            {"unwind_word", target.pointer_size}};
  for (auto [spelling, size] : integers) {
    if (name != spelling) continue;
    if (type->is_pointer() && size == target.pointer_size) return type;
    return type->is_integer() ? context.types.integer_of_size(size, type->is_signed()) : nullptr;
  }
  if (name.size() != 2 || !(name[1] == 'F' ? type->is_floating() : name[1] == 'C' && type->is_complex()))
    return nullptr;
  TypeKind kind = TypeKind::Error;
  if (name[0] == 'S') kind = TypeKind::Float;
  if (name[0] == 'D') kind = TypeKind::Double;
  if (name[0] == 'X' && target.long_double_format == FloatFormat::X87) kind = TypeKind::LongDouble;
  if (name[0] == 'T') kind = target.long_double_format >= FloatFormat::Quad ? TypeKind::LongDouble : TypeKind::Float128;
  if (kind == TypeKind::Error || !has_floating_type(target, kind)) return nullptr;
  return name[1] == 'C' ? context.types.complex_of(context.types.basic(kind)) : context.types.basic(kind);
}

const Type* apply_vector_size(Context& context, const Type* lane, const AttributeArgument& size) {
  if (lane->is_error()) return lane;
  if (!lane->is_real() || lane->is_bool() || !lane->is_complete() || lane->is(TypeKind::BitInt)) {
    context.error(size.location, "invalid vector type for attribute 'vector_size'");
  } else if (size.number % lane->size() != 0 || !std::has_single_bit(size.number / lane->size()) ||
             size.number > largest_alignment) {
    context.error(size.location, "vector size must be a power-of-two multiple of the size of '", lane, "'");
  } else {
    return context.types.qualified(context.types.vector_of(lane, size.number / lane->size()), lane->qualifiers);
  }
  return context.types.error();
}

/// Applies the parts of one declarator, from the outermost.
class Derivation {
 public:
  Derivation(Context& context, DeclaratorRole role, Declarator& declarator)
      : context_(context), types_(context.types), role_(role), declarator_(declarator) {}

  const Type* apply(const Type* type, const DeclaratorPart& part, bool is_last) {
    if (type->is_error()) return type;
    if (part.kind == DeclaratorPart::Kind::Function) return function_returning(type, part);
    if (part.kind == DeclaratorPart::Kind::Array) return array_of(type, part, is_last);
    const Type* pointer = qualify(context_, types_.pointer_to(type), part.qualifiers, part.location);
    return part.alignment ? types_.aligned(pointer, part.alignment) : pointer;
  }

 private:
  template <class... Parts>
  const Type* invalid(const Parts&... parts) {
    context_.error(declarator_.location, parts...);
    return types_.error();
  }

  const Type* function_returning(const Type* result, const DeclaratorPart& part) {
    if (result->is_array() || result->is_function()) {
      return invalid("'", declarator_.shown_name(), "' declared as function returning ",
                     result->is_array() ? "an array" : "a function");
    }
    if ((result->is_const() || result->is_volatile()) && !result->is_void()) {
      context_.warning(Warning::IgnoredQualifiers, declarator_.location,
                       "type qualifiers ignored on function return type");
    }
    const ParameterList& list = *part.parameters;
    SmallVector<const Type*, 8> parameters;
    if (list.has_prototype) {
      for (const Local* parameter : list.parameters) parameters.push_back(parameter->type->unqualified);
    }
    const Type* type = types_.function(result->unqualified, as_span(parameters), list.has_prototype, list.is_variadic);
    if (const AttributeArgument* pcs = declarator_.attributes.argument(AttributeKind::Pcs))
      return with_convention(type, pcs->text);
    return type;
  }

  const Type* with_convention(const Type* function, std::string_view name) {
    const bool uses_float_registers = name == "aapcs-vfp";
    if (uses_float_registers && (function->is_variadic || !context_.target.has_extension(name)))
      return invalid("the convention '", name, "' needs a floating-point unit and a fixed number of arguments");
    Type* variant = types_.variant(function);
    variant->float_passing = uses_float_registers ? FloatPassing::FloatRegisters : FloatPassing::IntegerRegisters;
    return variant;
  }

  const Type* array_of(const Type* element, const DeclaratorPart& part, bool is_last) {
    if (element->is_function()) return invalid("declaration of '", declarator_.shown_name(), "' as array of functions");
    if (!element->is_complete()) return invalid("array type has incomplete element type '", element, "'");
    if (element->has_requested_alignment && element->size() % element->alignment() != 0) {
      return invalid("alignment of array elements is greater than element size");
    }
    if ((part.qualifiers || part.is_static) && !(is_last && role_ == DeclaratorRole::Parameter)) {
      return invalid("static or type qualifiers in non-parameter array declarator");
    }
    if (part.qualifiers || part.is_static || part.is_star)
      context_.extension_before(Standard::C99, part.location,
                                "ISO C90 does not support 'static', qualifiers or '*' in array declarators");
    if (element->tag && element->tag->has_flexible_array)
      context_.extension(part.location, "invalid use of structure with flexible array member");
    if (part.is_star) return types_.variable_array_of(element, nullptr);
    if (!part.length) return types_.incomplete_array_of(element);
    Expr* length = value_of(context_, part.length);
    if (length->is_error()) return types_.error();
    if (!length->type->is_integer())
      return invalid("size of array '", declarator_.shown_name(), "' has non-integer type");
    const std::optional<Constant> known =
        evaluate(context_, length,
                 context_.scopes.is_file_scope() || role_ == DeclaratorRole::Member ? ConstantRules::Integer
                                                                                    : ConstantRules::Strict);
    if (!known || known->base) return variable_array_of(element, length);
    if (is_negative(known->bits, length->type))
      return invalid("size of array '", declarator_.shown_name(), "' is negative");
    if (known->bits > types_.size_limit() / std::max<uint64_t>(element->size(), 1)) {
      return invalid("size of array '", declarator_.shown_name(), "' exceeds maximum object size");
    }
    if (known->bits == 0) context_.extension(declarator_.location, "ISO C forbids zero-size array");
    return types_.array_of(element, static_cast<uint64_t>(known->bits));
  }

  const Type* variable_array_of(const Type* element, Expr* length) {
    if (context_.scopes.is_file_scope() && role_ != DeclaratorRole::TypeName) {
      return invalid("variably modified '", declarator_.shown_name(), "' at file scope");
    }
    context_.extension_before(Standard::C99, declarator_.location, "ISO C90 forbids variable length arrays");
    context_.warning(Warning::Vla, marks(declarator_.location, length), "variable length array '",
                     declarator_.shown_name(), "' is used");
    // A type may outlive the function that declares it, so the bound does too.
    ArrayBound* bound = context_.arena.make<ArrayBound>();
    context_.add_local(bound->length, types_.size_type(), length->location);
    Expr* store = context_.make(ExprKind::Assign, types_.size_type(), length->location,
                                context_.refer_to(&bound->length, length->location),
                                convert(context_, length, types_.size_type()));
    store->has_effects = true;
    declarator_.bounds = sequence(context_, declarator_.bounds, store);
    return types_.variable_array_of(element, bound);
  }

  Context& context_;
  TypeTable& types_;
  DeclaratorRole role_;
  Declarator& declarator_;
};

/// `regparm`, `stdcall` and their like belong to the function that the declared name is, or leads to through pointers
/// and arrays.
const Type* apply_convention(Context& context, const Type* type, const Declarator& declarator) {
  TypeTable& types = context.types;
  const Attributes& attributes = declarator.attributes;
  if (type->is_pointer() || (type->is_array() && type->array_kind != ArrayKind::Variable)) {
    const Type* element = apply_convention(context, type->element, declarator);
    if (element == type->element) return type;
    if (type->is_pointer()) return types.qualified(types.pointer_to(element), type->qualifiers);
    return types.with_element(type, element);
  }
  if (!type->is_function()) return type;

  Type* function = types.variant(type);
  unsigned count = attributes.has(AttributeKind::Cdecl) ? 1 : 0;
  for (const auto& [kind, convention] : {std::pair{AttributeKind::Stdcall, Convention::Stdcall},
                                         {AttributeKind::Fastcall, Convention::Fastcall},
                                         {AttributeKind::Thiscall, Convention::Thiscall}}) {
    if (!attributes.has(kind)) continue;
    function->convention = convention;
    ++count;
  }
  const AttributeArgument* regparm = attributes.argument(AttributeKind::Regparm);
  if (count > 1 || (regparm && function->convention >= Convention::Fastcall))
    context.error(declarator.location, "the attributes ask for two different calling conventions");
  if (regparm && regparm->number > 3) {
    context.warning(Warning::Attributes, regparm->location, "argument to 'regparm' attribute larger than 3");
  } else if (regparm) {
    const bool is_usual = regparm->number == context.target.register_parameters;
    function->register_parameters = is_usual ? usual_register_parameters : static_cast<uint8_t>(regparm->number);
  }
  return function;
}

bool chooses_convention(const Attributes& attributes) {
  using enum AttributeKind;
  return attributes.has(Regparm) || attributes.has(Stdcall) || attributes.has(Fastcall) || attributes.has(Thiscall);
}

}  // namespace

const Type* qualify(Context& context, const Type* type, Qualifiers qualifiers, SourceLocation location) {
  if (!qualifiers || type->is_error()) return type;
  const Type* innermost = type->innermost_element();
  if ((qualifiers & qualifier::is_restrict) && (!innermost->is_pointer() || innermost->element->is_function())) {
    context.error(location, "invalid use of 'restrict'");
  }
  if ((qualifiers & qualifier::is_atomic) && (type->is_array() || type->is_function())) {
    context.error(location, "'_Atomic'-qualified ", type->is_array() ? "array" : "function", " type");
    return type;
  }
  return context.types.qualified(type, qualifiers);
}

const Type* apply_mode(Context& context, const Type* type, const AttributeArgument& mode) {
  if (type->is_error()) return type;
  std::string_view name = without_underscores(mode.text);
  uint64_t lanes = 0;
  if (name.starts_with('V'))
    name.remove_prefix(std::from_chars(name.data() + 1, name.data() + name.size(), lanes).ptr - name.data());
  const Type* result = type_of_scalar_mode(context, name, type);
  if (!result) {
    context.error(mode.location, "mode '", mode.text, "' cannot be applied to '", type, "' on this target");
    return context.types.error();
  }
  if (lanes)
    result = apply_vector_size(context, result, {AttributeKind::VectorSize, mode.location, lanes * result->size()});
  return context.types.qualified(result, type->qualifiers);
}

uint32_t check_alignment(Context& context, Expr* operand) {
  const Expr* value = require_integer_constant(context, operand, "requested alignment");
  if (!value) return 0;
  if (value->bits & (value->bits - 1)) {
    context.error(value->location, "requested alignment is not a positive power of 2");
  } else if (value->bits > largest_alignment) {
    context.error(value->location, "requested alignment exceeds maximum ", largest_alignment);
  } else {
    return static_cast<uint32_t>(value->bits);
  }
  return 0;
}

void derive_type(Context& context, const Specifiers& specifiers, std::span<const DeclaratorPart> parts,
                 DeclaratorRole role, Declarator& declarator) {
  const Attributes& attributes = declarator.attributes;
  const Type* type = specifiers.type;
  declarator.bounds = specifiers.bounds;
  const AttributeArgument* mode = attributes.argument(AttributeKind::Mode);
  const bool mode_is_of_pointer = !parts.empty() && parts[0].kind == DeclaratorPart::Kind::Pointer;
  if (mode && !mode_is_of_pointer) type = apply_mode(context, type, *mode);
  if (const AttributeArgument* size = attributes.argument(AttributeKind::VectorSize))
    type = apply_vector_size(context, type, *size);
  if (attributes.has(AttributeKind::MayAlias)) {
    Type* aliasing = context.types.variant(type);
    aliasing->may_alias = true;
    type = aliasing;
  }

  Derivation derivation(context, role, declarator);
  for (size_t index = parts.size(); index-- > 0;) type = derivation.apply(type, parts[index], index == 0);
  if (mode && mode_is_of_pointer) type = apply_mode(context, type, *mode);
  if (chooses_convention(attributes)) type = apply_convention(context, type, declarator);
  if (!parts.empty()) declarator.parameters = parts[0].parameters;

  if (role == DeclaratorRole::Parameter && type->is_array()) {
    type = context.types.qualified(context.types.pointer_to(type->element), parts.empty() ? 0 : parts[0].qualifiers);
    declarator.was_array = !parts.empty();
  } else if (role == DeclaratorRole::Parameter && type->is_function()) {
    type = context.types.pointer_to(type);
  } else if (role == DeclaratorRole::TypeName && attributes.alignment()) {
    type = context.types.aligned(type, attributes.alignment());
  }
  if (attributes.has(AttributeKind::NoReturn) && (!type->is_function() || specifiers.storage == StorageClass::Typedef))
    context.has_noreturn_pointers = true;
  declarator.type = type;
  if (!attributes.empty()) check_attributes(context, specifiers, role, declarator);
}

}  // namespace prism::frontend
