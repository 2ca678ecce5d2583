#include "frontend/sema/access.h"

#include "frontend/sema/builtins.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/declarations.h"
#include "frontend/sema/literals.h"
#include "frontend/sema/operators.h"
#include "frontend/sema/queries.h"
#include "frontend/warnings/marks.h"
#include "frontend/warnings/suggestions.h"
#include "support/source_manager.h"

namespace prism::frontend {
namespace {

Expr* function_name(Context& context, SourceLocation location) {
  Global*& variable = context.function.name_variable;
  if (!variable || !context.is_in_function()) {
    const std::string_view name = context.is_in_function() ? context.body->function->name->name : "";
    const Type* character = context.types.qualified(context.types.char_type(), qualifier::is_const);
    variable =
        context.make_global(GlobalKind::String, nullptr, context.types.array_of(character, name.size() + 1), location);
    variable->is_defined = true;
    variable->data.bytes.assign(name.begin(), name.end());
    variable->data.bytes.push_back(0);
  }
  return context.refer_to(variable, variable->type, location);
}

Expr* check_undeclared(Context& context, Identifier* name, SourceLocation location, bool is_called) {
  if (name->name == "__func__" || name->name == "__FUNCTION__" || name->name == "__PRETTY_FUNCTION__") {
    if (!context.is_in_function()) context.extension(location, "'", name, "' is not defined outside of a function");
    if (name->name == "__func__")
      context.extension_before(Standard::C99, location, "ISO C90 does not support '__func__'");
    return function_name(context, location);
  }
  if (Global* builtin = find_builtin_function(context, name)) {
    return context.refer_to(builtin, builtin_type(context, *builtin->builtin), location);
  }
  // Who silences implicit declarations gets one here too, as from gcc and clang, and then the linker's error.
  if (is_called && name->name.starts_with("__builtin_") &&
      (context.diagnostics.is_enabled(Warning::ImplicitFunctionDeclaration, location) ||
       context.sources.is_in_system_header(location))) {
    return context.invalid(location, "built-in function '", name, "' is not supported");
  }
  if (is_called) {
    declare_implicitly(context, name, location);
    return check_identifier(context, name, location, false);
  }
  declare_placeholder(context, name, location);
  suggest_name(context, context.error(location, "'", name, "' undeclared"), name, NameRole::Value, location);
  return context.error_expr(location);
}

Expr* refer_to_global(Context& context, const Binding& binding, SourceLocation location) {
  auto* global = static_cast<Global*>(binding.entity);
  Expr* reference = context.refer_to(global, binding.type, location);
  if (global->constant && !global->may_be_null()) {
    reference->left = context.make(global->constant->kind, binding.type->unqualified, location);
    reference->left->bits = global->constant->bits;
  }
  return reference;
}

void note_use(Context& context, Entity& entity, SourceLocation location) {
  if (entity.kind == EntityKind::Global && static_cast<Global&>(entity).linkage == Linkage::Internal) {
    // A static function that is named but never evaluated needs no definition.
    if (context.dead_depth && entity.type->is_function()) return entity.attributes.add(AttributeKind::Unused);
    const Global* user = context.body->function;
    if (user && user->is_inline_only() && !user->attributes.has(AttributeKind::GnuInline)) {
      context.extension(location, "'", entity.name, "' is static but used in inline function '", user->name,
                        "' which is not static");
    }
  }
  entity.is_used = true;
}

Expr* make_dereference(Context& context, Expr* pointer, SourceLocation location) {
  const Type* type = pointer->type->element;
  Expr* made = context.make(ExprKind::Dereference, type, location, pointer);
  made->is_lvalue = !type->is_function();
  return made;
}

Expr* make_size(Context& context, uint64_t size, SourceLocation location) {
  return context.make_integer(context.types.size_type(), size, location);
}

bool check_measurable(Context& context, const Type* type, std::string_view keyword, SourceLocation location) {
  if (type->is_void() || type->is_function()) {
    context.extension(location, "ISO C forbids measuring a void or function type");
  } else if (!type->is_complete()) {
    context.error(location, "invalid application of '", keyword, "' to incomplete type '", type, "'");
    return false;
  }
  return !type->is_error();
}

}  // namespace

void declare_placeholder(Context& context, Identifier* name, SourceLocation location) {
  Entity* placeholder =
      context.arena.make<Entity>(EntityKind::Enumerator, true, false, location, name, context.types.error());
  context.scopes.bind(name->ordinary, placeholder, placeholder->type);
}

void check_availability(Context& context, const Entity& entity, SourceLocation location) {
  const bool is_unavailable = entity.attributes.has(AttributeKind::Unavailable);
  if (!is_unavailable && !entity.attributes.has(AttributeKind::Deprecated)) return;
  const std::string_view reason =
      entity.attributes.text(is_unavailable ? AttributeKind::Unavailable : AttributeKind::Deprecated);
  const std::string_view colon = reason.empty() ? "" : ": ";
  if (is_unavailable) {
    context.error(location, "'", entity.name, "' is unavailable", colon, reason);
  } else if (!context.is_in_function() || !context.body->function->attributes.has(AttributeKind::Deprecated)) {
    context.warning(Warning::DeprecatedDeclarations, location, "'", entity.name, "' is deprecated", colon, reason);
  }
}

Expr* check_identifier(Context& context, Identifier* name, SourceLocation location, bool is_called) {
  const Binding* binding = name->ordinary;
  if (!binding) return check_undeclared(context, name, location, is_called);
  Entity* entity = binding->entity;
  note_use(context, *entity, location);
  if (!entity->attributes.empty()) check_availability(context, *entity, location);
  if (binding->type->is_error()) return context.error_expr(location);
  switch (entity->kind) {
    case EntityKind::Local:
      ++static_cast<Local*>(entity)->read_count;
      return context.refer_to(static_cast<Local*>(entity), location);
    case EntityKind::Global: return refer_to_global(context, *binding, location);
    case EntityKind::Enumerator: return context.make_integer(entity->type, entity->constant->bits, location);
    default: return context.invalid(location, "expected expression before '", name, "'");
  }
}

const Field* find_member(const Context& context, const Type* record, const Identifier* name) {
  const auto found = context.members.find({record->tag, name});
  return found == context.members.end() ? nullptr : found->second;
}

Expr* check_member(Context& context, Expr* operand, Identifier* name, bool is_arrow, SourceLocation location) {
  if (is_arrow) {
    operand = value_of(context, operand);
    if (operand->type->is_pointer()) {
      operand = make_dereference(context, operand, location);
    } else if (!operand->is_error()) {
      context.error(marks(location, operand), "invalid type argument of '->' (have '", operand->type, "')")
          .suggest(operand->type->is_record() ? "." : "");
      return context.error_expr(location);
    }
  }
  const Type* record = operand->type;
  if (record->is_error()) return context.error_expr(location);
  if (!record->is_record()) {
    context
        .error(marks(location, operand), "request for member '", name, "' in something of type '", record,
               "', not a structure or union")
        .suggest(!is_arrow && record->is_pointer() && record->element->is_record() ? "->" : "");
    return context.error_expr(location);
  }
  if (!record->is_complete())
    return context.invalid(marks(location, operand), "invalid use of undefined type '", record, "'");
  for (;;) {
    const Field* field = find_member(context, operand->type, name);
    if (!field) {
      report_missing_member(context, record, name, location);
      return context.error_expr(location);
    }
    if (field->is_unavailable) context.error(location, "'", name, "' is unavailable");
    const Qualifiers inherited = operand->type->qualifiers & (qualifier::is_const | qualifier::is_volatile);
    Expr* member = context.make(ExprKind::Member, context.types.qualified(field->type, inherited), location, operand);
    member->field = field;
    member->is_lvalue = operand->is_lvalue;
    if (field->is_deprecated) context.warning(Warning::DeprecatedDeclarations, location, "'", name, "' is deprecated");
    if (field->name) return member;
    operand = member;
  }
}

Expr* check_subscript(Context& context, Expr* base, Expr* index, SourceLocation location) {
  const bool is_lane_of_value = base->type->is_vector() && !base->is_lvalue;
  const bool is_register_array = base->type->is_array() && is_register_variable(base);
  if (is_register_array) context.extension(location, "ISO C forbids subscripting a 'register' array");
  if (base->type->is_vector() || is_register_array) {
    const Type* element = context.types.qualified(base->type->element, base->type->qualifiers);
    base = address_of(context, base, context.types.pointer_to(element), location);
  }
  base = value_of(context, base);
  index = value_of(context, index);
  if (base->is_error() || index->is_error()) return context.error_expr(location);
  if (!base->type->is_pointer() && !index->type->is_pointer()) {
    return context.invalid(marks(location, base), "subscripted value is neither array nor pointer nor vector");
  }
  const Type* pointer = (base->type->is_pointer() ? base : index)->type;
  const Expr* number = base->type->is_pointer() ? index : base;
  if (!number->type->is_integer()) return context.invalid(marks(location, number), "array subscript is not an integer");
  if (pointer->element->is_function()) return context.invalid(location, "subscripted value is pointer to function");
  if (number->type->is(TypeKind::Char) && !number->is_number()) {
    context.warning(Warning::CharSubscripts, marks(location, number), "array subscript has type 'char'");
  }
  Expr* address = check_binary(context, Operator::Add, base, index, location);
  if (address->is_error()) return address;
  Expr* element = make_dereference(context, address, location);
  element->is_lvalue = !is_lane_of_value;
  return element;
}

Expr* check_dereference(Context& context, Expr* operand, SourceLocation location) {
  Expr* pointer = value_of(context, operand);
  if (pointer->is_error()) return pointer;
  if (!pointer->type->is_pointer())
    return context.invalid(marks(location, pointer), "invalid type argument of unary '*' (have '", pointer->type, "')");
  return make_dereference(context, pointer, location);
}

Expr* check_address(Context& context, Expr* operand, SourceLocation location) {
  if (operand->is_error()) return operand;
  if (!operand->is_lvalue && !operand->type->is_function())
    return context.invalid(marks(location, operand), "lvalue required as unary '&' operand");
  if (operand->is_bit_field())
    return context.invalid(location, "cannot take address of bit-field '", operand->field->name, "'");
  if (operand->type->is_reversed() && !operand->type->is_array())
    return context.invalid(location, "cannot take address of scalar with reverse storage order");
  const Type* pointer = context.types.pointer_to(operand->type);
  if (operand->is(ExprKind::Dereference)) return convert_to_rvalue(context, operand->left, pointer);
  if (operand->type->is_void() && !operand->type->qualifiers)
    context.warning(Warning::Constraint, location, "taking address of expression of type 'void'");
  const Expr* base = operand;
  while (base->is(ExprKind::Member)) base = base->left;
  if (is_register_variable(base)) {
    return context.invalid(location, "address of register variable '", base->local->name, "' requested");
  }
  if (base->is(ExprKind::Global) && base->global.entity->is_register) {
    return context.invalid(location, "address of global register variable '", base->global.entity->name, "' requested");
  }
  return address_of(context, operand, pointer, location);
}

Expr* check_complex_part(Context& context, Operator part, Expr* operand, SourceLocation location) {
  const Type* type = operand->type;
  if (type->is_error() || (type->is_real() && part == Operator::Real)) return operand;
  if (type->is_real()) {
    Expr* zero = convert(context, context.make_integer(context.types.int_type(), 0, location), type->unqualified);
    return sequence(context, operand->has_effects ? operand : nullptr, zero);
  }
  if (!type->is_complex())
    return context.invalid(location, "wrong type argument to ", part == Operator::Real ? "__real" : "__imag");
  const Qualifiers inherited =
      type->qualifiers & (qualifier::is_const | qualifier::is_volatile | qualifier::is_reversed);
  Expr* made =
      context.make(ExprKind::ComplexPart, context.types.qualified(type->element, inherited), location, operand);
  made->op = part;
  made->is_lvalue = operand->is_lvalue;
  return made;
}

Expr* size_of(Context& context, const Type* type, SourceLocation location) {
  Expr* product = nullptr;
  const auto multiply = [&](Expr* factor) {
    product = product ? check_binary(context, Operator::Multiply, product, factor, location) : factor;
  };
  for (; type->has_variable_size; type = type->element) {
    if (type->array_kind != ArrayKind::Variable) {
      multiply(make_size(context, type->length, location));
    } else if (type->bound && context.body->owns(type->bound->length)) {
      multiply(context.refer_to(&type->bound->length, location));
    } else {
      // The bound belongs to a prototype, where nothing is evaluated.
      multiply(context.refer_to(context.make_local(nullptr, context.types.size_type(), location), location));
    }
  }
  multiply(make_size(context, type->size(), location));
  return product;
}

Expr* check_size_of_type(Context& context, const Type* type, SourceLocation location) {
  return check_measurable(context, type, "sizeof", location) ? size_of(context, type, location)
                                                             : context.error_expr(location);
}

Expr* check_size_of_value(Context& context, Expr* operand, SourceLocation location) {
  if (operand->is_bit_field()) return context.invalid(location, "'sizeof' applied to a bit-field");
  if (operand->is(ExprKind::Local) && operand->local->was_array) {
    context.warning(Warning::SizeofArrayArgument, location, "'sizeof' on array function parameter '",
                    operand->local->name, "' will return size of '", operand->type, "'");
  }
  Expr* size = check_size_of_type(context, operand->type, location);
  if (size->is_number()) {
    size->op = Operator::SizeOf;
    size->left = operand;
  }
  if (!operand->type->has_variable_size || size->is_error()) return size;
  return sequence(context, value_of(context, operand), size);
}

Expr* check_alignment_of_type(Context& context, const Type* type, bool is_preferred, SourceLocation location) {
  const Type* measured = is_preferred ? type->innermost_element() : type;
  if (!check_measurable(context, measured, "_Alignof", location)) return context.error_expr(location);
  if (is_preferred) return make_size(context, context.types.preferred_alignment(type), location);
  return make_size(context, type->alignment(), location);
}

Expr* check_alignment_of_value(Context& context, const Expr* operand, SourceLocation location) {
  if (operand->is_bit_field()) return context.invalid(location, "'__alignof' applied to a bit-field");
  if (operand->is(ExprKind::Member)) return make_size(context, operand->field->alignment, location);
  if (operand->is(ExprKind::Local)) return make_size(context, operand->local->alignment, location);
  if (operand->is(ExprKind::Global) && operand->global.entity->requested_alignment) {
    return make_size(context, operand->global.entity->requested_alignment, location);
  }
  return check_alignment_of_type(context, operand->type, true, location);
}

}  // namespace prism::frontend
