#include "frontend/warnings/unused.h"

#include "frontend/warnings/marks.h"
#include "support/source_manager.h"

namespace prism::frontend {
namespace {

/// The variable that a store changes a part of: `v`, `v.member`, or `v[index]` of an array.
Local* stored_variable(const Expr* target) {
  for (;;) {
    if (target->is(ExprKind::Member) || target->is(ExprKind::ComplexPart)) {
      target = target->left;
      continue;
    }
    if (!target->is(ExprKind::Dereference)) return target->is(ExprKind::Local) ? target->local : nullptr;
    const Expr* address = target->left->is(ExprKind::Binary) ? target->left->left : target->left;
    if (!address->is(ExprKind::Address) || !address->left->type->is_array()) return nullptr;
    target = address->left;
  }
}

void check_dropped_operand(Context& context, const Expr* value, std::string_view useless) {
  if (value->is(ExprKind::Assign)) {
    if (Local* variable = stored_variable(value->left)) --variable->read_count;
    return;
  }
  if (value->type->is_void() || value->is_error()) return;
  if (value->is(ExprKind::Call)) {
    const Global* callee = callee_of(value);
    if (!callee || !callee->attributes.has(AttributeKind::WarnUnusedResult) || context.dead_depth) return;
    context.warning(Warning::UnusedResult, marks(value), "ignoring return value of '", callee->name,
                    "' declared with attribute 'warn_unused_result'");
    return;
  }
  // What a call to a builtin is rewritten into counts as parenthesized.
  if (!context.may_warn(Warning::UnusedValue) || value->is_parenthesized || value->is_loose_constant ||
      value->is_explicit || value->is(ExprKind::Builtin) || value->is(ExprKind::Convert))
    return;
  const bool is_read = value->is(ExprKind::Dereference) && !value->type->is_volatile() && !value->type->is_atomic();
  if (!value->has_effects) {
    context.warning(Warning::UnusedValue, marks(value), useless);
  } else if (is_read || (value->kind >= ExprKind::Negate && value->kind <= ExprKind::Binary)) {
    context.warning(Warning::UnusedValue, marks(value), "value computed is not used");
  }
}

bool is_excused(const Entity& entity) {
  const Type* type = entity.type->innermost_element();
  if (type->is_error() || entity.attributes.has(AttributeKind::Unused) || entity.attributes.has(AttributeKind::Used))
    return true;
  for (const TypedefName* name = type->typedef_name; name; name = name->named->typedef_name) {
    if (name->name->ordinary && name->name->ordinary->entity->attributes.has(AttributeKind::Unused)) return true;
  }
  return type->tag && type->tag->may_be_unused;
}

}  // namespace

void check_discarded(Context& context, const Expr* value) {
  std::string_view useless = "statement with no effect";
  for (; value->is(ExprKind::Comma) && !value->is_parenthesized; value = value->left) {
    check_dropped_operand(context, value->right, "operand of comma expression has no effect");
    useless = "left-hand operand of comma expression has no effect";
  }
  check_dropped_operand(context, value, useless);
}

void warn_if_unused_in_block(Context& context, const Entity& entity) {
  const Local* local = entity.kind == EntityKind::Local ? static_cast<const Local*>(&entity) : nullptr;
  if (local ? local->read_count != 0 : entity.is_used) return;
  if (!entity.name || context.has_faulty_function() || is_excused(entity)) return;

  if (local && local->is_parameter) {
    if (context.body->function->attributes.has(AttributeKind::Naked)) return;
    if (entity.is_used) {
      context.warning(Warning::UnusedButSetParameter, entity.location, "parameter '", entity.name,
                      "' set but not used");
    } else {
      context.warning(Warning::UnusedParameter, entity.location, "unused parameter '", entity.name, "'");
    }
  } else if (entity.kind == EntityKind::Typedef) {
    context.warning(Warning::UnusedLocalTypedefs, entity.location, "typedef '", entity.name,
                    "' locally defined but not used");
  } else if (entity.is_used) {
    if (!entity.type->is_volatile())
      context.warning(Warning::UnusedButSetVariable, entity.location, "variable '", entity.name, "' set but not used");
  } else if (local ||
             (entity.kind == EntityKind::Global && static_cast<const Global&>(entity).linkage == Linkage::None)) {
    context.warning(Warning::UnusedVariable, entity.location, "unused variable '", entity.name, "'");
  }
}

void warn_if_unused_in_file(Context& context, const Global& global) {
  const Attributes& attributes = global.attributes;
  if (global.linkage != Linkage::Internal || context.diagnostics.fault_count() != 0) return;
  if (attributes.has(AttributeKind::WeakRef) || attributes.has(AttributeKind::Alias) ||
      attributes.has(AttributeKind::Ifunc))
    return;
  if (global.is_used) {
    if (global.is_function() && !global.is_defined)
      context.warning(Warning::Constraint, global.location, "'", global.name, "' used but never defined");
    return;
  }
  if (global.is_inline || global.type->is_volatile() || attributes.has(AttributeKind::Constructor) ||
      attributes.has(AttributeKind::Destructor))
    return;

  Warning warning = global.is_function() ? Warning::UnusedFunction : Warning::UnusedVariable;
  if (global.type->is_const()) warning = Warning::UnusedConstVariable;
  if (!context.may_warn(warning) || is_excused(global)) return;
  // A header may offer constants that not every file needs.
  if (global.type->is_const() && context.sources.region(global.location).file != FileId(0)) return;
  context.warning(warning, global.location, "'", global.name,
                  global.is_defined ? "' defined but not used" : "' declared 'static' but never defined");
}

}  // namespace prism::frontend
