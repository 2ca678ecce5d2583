#include "frontend/sema/type_relations.h"

#include "support/small_vector.h"

namespace prism::frontend {
namespace {

bool changes_when_promoted(const Type* type) {
  return type->is(TypeKind::Float) || (type->is_integer() && !type->is(TypeKind::BitInt) && type->size() < 4);
}

/// A transparent union stands for any of its members in a prototype.
bool stands_for(const Type* parameter, const Type* other) {
  if (!is_transparent_union(parameter)) return false;
  for (const Field& field : parameter->tag->fields) {
    if (are_compatible_unqualified(field.type, other)) return true;
  }
  return false;
}

bool have_compatible_parameters(const Type* first, const Type* second) {
  if (first->register_parameters != second->register_parameters || first->convention != second->convention)
    return false;
  if (!first->has_prototype || !second->has_prototype) {
    const Type* prototype = first->has_prototype ? first : second;
    return !prototype->is_variadic &&
           std::none_of(prototype->parameters.begin(), prototype->parameters.end(), changes_when_promoted);
  }
  if (first->is_variadic != second->is_variadic || first->parameters.size() != second->parameters.size()) return false;
  for (size_t index = 0; index < first->parameters.size(); ++index) {
    const Type* left = first->parameters[index];
    const Type* right = second->parameters[index];
    if (!are_compatible_unqualified(left, right) && !stands_for(left, right) && !stands_for(right, left)) return false;
  }
  return true;
}

bool are_compatible(const Type* first, const Type* second, bool ignores_qualifiers) {
  for (;; first = first->element, second = second->element) {
    if (first == second || first->is_error() || second->is_error()) return true;
    if (!ignores_qualifiers && first->qualifiers != second->qualifiers) return false;
    if (first->plain == second->plain) return true;
    if (first->kind != second->kind) {
      if (first->is(TypeKind::Enum)) return first->tag->is_complete && first->tag->underlying == second->plain;
      return second->is(TypeKind::Enum) && second->tag->is_complete && second->tag->underlying == first->plain;
    }
    if (first->is_array()) {
      const bool both_fixed = first->array_kind == ArrayKind::Fixed && second->array_kind == ArrayKind::Fixed;
      if (both_fixed && first->length != second->length) return false;
    } else if (first->is_function()) {
      if (!have_compatible_parameters(first, second)) return false;
      ignores_qualifiers = true;
    } else if (first->is_pointer()) {
      ignores_qualifiers = false;
    } else {
      return false;
    }
  }
}

const Type* composite_function(TypeTable& types, const Type* first, const Type* second, const Type* result) {
  const Type* shape = first->has_prototype ? first : second;
  // One declaration with `pcs` speaks for all.
  const FloatPassing float_passing = std::max(first->float_passing, second->float_passing);
  SmallVector<const Type*, 8> parameters(shape->parameters.begin(), shape->parameters.end());
  bool changed = result != shape->element || float_passing != shape->float_passing;
  for (size_t index = 0; first->has_prototype && second->has_prototype && index < parameters.size(); ++index) {
    parameters[index] = composite_type(types, parameters[index], second->parameters[index]);
    changed |= parameters[index] != shape->parameters[index];
  }
  if (!changed) return shape;
  Type* made = types.variant(types.function(result, as_span(parameters), shape->has_prototype, shape->is_variadic));
  made->register_parameters = shape->register_parameters;
  made->convention = shape->convention;
  made->float_passing = float_passing;
  return made;
}

/// One step of a composite type, given the composite of what the two are derived from.
const Type* composite_step(TypeTable& types, const Type* first, const Type* second, const Type* element) {
  if (first->is_function()) return composite_function(types, first, second, element);
  if (first->is_pointer()) {
    return element == first->element ? first : types.qualified(types.pointer_to(element), first->qualifiers);
  }
  const auto knowledge = [](const Type* array) {
    return array->array_kind == ArrayKind::Fixed ? 2 : array->bound ? 1 : 0;
  };
  const Type* shape = knowledge(second) > knowledge(first) ? second : first;
  return element == shape->element ? shape : types.with_element(shape, element);
}

int integer_rank(const Type* type) {
  if (type->is(TypeKind::BitInt)) return static_cast<int>(type->width()) * 16;
  return static_cast<int>(type->width()) * 16 + static_cast<int>(type->kind) / 2 + 1;
}

/// More precision wins; among equals, `_FloatN` comes before the standard types, and those before `_FloatNx`.
int floating_rank(const Type* type) {
  using enum FloatFormat;
  const FloatFormat by_precision[] = {Single, Double, X87, DoubleDouble, Quad};
  const auto precision = std::find(std::begin(by_precision), std::end(by_precision), type->format) - by_precision;
  int preference = 3;
  if (type->is(TypeKind::Float32x) || type->is(TypeKind::Float64x)) preference = 0;
  if (type->is(TypeKind::Float) || type->is(TypeKind::Double)) preference = 1;
  if (type->is(TypeKind::LongDouble)) preference = 2;
  return static_cast<int>(precision) * 4 + preference;
}

}  // namespace

bool are_compatible(const Type* first, const Type* second) { return are_compatible(first, second, false); }

bool are_compatible_unqualified(const Type* first, const Type* second) {
  return first->is_atomic() == second->is_atomic() && are_compatible(first, second, true);
}

const Type* composite_type(TypeTable& types, const Type* first, const Type* second) {
  SmallVector<std::pair<const Type*, const Type*>, 4> steps;
  while (first->plain != second->plain && first->kind == second->kind &&
         (first->is_pointer() || first->is_array() || first->is_function())) {
    steps.emplace_back(first, second);
    first = first->element;
    second = second->element;
  }
  const Type* type = first;
  for (size_t index = steps.size(); index-- > 0;) {
    type = composite_step(types, steps[index].first, steps[index].second, type);
  }
  return type;
}

const Type* promoted_type(const TypeTable& types, const Type* type) {
  if (type->is(TypeKind::Enum)) type = type->tag->underlying;
  return type->kind >= TypeKind::Bool && type->kind < TypeKind::Int ? types.int_type() : type;
}

const Type* promoted_argument_type(const TypeTable& types, const Type* type) {
  return type->is(TypeKind::Float) ? types.double_type() : promoted_type(types, type);
}

const Type* common_real_type(TypeTable& types, const Type* first, const Type* second) {
  if (first->plain == second->plain) return first == second ? first : first->plain;
  if (first->is_floating() && second->is_floating()) {
    return (floating_rank(first) >= floating_rank(second) ? first : second)->plain;
  }
  if (first->is_floating() || second->is_floating()) return (first->is_floating() ? first : second)->plain;
  if (integer_rank(first) < integer_rank(second)) std::swap(first, second);
  const bool holds_both = !first->is_signed() || second->is_signed() || first->width() > second->width();
  return holds_both ? first->plain : types.with_signedness(first, false);
}

}  // namespace prism::frontend
