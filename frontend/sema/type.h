// C's types.
//
// A qualified type or a typedef is a copy of the type that it stands for, so asking for a kind or a size never
// follows a chain. `const size_t` has the kind UnsignedLong; its `unqualified` is `size_t`, its `plain` is
// `unsigned long`. Types never change once made, apart from caches that only the parser thread reads, and a tag
// changes only while it is incomplete. That is what lets other threads lower functions while the parser reads on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "support/bits.h"
#include "support/source_location.h"
#include "support/target_facts.h"

namespace prism::frontend {

struct Identifier;
struct Type;
struct ArrayBound;

/// Each signed integer kind from SignedChar on is followed by its unsigned one, in order of rank.
enum class TypeKind : uint8_t {
  Error,  ///< Of something already reported; it causes no further message.
  Void,
  Bool,
  Char,
  SignedChar,
  UnsignedChar,
  Short,
  UnsignedShort,
  Int,
  UnsignedInt,
  Long,
  UnsignedLong,
  LongLong,
  UnsignedLongLong,
  Int128,
  UnsignedInt128,
  BitInt,
  Enum,
  Float,
  Float32,
  Float32x,
  Double,
  Float64,
  Float64x,
  LongDouble,
  Float128,
  NullPointer,
  Pointer,
  Complex,
  Vector,
  Array,
  Struct,
  Union,
  Function,
};

using Qualifiers = uint8_t;
namespace qualifier {
constexpr Qualifiers is_const = 1, is_volatile = 2, is_restrict = 4, is_atomic = 8;
/// No keyword gives this. It marks the scalars of a record whose `scalar_storage_order` is not the target's.
constexpr Qualifiers is_reversed = 16;
}  // namespace qualifier

struct Field {
  Identifier* name = nullptr;  ///< Null for padding bit-fields and for anonymous structs and unions.
  const Type* type = nullptr;
  SourceLocation location;
  uint32_t requested_alignment = 0;
  uint32_t alignment = 1;
  uint64_t offset = 0;     ///< In bytes; for a bit-field, of the byte with its first bit.
  uint8_t bit_offset = 0;  ///< 0 to 7, from the low bit of that byte, or from the high bit on big-endian targets.
  uint8_t bit_width = 0;
  bool is_bit_field = false;
  bool is_packed = false;
  bool is_deprecated = false;
  bool is_unavailable = false;
  /// The bytes that a store to a bit-field may rewrite: those of its run of bit-fields, with the padding after it.
  uint64_t run_begin = 0, run_end = 0;

  bool is_padding() const { return is_bit_field && !name; }
};

struct Enumerator {
  Identifier* name = nullptr;
  Uint128 value = 0;
};

/// A struct, union or enum.
struct Tag {
  Identifier* name = nullptr;
  SourceLocation location;
  const Type* type = nullptr;
  uint64_t size = 0;
  uint32_t alignment = 1;
  bool is_complete = false;
  bool is_being_defined = false;
  bool has_const_member = false;
  bool has_volatile_member = false;
  bool has_fixed_underlying_type = false;
  bool is_transparent_union = false;
  bool may_alias = false;
  bool has_flexible_array = false;  ///< As its own last member, or in a member if it is a union.
  bool is_deprecated = false;
  bool is_unavailable = false;
  bool may_be_unused = false;  ///< Its variables may.
  std::span<const Field> fields;
  std::span<const Enumerator> enumerators;
  const Type* underlying = nullptr;  ///< Of an enum.
};

/// The name that a typedef gives to a type.
struct TypedefName {
  Identifier* name = nullptr;
  SourceLocation location;
  const Type* named = nullptr;
};

enum class ArrayKind : uint8_t { Fixed, Incomplete, Variable };

struct Type {
  TypeKind kind = TypeKind::Error;
  Qualifiers qualifiers = 0;  ///< An array has those of its elements.
  FloatFormat format = FloatFormat::Double;
  ArrayKind array_kind = ArrayKind::Fixed;
  bool has_sign = false;  ///< Ask `is_signed()`, which also knows enums.
  uint8_t bit_width = 0;  ///< Ask `width()`.
  uint8_t register_parameters = usual_register_parameters;
  bool has_prototype : 1 = false;
  bool is_variadic : 1 = false;
  bool is_variably_modified : 1 = false;
  bool has_variable_size : 1 = false;
  bool may_alias : 1 = false;
  bool is_transparent_union : 1 = false;
  bool has_requested_alignment : 1 = false;
  bool is_register_vector : 1 = false;  ///< A vector that the target keeps in a register.
  FloatPassing float_passing = FloatPassing::Usual;
  Convention convention = Convention::Usual;
  uint32_t own_alignment = 0;  ///< Zero where the tag's holds.
  uint64_t own_size = 0;
  uint64_t length = 0;            ///< Of a fixed array or a vector.
  const Type* element = nullptr;  ///< Also what a pointer points to, and what a function returns.
  Tag* tag = nullptr;
  ArrayBound* bound = nullptr;  ///< Of a variable-length array; null for `[*]`.
  std::span<const Type* const> parameters;
  const TypedefName* typedef_name = nullptr;
  const Type* unqualified = nullptr;
  const Type* plain = nullptr;

