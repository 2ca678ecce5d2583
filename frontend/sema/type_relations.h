// How types relate: compatibility, composite types, and the promotions and common types of arithmetic.
#pragma once

#include "frontend/sema/type_table.h"

namespace prism::frontend {

bool are_compatible(const Type* first, const Type* second);
/// The same, whatever qualifiers the two have themselves.
bool are_compatible_unqualified(const Type* first, const Type* second);

/// Whether an argument of this type is passed as its first member, and may be given as any member.
inline bool is_transparent_union(const Type* type) {
  return type->is(TypeKind::Union) && (type->is_transparent_union || type->tag->is_transparent_union);
}

/// Whether an atomic object of this type is handled as one integer, and not by libatomic.
inline bool fits_atomic_integer(const TargetFacts& target, const Type* type) {
  return std::has_single_bit(type->size()) && type->size() <= 2U * target.pointer_size;
}

/// The type that says all that two compatible types say: `int[]` and `int[3]` give `int[3]`.
const Type* composite_type(TypeTable& types, const Type* first, const Type* second);

/// The integer promotion; other types are returned as they are.
const Type* promoted_type(const TypeTable& types, const Type* type);
/// What an argument without a prototype is passed as.
const Type* promoted_argument_type(const TypeTable& types, const Type* type);

/// The usual arithmetic conversions of two promoted real types.
const Type* common_real_type(TypeTable& types, const Type* first, const Type* second);

}  // namespace prism::frontend
