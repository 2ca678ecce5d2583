#include "frontend/warnings/declarations.h"

#include "support/source_manager.h"

namespace prism::frontend {
namespace {

void check_main(Context& context, const Specifiers& specifiers, const Declarator& declarator) {
  const Type* type = declarator.type;
  if (specifiers.is_inline) context.warning(Warning::Constraint, declarator.location, "cannot inline function 'main'");
  if (specifiers.is_noreturn) context.warning(Warning::Constraint, declarator.location, "'main' declared '_Noreturn'");
  if (!type->element->is(TypeKind::Int) && !type->element->is_error())
    context.warning(Warning::Main, declarator.location, "return type of 'main' is not 'int'");
  if (!type->parameters.empty() && !type->parameters[0]->is(TypeKind::Int))
    context.warning(Warning::Main, declarator.location, "first argument of 'main' should be 'int'");
  if (type->parameters.size() == 1 || type->parameters.size() > 3)
    context.warning(Warning::Main, declarator.location, "'main' takes only zero or two arguments");
}

void check_definition(Context& context, const Specifiers& specifiers, const Declarator& declarator,
                      const Global* earlier) {
  const bool was_declared = earlier && !earlier->is_implicit;
  const bool had_prototype = was_declared && earlier->type->has_prototype;
  if (!declarator.type->has_prototype && !had_prototype && !declarator.parameters->parameters.empty())
    context.warning(Warning::StrictPrototypes, declarator.location, "function declaration isn't a prototype");
  if (specifiers.storage == StorageClass::Static || (earlier && earlier->linkage == Linkage::Internal)) return;
  if (declarator.name->name == "main") {
    if (context.language.hosted) check_main(context, specifiers, declarator);
  } else if (specifiers.is_inline || had_prototype) {
    return;
  } else if (context.diagnostics.is_enabled(Warning::MissingPrototypes, declarator.location)) {
    context.warning(Warning::MissingPrototypes, declarator.location, "no previous prototype for '", declarator.name,
                    "'");
  } else if (!was_declared) {
    context.warning(Warning::MissingDeclarations, declarator.location, "no previous declaration for '", declarator.name,
                    "'");
  }
}

}  // namespace

void warn_if_shadowing(Context& context, const Identifier* name, SourceLocation location) {
  const Binding* hidden = name->ordinary;
  if (!hidden || !context.may_warn(Warning::Shadow) || context.scopes.is_innermost(hidden)) return;
  const Entity& entity = *hidden->entity;
  if (hidden->type->is_function() || hidden->type->is_error() || context.sources.is_in_system_header(entity.location))
    return;
  std::string_view what = hidden->depth == 0 ? "a global declaration" : "a previous local";
  if (entity.kind == EntityKind::Local && static_cast<const Local&>(entity).is_parameter) what = "a parameter";
  context.warning(Warning::Shadow, location, "declaration of '", name, "' shadows ", what)
      .note(entity.location, "shadowed declaration is here");
}

void warn_about_linked(Context& context, const Specifiers& specifiers, const Declarator& declarator,
                       bool is_definition) {
  if (is_definition) {
    if (declarator.type->is_function() && declarator.parameters)
      check_definition(context, specifiers, declarator, context.find_linked(declarator.name));
    return;
  }
  const bool is_extern = specifiers.storage == StorageClass::Extern;
  if (is_extern && !context.scopes.is_file_scope())
    context.warning(Warning::NestedExterns, declarator.location, "nested extern declaration of '", declarator.name,
                    "'");
  if (!context.may_warn(Warning::RedundantDecls) || (!is_extern && !declarator.type->is_function())) return;
  const Global* earlier = context.find_linked(declarator.name);
  if (!earlier || earlier->is_implicit || !declarator.assembler_name.empty()) return;
  // These define the name.
  if (declarator.attributes.has(AttributeKind::Alias) || declarator.attributes.has(AttributeKind::Ifunc)) return;
  context.warning(Warning::RedundantDecls, declarator.location, "redundant redeclaration of '", declarator.name, "'")
      .note(earlier->location, "previous declaration is here");
}

}  // namespace prism::frontend
