#include "frontend/sema/declarations.h"

#include "frontend/sema/access.h"
#include "frontend/sema/calls.h"
#include "frontend/sema/statements.h"
#include "frontend/sema/type_relations.h"
#include "frontend/warnings/declarations.h"
#include "support/source_manager.h"

namespace prism::frontend {
namespace {

void report_redeclaration(Context& context, const Entity& entity, const Entity& earlier) {
  if (earlier.type->is_error()) return;
  const bool is_other_kind =
      (entity.kind >= EntityKind::Typedef || earlier.kind >= EntityKind::Typedef) && entity.kind != earlier.kind;
  const auto report = is_other_kind
                          ? context.error(entity.location, "'", entity.name, "' redeclared as different kind of symbol")
                          : context.error(entity.location, "redefinition of '", entity.name, "'");
  if (earlier.location) report.note(earlier.location, "previous declaration is here");
}

/// Whether two compatible types are also the same, as two typedefs of one name must be.
bool are_same(const Type* first, const Type* second) {
  for (; first->plain != second->plain && first->element; first = first->element, second = second->element) {
    if (first->kind != second->kind || first->array_kind != second->array_kind ||
        first->has_prototype != second->has_prototype)
      return false;
  }
  return first->plain == second->plain;
}

Entity* declare_typedef(Context& context, const Specifiers& specifiers, const Declarator& declarator) {
  TypeTable& types = context.types;
  const Type* type = declarator.type;
  warn_if_shadowing(context, declarator.name, declarator.location);
  if (specifiers.has_alignas)
    context.error(declarator.location, "alignment specified for typedef '", declarator.name, "'");
  if (const uint32_t alignment = declarator.attributes.alignment()) type = types.aligned(type, alignment);
  if (declarator.attributes.has(AttributeKind::TransparentUnion) &&
      check_transparent_union(context, type, declarator.location)) {
    Type* transparent = types.variant(type);
    transparent->is_transparent_union = true;
    type = transparent;
  }
  if (!type->is_error()) type = types.named(type, declarator.name, declarator.location);
  Entity* entity = context.arena.make<Entity>(EntityKind::Typedef, false, false, declarator.location, declarator.name,
                                              type, declarator.attributes);
  entity->says_signed = specifiers.says_signed;

  const Binding* earlier = declarator.name->ordinary;
  if (!context.scopes.is_innermost(earlier) || earlier->entity->kind != EntityKind::Typedef) {
    bind_new_name(context, *entity);
    return entity;
  }
  if (type->is_error() || earlier->type->is_error()) return entity;
  if (earlier->entity->location &&
      (!are_compatible(type, earlier->type) || !are_same(type, earlier->type) || type->is_variably_modified)) {
    context.error(declarator.location, "conflicting types for '", declarator.name, "'; have '", declarator.type, "'")
        .note(earlier->entity->location, "previous declaration is here");
  }
  if (earlier->entity->location && context.may_warn(Warning::Pedantic) &&
      !context.sources.is_in_system_header(earlier->entity->location))
    context.extension_before(Standard::C11, declarator.location, "redefinition of typedef '", declarator.name, "'");
  const bool raises_alignment = type->has_requested_alignment && (!earlier->type->has_requested_alignment ||
                                                                  type->alignment() > earlier->type->alignment());
  if (raises_alignment || !earlier->entity->location) context.scopes.bind(declarator.name->ordinary, entity, type);
  return entity;
}

Entity* declare_static_local(Context& context, const Specifiers& specifiers, const Declarator& declarator) {
  const Type* type = declarator.type;
  if (type->has_variable_size) {
    context.error(declarator.location, "storage size of '", declarator.name, "' isn't constant");
    type = context.types.error();
  }
  Global* object = context.make_global(GlobalKind::Object, declarator.name, type, declarator.location);
  object->owner = context.body->function;
  if (object->owner && object->owner->is_inline_only() && !type->is_const() &&
      !object->owner->attributes.has(AttributeKind::GnuInline))
    context.extension(declarator.location, "'", declarator.name,
                      "' is static but declared in an inline function which is not static");
  object->is_thread_local = specifiers.is_thread_local;
  object->is_constexpr = specifiers.is_constexpr;
  apply_symbol_attributes(context, *object, specifiers, declarator);
  bind_new_name(context, *object);
  return object;
}

Entity* declare_automatic(Context& context, const Specifiers& specifiers, const Declarator& declarator) {
  if (specifiers.is_thread_local) {
    context.error(declarator.location, "function-scope '", declarator.name,
                  "' implicitly auto and declared '_Thread_local'");
  }
  if (declarator.attributes.has(AttributeKind::Section))
    context.error(declarator.location, "section attribute cannot be specified for local variables");
  if (declarator.attributes.has(AttributeKind::Weak))
    context.error(declarator.location, "weak declaration of '", declarator.name, "' must be public");
  if (specifiers.has_alignas && specifiers.storage == StorageClass::Register)
    context.error(declarator.location, "alignment specified for 'register' object '", declarator.name, "'");
  Local* local = context.make_local(declarator.name, declarator.type, declarator.location);
  local->attributes = declarator.attributes;
  local->is_register = specifiers.storage == StorageClass::Register;
  local->alignment = std::max(local->alignment, requested_alignment(context, specifiers, declarator));
  if (local->is_register) local->register_name = declarator.assembler_name;
  bind_new_name(context, *local);
  return local;
}

/// Gives an entity the type that its initializer completed, where its name is looked up too.
void complete_type(Entity& entity, const Type* type) {
  if (entity.type == type || type->is_error()) return;
  entity.type = type;
  if (entity.name && entity.name->ordinary && entity.name->ordinary->entity == &entity)
    entity.name->ordinary->type = type;
}

void require_known_size(Context& context, Entity& object) {
  if (object.type->is_complete()) return;
  if (object.type->is_array()) {
    context.error(object.location, "array size missing in '", object.name, "'");
  } else {
    context.error(object.location, "storage size of '", object.name, "' isn't known");
  }
  object.type = context.types.error();
}

bool has_fixed_value(const Type* type) { return type->is_real() && type->is_const() && !type->is_volatile(); }

void remember_value(Context& context, Entity& object, Uint128 bits) {
  Expr* constant = context.arena.make<Expr>();
  constant->kind = object.type->is_floating() ? ExprKind::Floating : ExprKind::Integer;
  constant->type = object.type->unqualified;
  constant->bits = bits;
  object.constant = constant;
}

void schedule_cleanup(Context& context, Local& object, const AttributeArgument& cleanup) {
  Identifier* name = context.identifiers.intern(cleanup.text);
  if (!name->ordinary || !name->ordinary->type->is_function()) {
    context.error(cleanup.location, "cleanup argument is not a function");
    return;
  }
  object.is_used = true;
  ++object.read_count;
  Expr* address = check_address(context, context.refer_to(&object, object.location), object.location);
  Expr* callee = check_identifier(context, name, object.location, false);
  add_obligation(context, Obligation::Kind::Cleanup, &object,
                 check_call(context, callee, {&address, 1}, object.location));
}

}  // namespace

void bind_new_name(Context& context, Entity& entity) {
  const Binding* earlier = entity.name->ordinary;
  if (context.scopes.is_innermost(earlier)) report_redeclaration(context, entity, *earlier->entity);
  context.scopes.bind(entity.name->ordinary, &entity, entity.type);
}

uint32_t requested_alignment(Context& context, const Specifiers& specifiers, const Declarator& declarator) {
  const uint32_t alignment = std::max(specifiers.alignment, declarator.attributes.alignment());
  if (specifiers.alignment && specifiers.alignment < declarator.type->alignment()) {
    context.error(declarator.location, "'_Alignas' specifiers cannot reduce alignment of '", declarator.shown_name(),
                  "'");
  }
  return alignment;
}

bool check_transparent_union(Context& context, const Type* type, SourceLocation location) {
  const bool is_possible = type->is(TypeKind::Union) && !type->tag->fields.empty() &&
                           !type->tag->fields[0].type->is_floating() && !type->tag->fields[0].type->is_array() &&
                           type->tag->fields[0].type->size() == type->size();
  if (!is_possible) context.warning(Warning::Attributes, location, "'transparent_union' attribute ignored");
  return is_possible;
}

Entity* declare(Context& context, const Specifiers& specifiers, const Declarator& declarator, bool is_definition) {
  const Type* type = declarator.type;
  if (specifiers.is_implicit_int && context.language.at_least(Standard::C99)) {
    context.warning(Warning::ImplicitInt, declarator.location, "type defaults to 'int' in declaration of '",
                    declarator.name, "'");
  }
  const bool is_function = type->is_function() && specifiers.storage != StorageClass::Typedef;
  if ((specifiers.is_inline || specifiers.is_noreturn) && !is_function && !type->is_error()) {
    context.warning(Warning::Constraint, declarator.location, "'", declarator.name,
                    "' is not a function, but is declared '", specifiers.is_inline ? "inline'" : "_Noreturn'");
  }
  if (specifiers.is_constexpr && !is_definition)
    context.error(declarator.location, "'constexpr' requires an initialized data declaration");
  const bool is_linked =
      type->is_function() || specifiers.storage == StorageClass::Extern || context.scopes.is_file_scope();
  if (type->is_variably_modified && !context.scopes.is_file_scope()) {
    if (!type->has_variable_size || specifiers.storage == StorageClass::Typedef)
      add_obligation(context, Obligation::Kind::VariablyModified);
  }
  if (specifiers.storage == StorageClass::Typedef) return declare_typedef(context, specifiers, declarator);
  if (is_linked) return declare_linked(context, specifiers, declarator, is_definition);
  warn_if_shadowing(context, declarator.name, declarator.location);
  if (specifiers.storage == StorageClass::Static || specifiers.is_constexpr)
    return declare_static_local(context, specifiers, declarator);
  return declare_automatic(context, specifiers, declarator);
}

Local* declare_parameter(Context& context, const Specifiers& specifiers, const Declarator& declarator) {
  if ((specifiers.storage != StorageClass::None && specifiers.storage != StorageClass::Register) ||
      specifiers.is_thread_local || specifiers.is_constexpr) {
    context.error(declarator.location, "storage class specified for parameter");
  }
  if (specifiers.has_alignas) context.error(declarator.location, "alignment specified for parameter");
  if (specifiers.is_inline || specifiers.is_noreturn)
    context.warning(Warning::Constraint, declarator.location, "a parameter cannot have a function specifier");
  if (specifiers.is_implicit_int && context.language.at_least(Standard::C99)) {
    context.warning(Warning::ImplicitInt, declarator.location, "type of parameter defaults to 'int'");
  }
  Local* parameter = context.make_local(declarator.name, declarator.type, declarator.location);
  parameter->attributes = declarator.attributes;
  parameter->is_parameter = true;
  parameter->is_register = specifiers.storage == StorageClass::Register;
  parameter->was_array = declarator.was_array;
  parameter->passed_type = declarator.type->unqualified;
  if (parameter->name) bind_new_name(context, *parameter);
  return parameter;
}

const Type* initialized_type(Context& context, const Entity& entity, const Declarator& declarator) {
  const Type* type = entity.type;
  if (entity.kind == EntityKind::Typedef || type->is_function()) {
    context.error(declarator.location, "'", entity.name, "' is initialized like a variable");
  } else if (!type->is_complete() && !type->is_array()) {
    context.error(declarator.location, "variable '", entity.name, "' has initializer but incomplete type");
  } else {
    return type;
  }
  return context.types.error();
}

void finish_static_object(Context& context, Global& object, InitializerBuilder* builder) {
  if (!builder && object.linkage != Linkage::None) return;
  if (builder) {
    complete_type(object, builder->completed_type());
    builder->finish(object);
    if (has_fixed_value(object.type)) {
      if (const auto value = read_constant(context.target, object.data, 0, object.type, nullptr);
          value && !value->base) {
        remember_value(context, object, value->bits);
      }
    }
  } else {
    require_known_size(context, object);
  }
  object.is_defined = true;
  object.is_tentative = false;
  context.changed_definitions.push_back(&object);
}

DeclarationStatement* finish_automatic_object(Context& context, Local& object, InitializerBuilder* builder) {
  auto* statement = make_statement<DeclarationStatement>(context, StatementKind::Declaration, object.location);
  statement->local = &object;
  if (builder) {
    complete_type(object, builder->completed_type());
    const Initializer* initializer = statement->initializer = builder->finish();
    if (has_fixed_value(object.type) && initializer->steps.size() == 1 && initializer->steps[0].value) {
      const auto value = evaluate(context, initializer->steps[0].value, ConstantRules::Strict);
      if (value && !value->base) remember_value(context, object, value->bits);
    }
  } else {
    require_known_size(context, object);
  }
  if (object.type->has_variable_size) {
    statement->variable_size = size_of(context, object.type, object.location);
    add_obligation(context, Obligation::Kind::ReleaseStack, &object);
  }
  if (const AttributeArgument* cleanup = object.attributes.argument(AttributeKind::Cleanup))
    schedule_cleanup(context, object, *cleanup);
  return statement;
}

Expr* finish_compound_literal(Context& context, const Specifiers& specifiers, InitializerBuilder& builder,
                              SourceLocation location) {
  const Type* type = builder.completed_type();
  if (type->is_error()) return context.error_expr(location);
  if (specifiers.alignment && specifiers.alignment < type->alignment())
    context.error(location, "'_Alignas' specifiers cannot reduce alignment of a compound literal");
  if (builder.is_static()) {
    Global* object = context.make_global(GlobalKind::Literal, nullptr, type, location);
    object->is_defined = true;
    object->is_constexpr = specifiers.is_constexpr;
    object->is_thread_local = specifiers.is_thread_local;
    object->requested_alignment = specifiers.alignment;
    builder.finish(*object);
    return context.refer_to(object, type, location);
  }
  Expr* literal = context.make(ExprKind::CompoundLiteral, type, location);
  literal->literal = {context.make_local(nullptr, type, location), builder.finish()};
  literal->literal.object->alignment = std::max(literal->literal.object->alignment, specifiers.alignment);
  literal->is_lvalue = true;
  for (const InitializerStep& step : literal->literal.initializer->steps)
    literal->has_effects |= step.value && step.value->has_effects;
  return literal;
}

}  // namespace prism::frontend
