// The syntax of a declaration as the parser collects it, and the type that it spells.
#pragma once

#include <span>

#include "frontend/sema/context.h"

namespace prism::frontend {

enum class StorageClass : uint8_t { None, Typedef, Extern, Static, Auto, Register };

struct Specifiers {
  SourceLocation location;
  const Type* type = nullptr;
  StorageClass storage = StorageClass::None;
  bool is_thread_local = false;
  bool is_constexpr = false;
  bool is_inline = false;
  bool is_noreturn = false;  ///< The keyword.
  bool has_alignas = false;
  bool is_auto = false;  ///< The keyword, which is a storage class or asks for a deduced type.
  bool is_implicit_int = false;
  bool says_signed = false;  ///< With the keyword, or through a typedef that has it.
  bool is_deduced = false;   ///< `__auto_type`: `type` has only the qualifiers.
  bool has_tag = false;      ///< The type is written with `struct`, `union` or `enum`.
  uint32_t alignment = 0;    ///< From `_Alignas`.
  Attributes attributes;
  Expr* bounds = nullptr;  ///< What a variably modified `typeof` evaluates.

  bool has_storage() const {
    return storage != StorageClass::None || is_thread_local || is_constexpr || is_inline || is_auto;
  }
};

struct ParameterList {
  std::span<Local*> parameters;
  bool has_prototype = false;
  bool is_variadic = false;
  Expr* bounds = nullptr;  ///< Evaluates the lengths of their arrays, if this turns out to be a definition.
  /// The tags and enumerators declared among them, which a definition's body sees.
  std::span<Binding> other_bindings;
  SourceLocation unspecified_length;  ///< Of a `[*]` among them, which a definition may not have.
};

/// One `*`, `[]` or `()`.
struct DeclaratorPart {
  enum class Kind : uint8_t { Pointer, Array, Function };
  Kind kind = Kind::Pointer;
  Qualifiers qualifiers = 0;
  bool is_static = false;
  bool is_star = false;  ///< `[*]`
  SourceLocation location;
  uint32_t alignment = 0;
  Expr* length = nullptr;
  const ParameterList* parameters = nullptr;
};

enum class DeclaratorRole : uint8_t { Ordinary, Parameter, Member, TypeName };

struct Declarator {
  Identifier* name = nullptr;
  SourceLocation location;
  Attributes attributes;  ///< With those of the specifiers.
  std::string_view assembler_name;

  // What `derive_type` finds.
  const Type* type = nullptr;
  Expr* bounds = nullptr;                     ///< Evaluates the lengths of its variable-length arrays; may be null.
  const ParameterList* parameters = nullptr;  ///< If it declares a function by its own parentheses.
  bool was_array = false;                     ///< A parameter that became a pointer.

  /// For messages.
  std::string_view shown_name() const { return name ? name->name : "type name"; }
};

/// `parts` start with the one that is nearest to the name: `*a[3]` is an Array, then a Pointer.
void derive_type(Context& context, const Specifiers& specifiers, std::span<const DeclaratorPart> parts,
                 DeclaratorRole role, Declarator& declarator);

const Type* qualify(Context& context, const Type* type, Qualifiers qualifiers, SourceLocation location);
/// The type that `mode(name)` makes of `type`.
const Type* apply_mode(Context& context, const Type* type, const AttributeArgument& mode);
/// Checks the operand of `aligned` or `_Alignas`; gives zero if it is bad.
uint32_t check_alignment(Context& context, Expr* operand);

}  // namespace prism::frontend
