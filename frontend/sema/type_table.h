// Makes types, and knows how large the target's are.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <utility>

#include "frontend/sema/type.h"
#include "support/arena.h"

namespace prism::frontend {

class TypeTable {
 public:
  TypeTable(const TargetFacts& target, bool char_is_signed);

  /// Any type that its kind alone describes.
  const Type* basic(TypeKind kind) const { return basic_[static_cast<size_t>(kind)]; }
  const Type* error() const { return basic(TypeKind::Error); }
  const Type* void_type() const { return basic(TypeKind::Void); }
  const Type* bool_type() const { return basic(TypeKind::Bool); }
  const Type* char_type() const { return basic(TypeKind::Char); }
  const Type* int_type() const { return basic(TypeKind::Int); }
  const Type* unsigned_type() const { return basic(TypeKind::UnsignedInt); }
  const Type* long_type() const { return basic(TypeKind::Long); }
  const Type* double_type() const { return basic(TypeKind::Double); }
  const Type* size_type() const { return integer_of_size(target_.pointer_size, false); }
  const Type* difference_type() const { return integer_of_size(target_.pointer_size, true); }
  const Type* void_pointer() const { return void_type()->cached_pointer; }
  /// The standard type that `mode` attributes and <stdint.h> use for a size, or null.
  const Type* integer_of_size(uint64_t size, bool is_signed) const;
  const Type* with_signedness(const Type* integer, bool is_signed);
  /// The largest size of an object: PTRDIFF_MAX.
  uint64_t size_limit() const { return low_mask(target_.pointer_size * 8 - 1); }

  const Type* bit_int(unsigned width, bool is_signed);
  const Type* pointer_to(const Type* pointee) {
    return pointee->cached_pointer ? pointee->cached_pointer : make_pointer(pointee);
  }
  const Type* complex_of(const Type* part);
  const Type* vector_of(const Type* lane, uint64_t length);
  const Type* array_of(const Type* element, uint64_t length);
  const Type* incomplete_array_of(const Type* element);
  const Type* variable_array_of(const Type* element, ArrayBound* bound);
  /// The same dimension as `array`, of other elements.
  const Type* with_element(const Type* array, const Type* element);
  const Type* function(const Type* result, std::span<const Type* const> parameters, bool has_prototype,
                       bool is_variadic);
  Tag* make_tag(TypeKind kind, Identifier* name, SourceLocation location);

  const Type* qualified(const Type* type, Qualifiers added) {
    return (added & ~type->qualifiers) ? add_qualifiers(type, added) : type;
  }
  /// Unlike `Type::unqualified`, also strips the elements of an array.
  const Type* without_qualifiers(const Type* type);
  const Type* named(const Type* type, Identifier* name, SourceLocation location);
  /// A copy for an attribute to change, which stays compatible with `type`.
  Type* variant(const Type* type);
  const Type* aligned(const Type* type, uint32_t alignment);

  /// What `__alignof__` says, and a variable gets: on i686 it is more than a member of that type gets.
  uint32_t preferred_alignment(const Type* type) const;

  template <class T>
  std::span<T> keep(std::span<const T> items) {
    return arena_.copy(items.data(), items.size());
  }

 private:
  Type* make(TypeKind kind, uint64_t size, uint32_t alignment);
  Type* make_array(const Type* element, ArrayKind kind);
  void add_integer(TypeKind kind, unsigned size, bool is_signed);
  void add_floating(TypeKind kind, FloatFormat format);
  const Type* make_pointer(const Type* pointee);
  const Type* add_qualifiers(const Type* type, Qualifiers added);
  const Type* with_innermost_element(const Type* array, const Type* element);
  uint32_t scalar_alignment(unsigned size) const;

  const TargetFacts& target_;
  Arena arena_;
  std::array<const Type*, static_cast<size_t>(TypeKind::Pointer)> basic_{};
  using Derivations = boost::unordered_flat_map<std::pair<const Type*, uint64_t>, const Type*>;
  Derivations arrays_, vectors_, complexes_, bit_ints_;
};

}  // namespace prism::frontend
