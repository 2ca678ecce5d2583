#include "frontend/sema/type_table.h"

#include "support/small_vector.h"

namespace prism::frontend {

TypeTable::TypeTable(const TargetFacts& target, bool char_is_signed) : target_(target) {
  using enum TypeKind;
  for (TypeKind kind : {Error, Void}) basic_[static_cast<size_t>(kind)] = make(kind, 1, 1);
  basic_[static_cast<size_t>(NullPointer)] = make(NullPointer, target.pointer_size, target.pointer_size);
  add_integer(Bool, 1, false);
  add_integer(Char, 1, char_is_signed);
  const std::pair<TypeKind, unsigned> sizes[] = {{SignedChar, 1}, {Short, 2},  {Int, 4}, {Long, target.pointer_size},
                                                 {LongLong, 8},   {Int128, 16}};
  for (auto [kind, size] : sizes) {
    add_integer(kind, size, true);
    add_integer(static_cast<TypeKind>(static_cast<int>(kind) + 1), size, false);
  }
  for (TypeKind kind : {Float, Float32}) add_floating(kind, FloatFormat::Single);
  for (TypeKind kind : {Double, Float64, Float32x}) add_floating(kind, FloatFormat::Double);
  add_floating(LongDouble, target.long_double_format);
  add_floating(Float64x, target.long_double_format == FloatFormat::X87 ? FloatFormat::X87 : FloatFormat::Quad);
  add_floating(Float128, FloatFormat::Quad);
  make_pointer(void_type());
}

uint32_t TypeTable::scalar_alignment(unsigned size) const {
  return size == 8 ? target_.eight_byte_alignment : std::min<unsigned>(size, target_.largest_alignment);
}

Type* TypeTable::make(TypeKind kind, uint64_t size, uint32_t alignment) {
  Type* type = arena_.make<Type>();
  type->kind = kind;
  type->own_size = size;
  type->own_alignment = alignment;
  type->unqualified = type->plain = type;
  return type;
}

void TypeTable::add_integer(TypeKind kind, unsigned size, bool is_signed) {
  Type* type = make(kind, size, scalar_alignment(size));
  type->has_sign = is_signed;
  type->bit_width = kind == TypeKind::Bool ? 1 : size * 8;
  basic_[static_cast<size_t>(kind)] = type;
}

void TypeTable::add_floating(TypeKind kind, FloatFormat format) {
  const unsigned size = format == FloatFormat::Single ? 4 : format == FloatFormat::Double ? 8 : 16;
  Type* type = format == target_.long_double_format
                   ? make(kind, target_.long_double_size, target_.long_double_alignment)
                   : make(kind, size, scalar_alignment(size));
  type->format = format;
  basic_[static_cast<size_t>(kind)] = type;
}

const Type* TypeTable::integer_of_size(uint64_t size, bool is_signed) const {
  using enum TypeKind;
  switch (size) {
    case 1: return basic(is_signed ? SignedChar : UnsignedChar);
    case 2: return basic(is_signed ? Short : UnsignedShort);
    case 4: return basic(is_signed ? Int : UnsignedInt);
    case 8:
      if (target_.pointer_size == 8) return basic(is_signed ? Long : UnsignedLong);
      return basic(is_signed ? LongLong : UnsignedLongLong);
    case 16: return target_.has_int128() ? basic(is_signed ? Int128 : UnsignedInt128) : nullptr;
    default: return nullptr;
  }
}

const Type* TypeTable::with_signedness(const Type* integer, bool is_signed) {
  if (integer->is(TypeKind::Enum)) integer = integer->tag->underlying;
  if (integer->is(TypeKind::BitInt)) return bit_int(integer->width(), is_signed);
  if (integer->kind <= TypeKind::Char) return integer_of_size(1, is_signed);
  const int signed_kind = static_cast<int>(integer->kind) - (integer->has_sign ? 0 : 1);
  return basic(static_cast<TypeKind>(signed_kind + (is_signed ? 0 : 1)));
}

const Type* TypeTable::bit_int(unsigned width, bool is_signed) {
  const Type*& known = bit_ints_[{is_signed ? int_type() : unsigned_type(), width}];
  if (known) return known;
  const unsigned size = std::bit_ceil((width + 7) / 8);
  Type* type = make(TypeKind::BitInt, size, scalar_alignment(std::min(size, 8U)));
  type->has_sign = is_signed;
  type->bit_width = width;
  return known = type;
}

const Type* TypeTable::make_pointer(const Type* pointee) {
  Type* type = make(TypeKind::Pointer, target_.pointer_size, target_.pointer_size);
  type->element = pointee;
  type->bit_width = target_.pointer_size * 8;
  type->is_variably_modified = pointee->is_variably_modified;
  return pointee->cached_pointer = type;
}

const Type* TypeTable::complex_of(const Type* part) {
  const Type*& known = complexes_[{part->plain, 2}];
  if (known) return known;
  Type* type = make(TypeKind::Complex, 2 * part->size(), part->plain->alignment());
  type->element = part->plain;
  return known = type;
}

const Type* TypeTable::vector_of(const Type* lane, uint64_t length) {
  const Type*& known = vectors_[{lane->plain, length}];
  if (known) return known;
  const uint64_t size = length * lane->size();
  // A vector of integers that is as large as a long long is aligned like one.
  const uint32_t alignment = size == 8 && lane->is_integer()
                                 ? scalar_alignment(size)
                                 : std::min<uint64_t>(size & -size, target_.largest_vector_alignment);
  Type* type = make(TypeKind::Vector, size, alignment);
  type->element = lane->plain;
  type->length = length;
  type->is_register_vector =
      target_.has_vector_registers && size == 16 && lane->size() <= 8 && !lane->is(TypeKind::BitInt);
  return known = type;
}

Type* TypeTable::make_array(const Type* element, ArrayKind kind) {
  Type* type = make(TypeKind::Array, 0, element->alignment());
  type->element = element;
  type->array_kind = kind;
  type->qualifiers = element->qualifiers;
  type->has_variable_size = kind == ArrayKind::Variable || element->has_variable_size;
  type->is_variably_modified = type->has_variable_size || element->is_variably_modified;
  return type;
}

const Type* TypeTable::array_of(const Type* element, uint64_t length) {
  const Type*& known = arrays_[{element, length}];
  if (known) return known;
  Type* type = make_array(element, ArrayKind::Fixed);
  type->length = length;
  type->own_size = length * element->size();
  return known = type;
}

const Type* TypeTable::incomplete_array_of(const Type* element) { return make_array(element, ArrayKind::Incomplete); }

const Type* TypeTable::variable_array_of(const Type* element, ArrayBound* bound) {
  Type* type = make_array(element, ArrayKind::Variable);
  type->bound = bound;
  return type;
}

const Type* TypeTable::with_element(const Type* array, const Type* element) {
  if (array->array_kind == ArrayKind::Fixed) return array_of(element, array->length);
  return array->is_incomplete_array() ? incomplete_array_of(element) : variable_array_of(element, array->bound);
}

const Type* TypeTable::function(const Type* result, std::span<const Type* const> parameters, bool has_prototype,
                                bool is_variadic) {
  Type* type = make(TypeKind::Function, 1, 1);
  type->element = result;
  type->parameters = keep(parameters);
  type->has_prototype = has_prototype;
  type->is_variadic = is_variadic;
  type->is_variably_modified = result->is_variably_modified;
  return type;
}

Tag* TypeTable::make_tag(TypeKind kind, Identifier* name, SourceLocation location) {
  Type* type = make(kind, 0, 0);
  type->tag = arena_.make<Tag>(name, location, type);
  if (kind == TypeKind::Enum) type->tag->underlying = unsigned_type();
  return type->tag;
}

const Type* TypeTable::with_innermost_element(const Type* array, const Type* element) {
  SmallVector<const Type*, 4> dimensions;
  const Type* type = array;
  for (; type->is_array(); type = type->element) dimensions.push_back(type);
  type = element;
  for (size_t index = dimensions.size(); index-- > 0;) {
    const Type* dimension = dimensions[index];
    type = with_element(dimension, type);
    if (dimension->has_requested_alignment) type = aligned(type, dimension->alignment());
  }
  return type;
}

const Type* TypeTable::add_qualifiers(const Type* type, Qualifiers added) {
  if (type->is_array()) return with_innermost_element(type, qualified(type->innermost_element(), added));
  if (type->is_error() || type->is_function()) return type;
  const Qualifiers wanted = type->qualifiers | added;
  for (const Type* known = type->next_qualified; known; known = known->next_qualified) {
    if (known->qualifiers == wanted) return known;
  }
  Type* made = arena_.make<Type>(*type);
  made->qualifiers = wanted;
  made->cached_pointer = nullptr;
  // An atomic type with the size of an integer is aligned to that size.
  if ((added & qualifier::is_atomic) && type->is_complete() && std::has_single_bit(type->size()) &&
      type->size() <= 16) {
    const auto natural = std::min<uint32_t>(type->size(), target_.largest_alignment);
    made->own_alignment = std::max(type->alignment(), natural);
  }
  return type->next_qualified = made;
}

const Type* TypeTable::without_qualifiers(const Type* type) {
  return type->qualifiers ? with_innermost_element(type, type->innermost_element()->unqualified) : type;
}

Type* TypeTable::variant(const Type* type) {
  Type* made = arena_.make<Type>(*type);
  made->cached_pointer = made->next_qualified = nullptr;
  if (type->unqualified == type) made->unqualified = made;
  return made;
}

const Type* TypeTable::named(const Type* type, Identifier* name, SourceLocation location) {
  Type* made = variant(type);
  made->typedef_name = arena_.make<TypedefName>(name, location, type);
  return made;
}

const Type* TypeTable::aligned(const Type* type, uint32_t alignment) {
  Type* made = variant(type);
  made->own_alignment = alignment;
  made->has_requested_alignment = true;
  return made;
}

uint32_t TypeTable::preferred_alignment(const Type* type) const {
  const Type* part = type;
  while (!part->has_requested_alignment && (part->is_array() || part->is_complex())) part = part->element;
  const bool is_eight_byte_number =
      !part->has_requested_alignment && (part->is_real() || part->is_vector()) && part->size() == 8;
  return std::max(is_eight_byte_number ? 8U : 1U, type->alignment());
}

}  // namespace prism::frontend