  mutable const Type* cached_pointer = nullptr;
  mutable const Type* next_qualified = nullptr;

  uint64_t size() const { return tag ? tag->size : own_size; }
  uint32_t alignment() const { return own_alignment ? own_alignment : tag->alignment; }
  /// The number of value bits of an integer, with the sign.
  unsigned width() const { return tag ? tag->underlying->bit_width : bit_width; }
  bool is_signed() const { return kind == TypeKind::Enum ? tag->underlying->has_sign : has_sign; }

  bool is(TypeKind other) const { return kind == other; }
  bool is_error() const { return kind == TypeKind::Error; }
  bool is_void() const { return kind == TypeKind::Void; }
  bool is_bool() const { return (kind == TypeKind::Enum ? tag->underlying->kind : kind) == TypeKind::Bool; }
  bool is_character() const { return kind >= TypeKind::Char && kind <= TypeKind::UnsignedChar; }
  bool is_integer() const { return kind >= TypeKind::Bool && kind <= TypeKind::Enum; }
  bool is_floating() const { return kind >= TypeKind::Float && kind <= TypeKind::Float128; }
  bool is_real() const { return kind >= TypeKind::Bool && kind <= TypeKind::Float128; }
  bool is_complex() const { return kind == TypeKind::Complex; }
  bool is_arithmetic() const { return is_real() || is_complex(); }
  bool is_pointer() const { return kind == TypeKind::Pointer; }
  bool is_pointer_like() const { return kind == TypeKind::Pointer || kind == TypeKind::NullPointer; }
  bool is_scalar() const { return kind >= TypeKind::Bool && kind <= TypeKind::Complex; }
  /// Whether a value of this type is one value of the IR.
  bool is_simple() const { return (kind >= TypeKind::Bool && kind <= TypeKind::Pointer) || is_register_vector; }
  bool is_vector() const { return kind == TypeKind::Vector; }
  bool is_array() const { return kind == TypeKind::Array; }
  bool is_record() const { return kind == TypeKind::Struct || kind == TypeKind::Union; }
  bool is_function() const { return kind == TypeKind::Function; }
  bool is_incomplete_array() const { return is_array() && array_kind == ArrayKind::Incomplete; }
  bool is_complete() const { return tag ? tag->is_complete : !is_void() && !is_function() && !is_incomplete_array(); }

  bool is_const() const { return qualifiers & qualifier::is_const; }
  bool is_volatile() const { return qualifiers & qualifier::is_volatile; }
  bool is_atomic() const { return qualifiers & qualifier::is_atomic; }
  bool is_reversed() const { return qualifiers & qualifier::is_reversed; }
  /// The order of its bytes in memory.
  ByteOrder byte_order(const TargetFacts& target) const {
    return target.is_big_endian() != is_reversed() ? ByteOrder::Big : ByteOrder::Little;
  }

  /// What is left of an array when all its dimensions are taken off.
  const Type* innermost_element() const {
    const Type* type = this;
    while (type->is_array()) type = type->element;
    return type;
  }
};

}  // namespace prism::frontend
