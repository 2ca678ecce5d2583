#include "frontend/sema/context.h"

#include "frontend/sema/fold.h"

namespace prism::frontend {

Context::Context(const LanguageOptions& language, const TargetFacts& target, const SourceManager& sources,
                 Diagnostics& diagnostics, IdentifierTable& identifiers)
    : language(language),
      target(target),
      sources(sources),
      diagnostics(diagnostics),
      identifiers(identifiers),
      types(target, target.char_is_signed),
      pragma_pack(language.initial_pack),
      body(std::make_shared<FunctionBody>()) {}

Expr* Context::make_integer(const Type* type, Uint128 value, SourceLocation location) {
  Expr* made = make(ExprKind::Integer, type, location);
  made->bits = wrap_integer(value, type);
  return made;
}

Expr* Context::make_floating(const Type* type, ExactFloat value, SourceLocation location) {
  Expr* made = make(ExprKind::Floating, type, location);
  made->bits = value.bits;
  return made;
}

Expr* Context::make_builtin(Builtin builtin, const Type* type, SourceLocation location,
                            std::span<Expr* const> arguments) {
  Expr* made = make(ExprKind::Builtin, type, location);
  made->builtin = builtin;
  made->arguments = body->arena.copy(arguments.data(), arguments.size());
  for (const Expr* argument : arguments) made->has_effects |= argument->has_effects;
  return made;
}

Expr* Context::refer_to(Local* local, SourceLocation location) {
  Expr* made = make(ExprKind::Local, local->type, location);
  made->local = local;
  made->is_lvalue = true;
  return made;
}

Expr* Context::refer_to(Global* global, const Type* type, SourceLocation location) {
  Expr* made = make(ExprKind::Global, type, location);
  const uint32_t alignment = global->requested_alignment ? global->requested_alignment : type->alignment();
  made->global = {global, static_cast<uint32_t>(body->references.size()), alignment};
  made->is_lvalue = !type->is_function();
  body->references.push_back(global);
  return made;
}

void Context::add_local(Local& local, const Type* type, SourceLocation location) {
  local.kind = EntityKind::Local;
  local.type = type;
  local.location = location;
  local.alignment = types.preferred_alignment(type);
  local.index = body->locals.size();
  body->locals.push_back(&local);
}

Local* Context::make_local(Identifier* name, const Type* type, SourceLocation location) {
  Local* local = body->arena.make<Local>();
  local->name = name;
  add_local(*local, type, location);
  return local;
}

Global* Context::make_global(GlobalKind kind, Identifier* name, const Type* type, SourceLocation location) {
  Global& global = globals.emplace_back();
  global.kind = EntityKind::Global;
  global.global_kind = kind;
  global.name = name;
  global.type = type;
  global.location = location;
  return &global;
}

Global* Context::find_linked(const Identifier* name) const {
  const Binding* binding = name->ordinary;
  while (binding && binding->depth > 0) binding = binding->shadowed;
  if (binding && binding->entity->kind == EntityKind::Global) return static_cast<Global*>(binding->entity);
  if (hidden_globals.empty()) return nullptr;
  const auto found = hidden_globals.find(name);
  return found == hidden_globals.end() ? nullptr : found->second;
}

Global* Context::helper(std::string_view name) {
  Identifier* identifier = identifiers.intern(name);
  Global*& function = helpers[identifier];
  if (!function) {
    function = make_global(GlobalKind::Function, identifier, types.function(types.void_type(), {}, false, false), {});
    function->linkage = Linkage::External;
    function->is_implicit = true;
  }
  return function;
}

void Context::require_helper(std::string_view name) {
  std::erase_if(body->helpers, [&](const auto& known) { return !body->references[known.second]; });
  if (std::any_of(body->helpers.begin(), body->helpers.end(), [&](const auto& known) { return known.first == name; }))
    return;
  body->helpers.emplace_back(name, body->references.size());
  body->references.push_back(helper(name));
}

void Context::drop_references(size_t first) {
  for (Global*& reference : std::span(body->references).subspan(first)) {
    if (reference && reference->global_kind != GlobalKind::Label) reference = nullptr;
  }
}

}  // namespace prism::frontend
