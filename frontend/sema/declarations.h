// Declaring typedefs, variables and functions: scopes, linkage, and the rules for declaring a name again.
#pragma once

#include "frontend/sema/declarators.h"
#include "frontend/sema/initializers.h"

namespace prism::frontend {

/// Declares one name. `is_definition` says that an initializer or a function body follows.
Entity* declare(Context& context, const Specifiers& specifiers, const Declarator& declarator, bool is_definition);
Local* declare_parameter(Context& context, const Specifiers& specifiers, const Declarator& declarator);
/// What a call to an undeclared name does.
void declare_implicitly(Context& context, Identifier* name, SourceLocation location);

/// `builder` is null where there is no initializer.
void finish_static_object(Context& context, Global& object, InitializerBuilder* builder);
DeclarationStatement* finish_automatic_object(Context& context, Local& object, InitializerBuilder* builder);
Expr* finish_compound_literal(Context& context, const Specifiers& specifiers, InitializerBuilder& builder,
                              SourceLocation location);
/// The type to initialize an entity as; the error type, after a message, if it cannot be initialized.
const Type* initialized_type(Context& context, const Entity& entity, const Declarator& declarator);

/// `target` is null unless the pragma makes an alias.
void apply_weak_pragma(Context& context, Identifier* name, Identifier* target, SourceLocation location);
/// Completes tentative definitions, resolves aliases, and warns about what was never used.
void finish_unit(Context& context);

/// Binds a name that may not be declared twice in one scope.
void bind_new_name(Context& context, Entity& entity);
/// What `aligned` and `_Alignas` ask for, or zero.
uint32_t requested_alignment(Context& context, const Specifiers& specifiers, const Declarator& declarator);
/// Warns unless the type is a union that can be passed as its first member.
bool check_transparent_union(Context& context, const Type* type, SourceLocation location);

/// Declares a function, or an object that has linkage.
Global* declare_linked(Context& context, const Specifiers& specifiers, const Declarator& declarator,
                       bool is_definition);
/// Makes the Global for the first declaration of such a name, and does not bind it.
Global* make_linked(Context& context, Identifier* name, const Type* type, Linkage linkage, SourceLocation location);
/// Gives a global the attributes and the assembler name of one of its declarations.
void apply_symbol_attributes(Context& context, Global& global, const Specifiers& specifiers,
                             const Declarator& declarator);

}  // namespace prism::frontend
