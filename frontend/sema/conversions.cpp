#include "frontend/sema/conversions.h"

#include "frontend/sema/builtins.h"
#include "frontend/sema/fold.h"
#include "frontend/sema/literals.h"
#include "frontend/sema/queries.h"
#include "frontend/sema/type_relations.h"
#include "frontend/warnings/expressions.h"
#include "frontend/warnings/marks.h"

namespace prism::frontend {
namespace {

/// An operation on a vector is spelled out for each lane.
constexpr uint64_t most_lanes = 1 << 16;

Expr* mismatch(Context& context, const Expr* value, const Type* type, const AssignmentSite& site) {
  const Type* from = value->type->unqualified;
  if (from->is_void()) return context.invalid(marks(site.location, value), "void value not ignored as it ought to be");
  switch (site.kind) {
    case AssignmentSite::Kind::Assignment:
      return context.invalid(marks(site.location, value), "incompatible types when assigning to type '", type,
                             "' from type '", from, "'");
    case AssignmentSite::Kind::Initialization:
      return context.invalid(marks(site.location, value), "incompatible types when initializing type '", type,
                             "' using type '", from, "'");
    case AssignmentSite::Kind::Return:
      return context.invalid(marks(site.location, value), "incompatible types when returning type '", from, "' but '",
                             type, "' was expected");
    default:
      return context.invalid(marks(site.location, value), "incompatible type for argument ", site.argument, " of '",
                             site.callee ? site.callee->name : "function", "': expected '", type, "' but got '", from,
                             "'");
  }
}

/// Warns, as in "assignment to 'int *' from 'long' makes pointer from integer without a cast".
void warn(Context& context, Warning warning, const Expr* value, const Type* to, const AssignmentSite& site,
          std::string_view complaint) {
  if (!context.diagnostics.is_enabled(warning, site.location)) return;
  const Type* from = value->type->unqualified;
  std::string action;
  switch (site.kind) {
    case AssignmentSite::Kind::Assignment: action = concat("assignment to '", to, "' from '", from, "'"); break;
    case AssignmentSite::Kind::Initialization: action = concat("initialization of '", to, "' from '", from, "'"); break;
    case AssignmentSite::Kind::Return: action = concat("returning '", from, "' as '", to, "'"); break;
    default:
      action = concat("passing '", from, "' as argument ", site.argument, " of '",
                      site.callee ? site.callee->name : "function", "', which takes '", to, "',");
  }
  context.warning(warning, marks(site.location, value), action, " ", complaint);
}

bool differ_in_sign_only(Context& context, const Type* first, const Type* second) {
  return first->is_integer() && second->is_integer() && !first->is_bool() && !second->is_bool() &&
         context.types.with_signedness(first, false) == context.types.with_signedness(second, false);
}

void check_pointer_assignment(Context& context, const Expr* value, const Type* type, const AssignmentSite& site) {
  const Type* source = value->type->element;
  const Type* target = type->element;
  if (source == target) return;
  if (source->is_void() || target->is_void()) {
    if ((source->is_function() || target->is_function()) && !is_null_pointer_constant(value)) {
      context.extension(site.location, "ISO C forbids conversion between a function pointer and 'void *'");
    }
  } else if (!are_compatible_unqualified(source, target)) {
    if (!differ_in_sign_only(context, source, target) || source->is_atomic() != target->is_atomic()) {
      return warn(context, Warning::IncompatiblePointerTypes, value, type, site, "has an incompatible pointer type");
    }
    warn(context, Warning::PointerSign, value, type, site, "changes the signedness of the target");
  }
  const Qualifiers lost = source->qualifiers & ~target->qualifiers &
                          (qualifier::is_const | qualifier::is_volatile | qualifier::is_restrict);
  if (target->is_array() && target->qualifiers != source->qualifiers && source->is_array())
    context.extension_before(Standard::C23, site.location,
                             "pointers to arrays with different qualifiers are incompatible before C23");
  if (lost && !target->is_function()) {
    warn(context, source->is_array() ? Warning::DiscardedArrayQualifiers : Warning::DiscardedQualifiers, value, type,
         site,
         concat("discards '",
                lost & qualifier::is_const      ? "const"
                : lost & qualifier::is_volatile ? "volatile"
                                                : "restrict",
                "' qualifier"));
  }
}

/// Warns where a constant fits its new type neither as a signed nor as an unsigned number.
void check_constant_fits(Context& context, const Expr* value, const Type* type, const AssignmentSite& site) {
  if (!value->is_integer_constant() || !type->is_integer() || type->is_bool() || context.dead_depth) return;
  if (type->width() >= value->type->width()) return;
  const Int128 rest = static_cast<Int128>(value->bits) >> (type->width() - 1);
  if (rest < -1 || rest > 1) warn(context, Warning::Overflow, value, type, site, "changes the value of the constant");
}

/// A union whose member `field` holds `value`.
Expr* make_union(Context& context, const Type* type, const Field& field, Expr* value) {
  const InitializerStep step{InitializerStep::Kind::Store, 0, field.type->size(), field.is_bit_field ? &field : nullptr,
                             convert(context, value, field.type->unqualified)};
  Arena& arena = context.body->arena;
  Expr* literal = context.make(ExprKind::CompoundLiteral, type, value->location);
  literal->literal = {context.make_local(nullptr, type, value->location),
                      arena.make<Initializer>(step.size < type->size(), arena.copy(&step, 1))};
  literal->has_effects = value->has_effects;
  return literal;
}

bool accepts_transparently(const Type* member, const Expr* value) {
  if (are_compatible_unqualified(member, value->type)) return true;
  if (!member->is_pointer()) return false;
  if (is_null_pointer_constant(value)) return true;
  return value->type->is_pointer() && (member->element->is_void() || value->type->element->is_void() ||
                                       are_compatible_unqualified(member->element, value->type->element));
}

Expr* convert_complex(Context& context, Expr* value, const Type* type) {
  if (!type->is_complex()) {
    const bool is_foldable = !value->right->has_effects && !type->is_bool();
    return is_foldable ? convert_to_rvalue(context, value->left, type)
                       : context.make(ExprKind::Convert, type, value->location, value);
  }
  return context.make(ExprKind::MakeComplex, type, value->location, convert(context, value->left, type->element),
                      convert(context, value->right, type->element));
}

/// The result of comparing vectors goes into any vector of its shape, whatever the sign.
bool are_alike_vectors(const Context& context, const Type* one, const Type* other) {
  return one->is_vector() && other->is_vector() && one->size() == other->size() && one->element->is_integer() &&
         other->element->is_integer() && (one->length == other->length || context.language.lax_vector_conversions);
}

Expr* check_vector_cast(Context& context, const Type* type, Expr* value, SourceLocation location) {
  const Type* other = type->is_vector() ? value->type : type;
  if ((!other->is_vector() && !other->is_integer()) || type->size() != value->type->size()) {
    return context.invalid(location, "cannot convert a value of type '", value->type, "' to '", type, "'");
  }
  return convert_to_rvalue(context, value, type);
}

Expr* check_scalar_cast(Context& context, const Type* type, Expr* value, SourceLocation location) {
  const Type* from = value->type;
  const bool mixes_pointer = type->is_pointer_like() != from->is_pointer_like();
  const Type* number = type->is_pointer_like() ? from : type;
  const bool makes_nullptr = type->is(TypeKind::NullPointer) && !is_null_pointer_constant(value);
  if (!from->is_scalar() || (mixes_pointer && !number->is_integer()) || makes_nullptr) {
    if (from->is_void()) return context.invalid(location, "invalid use of void expression");
    return context.invalid(location, "cannot convert a value of type '", from, "' to '", type, "'");
  }
  if (mixes_pointer && number->size() != context.target.pointer_size && !number->is_bool() && !number->tag &&
      !value->is_number()) {
    if (type->is_pointer()) {
      context.warning(Warning::IntToPointerCast, marks(location, value),
                      "cast to pointer from integer of different size");
    } else {
      context.warning(Warning::PointerToIntCast, marks(location, value),
                      "cast from pointer to integer of different size");
    }
  }
  if (type->is_pointer() && from->is_pointer()) {
    warn_about_cast(context, type, value, location);
    if (type->element->is_function() != from->element->is_function() && !is_null_pointer_constant(value))
      context.extension(location, "ISO C forbids conversion between function pointer and object pointer");
  }
  return convert_to_rvalue(context, value, type);
}

void require_atomic_helpers(Context& context, const Type* type) {
  if (fits_atomic_integer(context.target, type)) return;
  for (std::string_view name : {"__atomic_load", "__atomic_store", "__atomic_compare_exchange"})
    context.require_helper(name);
}

/// A value that goes to memory is stored as its type says. A bit-field stays as it is, for the sake of its promotion.
Expr* in_native_order(Context& context, Expr* value) {
  if (!value->type->is_reversed() || value->is_bit_field()) return value;
  return convert_to_rvalue(context, value, value->type->unqualified);
}

Expr* decay_array(Context& context, Expr* array) {
  if (!array->is_lvalue)
    context.extension_before(Standard::C99, array->location, "ISO C90 forbids using an array that is no lvalue");
  if (is_register_variable(array) && !array->type->is_variably_modified)
    return context.invalid(array->location, "address of register variable '", array->local->name, "' requested");
  return address_of(context, array, context.types.pointer_to(array->type->element), array->location);
}

}  // namespace

Expr* address_of(Context& context, Expr* object, const Type* pointer, SourceLocation location) {
  if (object->is(ExprKind::String)) object = string_object(context, object);
  const auto [base, offset] = locate_subobject(object);
  if (base->is(ExprKind::Local)) {
    base->local->is_address_taken = true;
  } else if (base->is(ExprKind::CompoundLiteral)) {
    base->literal.object->is_address_taken = true;
  } else if (base->is(ExprKind::Dereference) && base->left->is(ExprKind::Integer)) {
    // The traditional offsetof.
    Expr* address = context.make_integer(pointer, base->left->bits + offset, location);
    address->is_loose_constant = true;
    return address;
  } else if (base->is(ExprKind::Global) && has_no_address(*base->global.entity)) {
    return context.invalid(location, "built-in function '", base->global.entity->name, "' must be directly called");
  }
  return context.make(ExprKind::Address, pointer, location, object);
}

Expr* value_of(Context& context, Expr* operand) {
  const Type* type = operand->type;
  if (type->kind >= TypeKind::Array) {
    if (type->is_array()) return decay_array(context, operand);
    if (type->is_function()) {
      if (operand->is(ExprKind::Dereference))
        return convert_to_rvalue(context, operand->left, operand->left->type->unqualified);
      return address_of(context, operand, context.types.pointer_to(type), operand->location);
    }
  }
  if (type->tag && !type->tag->is_complete)
    return context.invalid(operand->location, "invalid use of undefined type '", type, "'");
  if (!operand->is_lvalue) return in_native_order(context, operand);
  if (type->qualifiers) {
    operand->has_effects |= type->is_volatile() || type->is_atomic();
    if (type->is_atomic()) require_atomic_helpers(context, type);
    const Entity* entity = entity_of(operand);
    if (entity && entity->is_constexpr && entity->constant) {
      Expr* constant = context.make(entity->constant->kind, type->unqualified, operand->location);
      constant->bits = entity->constant->bits;
      return constant;
    }
  }
  return in_native_order(context, operand);
}

const Field* bit_field_of(const Expr* value) {
  for (;;) {
    switch (value->kind) {
      case ExprKind::Member: return value->field->is_bit_field ? value->field : nullptr;
      case ExprKind::Assign:
      case ExprKind::Modify:
      case ExprKind::PostModify: value = value->left; break;
      case ExprKind::Comma: value = value->right; break;
      default: return nullptr;
    }
  }
}

Expr* promote(Context& context, Expr* operand) {
  Expr* value = value_of(context, operand);
  const Type* type = value->type;
  if (type->is_vector() && type->length > most_lanes)
    return context.invalid(value->location, "operations on vectors of more than ", most_lanes,
                           " lanes are not supported");
  if (!type->is_integer()) return value;
  const Field* field = bit_field_of(value);
  if (!field || type->is(TypeKind::BitInt)) return convert(context, value, promoted_type(context.types, type));
  if (field->bit_width <= 32) {
    const bool fits_int = field->bit_width < 32 || type->is_signed();
    return convert(context, value, fits_int ? context.types.int_type() : context.types.unsigned_type());
  }
  // As in gcc, a wider bit-field computes in its own width.
  if (field->bit_width == type->width()) return convert(context, value, promoted_type(context.types, type));
  if (field->bit_width == 64) return convert(context, value, context.types.integer_of_size(8, type->is_signed()));
  return convert(context, value, context.types.bit_int(field->bit_width, type->is_signed()));
}

Expr* promote_argument(Context& context, Expr* operand) {
  const Field* field = bit_field_of(operand);
  Expr* value = promote(context, operand);
  if (field && value->type->is(TypeKind::BitInt)) return convert(context, value, field->type->unqualified);
  if (value->type->is_void()) return context.invalid(value->location, "invalid use of void expression");
  if (!value->type->is(TypeKind::Float)) return value;
  if (context.may_warn(Warning::DoublePromotion) && !context.dead_depth)
    context.warning(Warning::DoublePromotion, marks(value),
                    "implicit conversion from 'float' to 'double' when passing argument to function");
  return convert(context, value, context.types.double_type());
}

Expr* convert(Context& context, Expr* value, const Type* type) {
  if (value->type->plain == type->plain || value->is_error()) return value;
  return convert_to_rvalue(context, value, type);
}

Expr* convert_to_rvalue(Context& context, Expr* value, const Type* type) {
  if (value->is_error() || type->is_error()) return context.error_expr(value->location);
  if (value->is_number() && type->is_simple() && !type->is_vector()) {
    Expr* folded = context.make(type->is_floating() ? ExprKind::Floating : ExprKind::Integer, type, value->location);
    folded->bits = fold_conversion(value->type, type, value->bits);
    folded->left = value;
    folded->is_loose_constant = value->is_loose_constant || value->type->is_pointer();
    return folded;
  }
  if (value->is(ExprKind::MakeComplex) && type->is_arithmetic()) return convert_complex(context, value, type);
  return context.make(ExprKind::Convert, type, value->location, value);
}

bool is_null_pointer_constant(const Expr* value) {
  const Type* type = value->type;
  if (type->is(TypeKind::NullPointer)) return true;
  if (!value->is(ExprKind::Integer) || value->bits != 0 || value->is_loose_constant) return false;
  return type->is_integer() || (type->element->is_void() && !type->element->qualifiers);
}

Expr* convert_as_if_assigned(Context& context, Expr* operand, const Type* type, const AssignmentSite& site) {
  Expr* value = value_of(context, operand);
  const Type* from = value->type;
  type = type->unqualified;
  if (operand->is(ExprKind::String) && type->is_pointer() && !type->element->is_const())
    warn(context, Warning::WriteStrings, value, type, site, "discards 'const' qualifier of a string literal");
  if (from->plain == type->plain && !type->is_void()) return value;
  if (from->is_error() || type->is_error()) return context.error_expr(value->location);
  if (type->is_arithmetic() && from->is_arithmetic()) {
    check_constant_fits(context, value, type, site);
    if (type->tag && from->tag)
      warn(context, Warning::EnumConversion, value, type, site, "converts between different enumerations");
  } else if (type->is_pointer() && from->is_pointer()) {
    check_pointer_assignment(context, value, type, site);
  } else if ((type->is_pointer_like() && is_null_pointer_constant(value)) ||
             (type->is_bool() && from->is_pointer_like())) {
    return convert(context, value, type);
  } else if (type->is_pointer() && from->is_integer()) {
    warn(context, Warning::IntConversion, value, type, site, "makes pointer from integer without a cast");
  } else if (type->is_integer() && from->is_pointer()) {
    warn(context, Warning::IntConversion, value, type, site, "makes integer from pointer without a cast");
  } else if (site.kind == AssignmentSite::Kind::Argument && is_transparent_union(type)) {
    for (const Field& field : type->tag->fields) {
      if (accepts_transparently(field.type, value)) return make_union(context, type, field, value);
    }
    return mismatch(context, value, type, site);
  } else if (!are_alike_vectors(context, type, from)) {
    return mismatch(context, value, type, site);
  }
  return convert(context, value, type);
}

Expr* check_cast(Context& context, const Type* type, Expr* operand, SourceLocation location) {
  Expr* value = value_of(context, operand);
  type = type->unqualified;
  if (value->is_error() || type->is_error()) return context.error_expr(location);
  Expr* result = nullptr;
  if (type->is_void()) {
    result = context.make(ExprKind::Convert, type, location, value);
  } else if (type->tag && !type->tag->is_complete) {
    return context.invalid(location, "conversion to incomplete type '", type, "'");
  } else if (type->is_vector() || value->type->is_vector()) {
    if (!type->is(TypeKind::Union)) result = check_vector_cast(context, type, value, location);
  } else if (type->is_scalar()) {
    result = check_scalar_cast(context, type, value, location);
  } else if (type->is_record() && type->plain == value->type->plain) {
    context.extension(location, "ISO C forbids casting nonscalar to the same type");
    result = convert_to_rvalue(context, value, type);
  }
  if (!result && type->is(TypeKind::Union)) {
    context.extension(location, "ISO C forbids casts to union type");
    for (const Field& field : type->tag->fields) {
      if (are_compatible_unqualified(field.type, value->type)) return make_union(context, type, field, value);
    }
    return context.invalid(location, "cast to union type from type not present in union");
  }
  if (!result) return context.invalid(location, "conversion to non-scalar type '", type, "' requested");
  result->location = location;
  result->is_explicit = true;
  return result;
}

Expr* check_condition(Context& context, Expr* operand) {
  Expr* value = value_of(context, operand);
  if (value->type->is_scalar() || value->is_error()) return value;
  if (value->type->is_void()) return context.invalid(value->location, "void value not ignored as it ought to be");
  return context.invalid(marks(value), "used a value of type '", value->type, "' where a scalar is required");
}

}  // namespace prism::frontend
