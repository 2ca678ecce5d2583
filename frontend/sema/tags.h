// Declaring and defining structs, unions and enums.
#pragma once

#include <span>
#include <vector>

#include "frontend/sema/declarators.h"

namespace prism::frontend {

enum class TagUse : uint8_t {
  Reference,    ///< `struct s *p`: whatever is visible, or else a new one.
  Declaration,  ///< `struct s;`: that of this scope, or else a new one.
  Definition,
};

/// `name` is null for a definition without a tag.
Tag* declare_tag(Context& context, TypeKind kind, Identifier* name, TagUse use, SourceLocation location);

/// `width` is null unless it is a bit-field.
Field check_field(Context& context, const Specifiers& specifiers, const Declarator& declarator, Expr* width);
void complete_record(Context& context, Tag& tag, std::span<Field> fields, const Attributes& attributes);

/// Gives an enum the type in `enum e : type`.
void fix_underlying_type(Context& context, Tag& tag, const Type* type, SourceLocation location);

class EnumBuilder {
 public:
  EnumBuilder(Context& context, Tag& tag) : context_(context), tag_(tag) {}

  /// `value` is null where it is one more than the one before.
  void add(Identifier* name, Expr* value, const Attributes& attributes, SourceLocation location);
  void complete(const Attributes& attributes);

 private:
  Expr* next_value(SourceLocation location);
  const Type* narrowest_type(unsigned least_size, const Type* signedness) const;

  Context& context_;
  Tag& tag_;
  std::vector<Entity*> entities_;
};

}  // namespace prism::frontend
