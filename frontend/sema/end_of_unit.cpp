// What can be settled only when the whole file has been read: tentative definitions, renamed symbols and aliases.
#include "frontend/sema/declarations.h"
#include "frontend/warnings/unused.h"

namespace prism::frontend {
namespace {

void finish_tentative(Context& context, Global& object) {
  if (object.type->is_incomplete_array()) {
    context.warning(Warning::General, object.location, "array '", object.name, "' assumed to have one element");
    object.type = context.types.array_of(object.type->element, 1);
  } else if (!object.type->is_complete()) {
    context.error(object.location, "storage size of '", object.name, "' isn't known");
  }
  object.is_defined = true;
  context.changed_definitions.push_back(&object);
}

void define_weak_alias(Context& context, const Context::WeakAlias& pragma) {
  Global* alias = context.find_linked(pragma.name);
  const Global* target = context.find_linked(pragma.target);
  if (!alias)
    alias = make_linked(context, pragma.name, target ? target->type : context.types.int_type(), Linkage::External,
                        pragma.location);
  alias->attributes.add(context.arena, {AttributeKind::Alias, pragma.location, 0, pragma.target->name});
}

/// The name that an alias, a weak reference or an ifunc gives, or null. It is that of a symbol, not of a C identifier.
const AttributeArgument* target_of(const Global& alias) {
  for (AttributeKind kind : {AttributeKind::Alias, AttributeKind::Ifunc, AttributeKind::WeakRef}) {
    if (const AttributeArgument* target = alias.attributes.argument(kind)) return target;
  }
  return nullptr;
}

using Definitions = boost::unordered_flat_map<std::string_view, Global*>;

Definitions definitions_by_symbol(Context& context) {
  Definitions definitions;
  for (Global& global : context.globals) {
    const bool is_here = (global.is_defined && !global.is_inline_only()) || global.attributes.has(AttributeKind::Alias);
    if (global.linkage != Linkage::None && is_here && !global.attributes.has(AttributeKind::WeakRef))
      definitions[global.symbol_name()] = &global;
  }
  return definitions;
}

void resolve_alias(Context& context, Global& alias, std::string_view target, const Definitions& definitions) {
  const auto found = definitions.find(target);
  if (alias.is_inline_only()) {
    alias.is_defined = alias.is_inline = false;
    alias.body.reset();
  }
  if (alias.is_defined && !alias.is_tentative) {
    context.error(alias.location, "'", alias.name, "' defined both normally and as an alias");
  } else if (found != definitions.end()) {
    if (alias.attributes.has(AttributeKind::Alias) && alias.is_function() != found->second->is_function())
      context.error(alias.location, "'", alias.name, "' is an alias between a function and a variable");
    alias.alias_of = found->second;
    found->second->is_used = true;
    if (alias.attributes.has(AttributeKind::WeakRef)) alias.assembler_name = {};
  } else if (!alias.attributes.has(AttributeKind::WeakRef)) {
    context.error(alias.location, "'", alias.name, "' aliased to undefined symbol '", target, "'");
  }
  alias.is_defined = alias.alias_of != nullptr;
  alias.is_tentative = false;
  if (alias.is_defined) context.changed_definitions.push_back(&alias);
}

void resolve_aliases(Context& context) {
  Definitions definitions;
  for (Global& alias : context.globals) {
    const AttributeArgument* target = target_of(alias);
    if (!target) continue;
    if (definitions.empty()) definitions = definitions_by_symbol(context);
    resolve_alias(context, alias, target->text, definitions);
  }
}

/// Follows each chain until it meets an alias that was met before. It is a cycle if that was on the same walk.
void break_alias_cycles(Context& context) {
  boost::unordered_flat_map<const Global*, const Global*> reached_from;
  for (Global& start : context.globals) {
    Global* alias = &start;
    while (alias->alias_of && reached_from.emplace(alias, &start).second) alias = alias->alias_of;
    if (!alias->alias_of || reached_from.at(alias) != &start) continue;
    context.error(alias->location, "'", alias->name, "' is part of an alias cycle");
    alias->alias_of = nullptr;
  }
}

}  // namespace

void finish_unit(Context& context) {
  for (const Context::WeakAlias& pragma : context.weak_aliases) define_weak_alias(context, pragma);
  for (Global& global : context.globals) {
    if (global.is_tentative && !global.is_defined) finish_tentative(context, global);
    if (global.linkage != Linkage::External || !global.assembler_name.empty() || context.pragma_renames.empty())
      continue;
    if (const auto renamed = context.pragma_renames.find(global.name); renamed != context.pragma_renames.end())
      global.assembler_name = renamed->second;
  }
  resolve_aliases(context);
  break_alias_cycles(context);
  for (Global& global : context.globals) warn_if_unused_in_file(context, global);
}

}  // namespace prism::frontend
