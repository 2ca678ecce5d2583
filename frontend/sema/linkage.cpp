// Functions and objects with linkage. All declarations of one such name, in whatever scope, share one Global.
#include "frontend/sema/builtins.h"
#include "frontend/sema/declarations.h"
#include "frontend/sema/type_relations.h"
#include "frontend/warnings/declarations.h"
#include "frontend/warnings/suggestions.h"

namespace prism::frontend {
namespace {

/// As in gcc, these return twice by their name alone.
bool is_known_to_return_twice(std::string_view name) {
  name.remove_prefix(name.starts_with("__") ? 2 : name.starts_with('_') ? 1 : 0);
  return name == "setjmp" || name == "sigsetjmp" || name == "savectx" || name == "vfork" || name == "getcontext";
}

/// One declaration of a name with linkage.
class LinkedDeclaration {
 public:
  LinkedDeclaration(Context& context, const Specifiers& specifiers, const Declarator& declarator, bool is_definition)
      : context_(context),
        specifiers_(specifiers),
        declarator_(declarator),
        name_(declarator.name),
        type_(declarator.type),
        is_definition_(is_definition) {}

  Global* declare() {
    check_storage();
    if (name_->name.starts_with("__") && type_->is_function() && !is_definition_ && !name_->ordinary) {
      if (Global* builtin = find_builtin_function(context_, name_)) return builtin;
    }
    warn_about_linked(context_, specifiers_, declarator_, is_definition_);
    Global* global = context_.find_linked(name_);
    if (!global || !merge_into(*global)) {
      const bool is_internal = specifiers_.storage == StorageClass::Static || specifiers_.is_constexpr;
      global = make_linked(context_, name_, type_, is_internal ? Linkage::Internal : Linkage::External,
                           declarator_.location);
      global->is_thread_local = specifiers_.is_thread_local;
      global->is_constexpr = specifiers_.is_constexpr;
    }
    bind(*global);
    apply_symbol_attributes(context_, *global, specifiers_, declarator_);
    if (global->is_function()) {
      note_inlining(*global);
    } else {
      note_storage(*global);
    }
    if (is_definition_) global->location = declarator_.location;
    if (global->is_defined) context_.changed_definitions.push_back(global);
    return global;
  }

 private:
  template <class... Parts>
  void error(const Parts&... parts) {
    context_.error(declarator_.location, parts...);
  }
  template <class... Parts>
  bool conflict(const Entity& earlier, const Parts&... parts) {
    const auto report = context_.error(declarator_.location, parts...);
    if (earlier.location) report.note(earlier.location, "previous declaration is here");
    return false;
  }

  void check_storage() {
    const StorageClass storage = specifiers_.storage;
    const bool is_at_file_scope = context_.scopes.is_file_scope();
    if (type_->is_function()) {
      const bool is_bad = storage == StorageClass::Register || storage == StorageClass::Auto ||
                          specifiers_.is_thread_local || specifiers_.is_constexpr ||
                          (storage == StorageClass::Static && !is_at_file_scope);
      if (is_bad) error("invalid storage class for function '", name_, "'");
      if (specifiers_.alignment) error("alignment specified for function '", name_, "'");
    } else if (storage == StorageClass::Register && !declarator_.assembler_name.empty()) {
      if (is_definition_) error("global register variable has initial value");
      if (!type_->is_simple() && !type_->is_error()) error("data type of '", name_, "' isn't suitable for a register");
    } else if (storage == StorageClass::Register || storage == StorageClass::Auto) {
      error("file-scope declaration of '", name_, "' specifies '",
            storage == StorageClass::Auto ? "auto'" : "register'");
    } else if (storage == StorageClass::Extern && is_definition_) {
      if (!is_at_file_scope) return error("'", name_, "' has both 'extern' and initializer");
      if (!type_->is_const())
        context_.warning(Warning::General, declarator_.location, "'", name_, "' initialized and declared 'extern'");
    }
    if (type_->is_variably_modified) {
      error("'", name_, "' has linkage, so its type cannot be variably modified");
      type_ = context_.types.error();
    }
  }

  /// A GNU `extern inline` definition gives way to a real one.
  bool replaces_inline_body(const Global& earlier) const {
    const bool is_gnu = earlier.attributes.has(AttributeKind::GnuInline);
    const bool is_extern_inline = specifiers_.is_inline && specifiers_.storage == StorageClass::Extern;
    return is_gnu && earlier.is_defined && earlier.is_inline_only() && !is_extern_inline;
  }

  bool merge_type(Global& earlier) {
    const bool is_old_style_definition = is_definition_ && type_->is_function() && !type_->has_prototype;
    if (earlier.is_implicit && !are_compatible(earlier.type, type_) && (earlier.builtin || type_->element->is_void())) {
      context_.warning(Warning::General, declarator_.location, "conflicting types for '", name_, "'; have '", type_,
                       "'");
      earlier.type = type_;
      earlier.builtin = nullptr;
      return true;
    }
    if (earlier.is_implicit && earlier.builtin) earlier.type = type_;
    // The parameters of an old-style definition are compared once they have been declared.
    const bool is_compatible = is_old_style_definition
                                   ? are_compatible_unqualified(earlier.type->element, type_->element)
                                   : are_compatible(earlier.type, type_) &&
                                         (!earlier.old_style_type || fits_old_style(*earlier.old_style_type));
    if (!is_compatible) return conflict(earlier, "conflicting types for '", name_, "'; have '", type_, "'");
    earlier.type = composite_type(context_.types, type_, earlier.type);
    return true;
  }

  bool fits_old_style(const Type& definition) const {
    return !type_->has_prototype ||
           std::equal(definition.parameters.begin(), definition.parameters.end(), type_->parameters.begin(),
                      type_->parameters.end(), are_compatible_unqualified);
  }

  bool merge_into(Global& earlier) {
    if (type_->is_error() || earlier.type->is_error()) return false;
    if (earlier.is_function() != type_->is_function())
      return conflict(earlier, "'", name_, "' redeclared as different kind of symbol");
    if (!merge_type(earlier)) return false;
    const bool is_static = specifiers_.storage == StorageClass::Static || specifiers_.is_constexpr;
    if (replaces_inline_body(earlier) && (is_definition_ || is_static)) {
      earlier.is_defined = earlier.is_inline = false;
      earlier.body.reset();
      earlier.attributes.remove(AttributeKind::AlwaysInline);
      if (is_static) earlier.linkage = Linkage::Internal;
    }
    if (is_static && earlier.linkage == Linkage::External) {
      return conflict(earlier, "static declaration of '", name_, "' follows non-static declaration");
    }
    if (!is_static && specifiers_.storage != StorageClass::Extern && !type_->is_function() &&
        earlier.linkage == Linkage::Internal) {
      return conflict(earlier, "non-static declaration of '", name_, "' follows static declaration");
    }
    const bool is_hidden = name_->ordinary && name_->ordinary->entity != &earlier;
    if (is_hidden && earlier.linkage == Linkage::Internal && !type_->is_function())
      return conflict(earlier, "variable '", name_, "' previously declared 'static' redeclared 'extern'");
    if (earlier.is_thread_local != specifiers_.is_thread_local)
      return conflict(earlier, "'", name_, "' is thread-local in only one of its declarations");
    if (is_definition_ && earlier.is_defined) return conflict(earlier, "redefinition of '", name_, "'");
    earlier.is_implicit = false;
    return true;
  }

  void bind(Global& global) {
    Binding* binding = name_->ordinary;
    // What a declaration that is out of sight says about an object's type does not count here.
    const Type* type = global.type;
    if (!global.is_function() && !is_definition_)
      type = binding && binding->entity == &global ? composite_type(context_.types, type_, binding->type) : type_;
    if (!context_.scopes.is_innermost(binding)) {
      context_.scopes.bind(name_->ordinary, &global, type);
      return;
    }
    const Entity& earlier = *binding->entity;
    const bool has_linkage =
        earlier.kind == EntityKind::Global && static_cast<const Global&>(earlier).linkage != Linkage::None;
    if (!has_linkage && !earlier.type->is_error())
      conflict(earlier, "'", name_, "' redeclared as different kind of symbol");
    binding->entity = &global;
    binding->type = type;
  }

  void note_storage(Global& object) {
    if (specifiers_.storage == StorageClass::Register) {
      if (object.is_tentative || object.is_defined || (object.is_used && !object.is_register)) {
        error("'", name_, "' was declared and used as a variable in memory");
      }
      if (!std::exchange(object.is_register, true)) context_.global_registers.push_back(&object);
    } else if (object.is_register) {
      if (specifiers_.storage != StorageClass::Extern || is_definition_)
        error("'", name_, "' was declared as a register variable");
    } else if (context_.scopes.is_file_scope() && specifiers_.storage != StorageClass::Extern && !object.is_defined) {
      object.is_tentative = !is_definition_;
    }
  }

  void note_inlining(Global& function) const {
    const bool is_extern = specifiers_.storage == StorageClass::Extern;
    function.is_inline |= specifiers_.is_inline;
    if (context_.language.gnu89_inline) function.attributes.add(AttributeKind::GnuInline);
    if (!context_.scopes.is_file_scope()) return;
    function.is_external_in_c99 |= is_extern || !specifiers_.is_inline;
    function.is_external_in_gnu |= specifiers_.is_inline ? !is_extern : is_definition_;
  }

  Context& context_;
  const Specifiers& specifiers_;
  const Declarator& declarator_;
  Identifier* name_;
  const Type* type_;
  bool is_definition_;
};

void check_choice(Context& context, const Attributes& attributes, AttributeKind kind,
                  std::initializer_list<std::string_view> choices) {
  const AttributeArgument* argument = attributes.argument(kind);
  if (argument && std::find(choices.begin(), choices.end(), argument->text) == choices.end()) {
    context.error(argument->location, "invalid attribute argument \"", argument->text, "\"");
  }
}

void add_attributes(Context& context, Global& global, const Declarator& declarator) {
  using enum AttributeKind;
  Attributes attributes = declarator.attributes;
  check_choice(context, attributes, Visibility, {"default", "hidden", "protected", "internal"});
  check_choice(context, attributes, TlsModel, {"global-dynamic", "local-dynamic", "initial-exec", "local-exec"});
  const bool is_public = global.linkage == Linkage::External;
  if (attributes.has(WeakRef) && is_public) {
    context.error(declarator.location, "'weakref' symbol '", global.name, "' must have static linkage");
  } else if (attributes.has(Weak) && !is_public && !attributes.has(WeakRef)) {
    context.error(declarator.location, "weak declaration of '", global.name, "' must be public");
  }
  if (attributes.has(Section) && global.attributes.has(Section) &&
      attributes.text(Section) != global.attributes.text(Section)) {
    context.warning(Warning::Attributes, declarator.location, "ignoring section '", attributes.text(Section),
                    "', which conflicts with the earlier '", global.attributes.text(Section), "'");
    attributes.remove(Section);
  }
  global.attributes.add_all(context.arena, attributes);
  if (global.attributes.has(WeakRef))
    global.assembler_name = global.attributes.text(global.attributes.has(Alias) ? Alias : WeakRef);
}

/// As in gcc, the first `asm ("name")` holds.
void rename(Context& context, Global& global, const Declarator& declarator) {
  if (global.assembler_name.empty() || global.attributes.has(AttributeKind::WeakRef)) {
    global.assembler_name = declarator.assembler_name;
  } else if (global.assembler_name != declarator.assembler_name) {
    context.warning(Warning::Pragmas, declarator.location, "ignoring the name '", declarator.assembler_name,
                    "', which conflicts with the earlier '", global.assembler_name, "'");
  }
}

}  // namespace

Global* make_linked(Context& context, Identifier* name, const Type* type, Linkage linkage, SourceLocation location) {
  Global* global =
      context.make_global(type->is_function() ? GlobalKind::Function : GlobalKind::Object, name, type, location);
  global->linkage = linkage;
  if (!context.scopes.is_file_scope()) context.hidden_globals[name] = global;
  if (linkage == Linkage::External && context.weak_names.contains(name)) global->attributes.add(AttributeKind::Weak);
  if (!type->is_function() || linkage != Linkage::External) return global;
  if (is_known_to_return_twice(name->name)) global->attributes.add(AttributeKind::ReturnsTwice);
  if (const BuiltinDescription* builtin = library_description(context, name)) {
    if (matches_builtin(context, *builtin, type)) {
      adopt_builtin(*global, *builtin);
    } else {
      context.warning(Warning::BuiltinDeclarationMismatch, location, "conflicting types for built-in function '", name,
                      "'; expected '", builtin_type(context, *builtin), "'");
    }
  }
  return global;
}

Global* declare_linked(Context& context, const Specifiers& specifiers, const Declarator& declarator,
                       bool is_definition) {
  return LinkedDeclaration(context, specifiers, declarator, is_definition).declare();
}

void apply_symbol_attributes(Context& context, Global& global, const Specifiers& specifiers,
                             const Declarator& declarator) {
  global.requested_alignment =
      std::max(global.requested_alignment, requested_alignment(context, specifiers, declarator));
  if (!declarator.attributes.empty()) add_attributes(context, global, declarator);
  if (!context.pragma_visibility.empty() && !global.attributes.has(AttributeKind::Visibility)) {
    global.attributes.add(context.arena,
                          {AttributeKind::Visibility, declarator.location, 0, context.pragma_visibility});
  }
  if (!declarator.assembler_name.empty()) rename(context, global, declarator);
}

void declare_implicitly(Context& context, Identifier* name, SourceLocation location) {
  constexpr Warning warning = Warning::ImplicitFunctionDeclaration;
  const std::string text = concat("implicit declaration of function '", name, "'");
  const DiagnosticOptions& options = context.diagnostics.options();
  // C90 allows it, so there it is only a warning for those who ask.
  const auto is_asked_for = [&](Warning group) { return options.choices[static_cast<size_t>(group)].enabled == true; };
  const bool is_wanted = context.language.at_least(Standard::C99) || is_asked_for(warning) ||
                         (is_asked_for(Warning::All) && !options.pedantic_errors);
  if (context.language.at_least(Standard::C23)) {
    suggest_name(context, context.error(location, text), name, NameRole::Function, location);
  } else if (is_wanted && context.diagnostics.is_enabled(warning, location)) {
    suggest_name(context, context.warning(warning, location, text), name, NameRole::Function, location);
  }
  Global* function = context.find_linked(name);
  if (!function) {
    const BuiltinDescription* builtin = library_description(context, name);
    const Type* type = builtin ? builtin_type(context, *builtin) : nullptr;
    // There is no prototype to be had for a function that takes a type of the library's own.
    if (!builtin || std::string_view(builtin->signature).find('F') != std::string_view::npos)
      type = context.types.function(builtin ? type->element : context.types.int_type(), {}, false, false);
    function = make_linked(context, name, type, Linkage::External, location);
    function->is_implicit = true;
  } else if (!function->is_implicit && !function->builtin && !function->type->is_error() &&
             (!function->is_function() ||
              !are_compatible_unqualified(function->type->element, context.types.int_type()))) {
    context.error(location, "incompatible implicit declaration of function '", name, "'")
        .note(function->location, "previous declaration is here");
  }
  context.scopes.bind(name->ordinary, function, function->type);
}

void apply_weak_pragma(Context& context, Identifier* name, Identifier* target, SourceLocation location) {
  context.weak_names.insert(name);
  if (target) context.weak_aliases.push_back({name, target, location});
  Global* global = context.find_linked(name);
  if (global && global->linkage == Linkage::External) global->attributes.add(AttributeKind::Weak);
}

}  // namespace prism::frontend
