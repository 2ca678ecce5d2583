// A bit-field is reached through one integer that holds it, where there is one within its run of bit-fields, and
// otherwise through several. Bits are numbered in the order of memory, so one formula serves both byte orders:
//
//     unit |  0 ........ 15 |     little-endian: the field's bits lie `begin - unit begin` above the unit's lowest
//     field     | 4 .. 9 |        big-endian: they lie `unit end - end` above it
#include "frontend/lower/places.h"

#include "frontend/lower/scalars.h"

namespace prism::frontend {
namespace {

using ir::Opcode;

/// Signed and unsigned types share a class, as do all pointers. Characters have none.
uint32_t scalar_class(const Type* type) {
  if (type->is(TypeKind::Enum)) type = type->tag->underlying;
  if (type->is_floating()) return static_cast<uint32_t>(TypeKind::Float) + static_cast<uint32_t>(type->format);
  if (type->is_pointer_like()) return static_cast<uint32_t>(TypeKind::Pointer);
  return type->is_character() || !type->is_integer() ? 0 : static_cast<uint32_t>(type->kind) & ~1U;
}

/// Some of a bit-field's bits, and the integer in memory that holds them.
struct Piece {
  uint64_t offset;
  unsigned size;
  unsigned width;
  unsigned shift_in_unit, shift_in_value;
};

SmallVector<Piece, 2> pieces_of(const TargetFacts& target, const Place& place) {
  const Field& field = *place.bit_field;
  const uint64_t end = field.offset + (field.bit_offset + field.bit_width + 7) / 8;
  SmallVector<Piece, 2> pieces;
  const auto add = [&](uint64_t offset, unsigned size) {
    const int64_t begin = static_cast<int64_t>(field.offset - offset) * 8 + field.bit_offset, unit_end = size * 8;
    const int64_t low = std::max<int64_t>(begin, 0), high = std::min(begin + field.bit_width, unit_end);
    const bool is_big = field.type->byte_order(target) == ByteOrder::Big;
    pieces.push_back({offset, size, static_cast<unsigned>(high - low),
                      static_cast<unsigned>(is_big ? unit_end - high : low),
                      static_cast<unsigned>(is_big ? begin + field.bit_width - high : low - begin)});
  };
  const auto try_unit = [&](uint64_t size, bool may_leave_run) {
    const uint64_t offset = field.offset & -size;
    const bool fits =
        offset + size >= end && (may_leave_run || (offset >= field.run_begin && offset + size <= field.run_end));
    if (fits) add(offset, size);
    return fits;
  };
  const uint64_t declared = field.type->size();
  if (place.alignment >= declared) {
    const bool keeps_width = place.is_volatile && target.volatile_bit_fields_keep_width;
    if ((keeps_width || declared <= target.pointer_size) && try_unit(declared, keeps_width)) return pieces;
  }
  for (uint64_t size = 1; size <= 8; size *= 2) {
    if (try_unit(size, false)) return pieces;
  }
  for (uint64_t offset = field.offset; offset < end; offset += pieces.back().size) {
    add(offset, std::bit_floor(std::min<uint64_t>(end - offset, target.pointer_size)));
  }
  return pieces;
}

ValueId shifted(Emitter& emitter, Opcode opcode, ValueId value, unsigned amount) {
  return amount ? emitter.binary(opcode, value, amount) : value;
}

/// The low `size` bytes of an integer in the other order, extended with zeros.
ValueId swapped(Emitter& emitter, ValueId value, unsigned size) {
  if (size == 1) return value;
  return shifted(emitter, Opcode::ShiftRightUnsigned, emitter.unary(Opcode::ByteSwap, value), size == 2 ? 16 : 0);
}

/// A real number in reverse storage order is moved as an integer, which no bit pattern upsets.
ValueId load_reversed(Emitter& emitter, const Place& place) {
  const Type* type = place.type;
  const ValueId bits =
      swapped(emitter, emitter.load_integer(type->size(), false, place.address, place.access()), type->size());
  return type->is_floating() ? emitter.convert(Opcode::Bitcast, ir_type(type), bits)
                             : extend_low_bits(emitter, bits, type->width(), type->is_signed());
}

void store_reversed(Emitter& emitter, const Place& place, ValueId value) {
  const unsigned size = place.type->size();
  if (place.type->is_floating()) value = emitter.convert(Opcode::Bitcast, ir::integer_type(size), value);
  emitter.store_integer(size, place.address, swapped(emitter, value, size), place.access());
}

ir::Access unit_access(const Place& place, const Piece& piece) {
  const uint32_t scalar = place.aliases_anything ? 0 : static_cast<uint32_t>(TypeKind::Struct);
  return {static_cast<uint32_t>(alignment_at(place.alignment, piece.offset)), place.is_volatile, {scalar, 0}};
}

ValueId load_unit(Emitter& emitter, const Place& place, const Piece& piece) {
  const ValueId address = emitter.offset(place.address, piece.offset);
  const ValueId unit = emitter.load_integer(piece.size, false, address, unit_access(place, piece));
  return place.bit_field->type->is_reversed() ? swapped(emitter, unit, piece.size) : unit;
}

ValueId load_bit_field(Emitter& emitter, const Place& place) {
  const ir::Type type = ir_type(place.type);
  const bool is_signed = place.type->is_signed();
  const auto pieces = pieces_of(emitter.function().target(), place);
  ValueId value;
  for (const Piece& piece : pieces) {
    ValueId bits = load_unit(emitter, place, piece);
    if (is_signed && pieces.size() == 1) {
      const unsigned unused = std::max(piece.size, 4U) * 8 - piece.width;
      bits = shifted(emitter, Opcode::ShiftLeft, bits, unused - piece.shift_in_unit);
      return emitter.resize(shifted(emitter, Opcode::ShiftRightSigned, bits, unused), type, true);
    }
    bits = shifted(emitter, Opcode::ShiftRightUnsigned, bits, piece.shift_in_unit);
    if (piece.shift_in_unit + piece.width < piece.size * 8) bits = extend_low_bits(emitter, bits, piece.width, false);
    bits = shifted(emitter, Opcode::ShiftLeft, emitter.resize(bits, type, false), piece.shift_in_value);
    value = value ? emitter.binary(Opcode::Or, value, bits) : bits;
  }
  return is_signed ? extend_low_bits(emitter, value, place.bit_field->bit_width, true) : value;
}

void store_bit_field(Emitter& emitter, const Place& place, ValueId value) {
  for (const Piece& piece : pieces_of(emitter.function().target(), place)) {
    const ir::Type type = ir::integer_type(piece.size);
    const ValueId address = emitter.offset(place.address, piece.offset);
    ValueId bits =
        emitter.resize(shifted(emitter, Opcode::ShiftRightUnsigned, value, piece.shift_in_value), type, false);
    if (piece.width < piece.size * 8) {
      const uint64_t mask = low_mask(piece.width) << piece.shift_in_unit;
      bits =
          shifted(emitter, Opcode::ShiftLeft, extend_low_bits(emitter, bits, piece.width, false), piece.shift_in_unit);
      const ValueId others = emitter.binary(Opcode::And, load_unit(emitter, place, piece), static_cast<int64_t>(~mask));
      bits = emitter.binary(Opcode::Or, others, bits);
    }
    if (place.bit_field->type->is_reversed()) bits = swapped(emitter, bits, piece.size);
    emitter.store_integer(piece.size, address, bits, unit_access(place, piece));
  }
}

/// Members nest without limit, so after a number of them the worst is assumed.
ir::Slot::Content content_of(const Type* whole) {
  constexpr size_t most_members = 256;
  ir::Slot::Content content = ir::Slot::Content::Plain;
  SmallVector<const Type*, 16> parts = {whole};
  for (size_t index = 0; index < parts.size(); ++index) {
    const Type* element = parts[index]->innermost_element();
    if (element != parts[index]) content = ir::Slot::Content::Array;
    if (index == most_members || (element != parts[index] && element->is_character()))
      return ir::Slot::Content::Characters;
    if (!element->is_record()) continue;
    for (const Field& field : element->tag->fields) {
      if (field.type->is_array() || field.type->is_record()) parts.push_back(field.type);
    }
  }
  return content;
}

}  // namespace

ir::Access Place::access() const {
  const uint32_t scalar = aliases_anything || type->may_alias ? 0 : scalar_class(type);
  return {alignment, is_volatile, {scalar & 0xff, scalar ? member & 0xffffff : 0}};
}

ValueId add_slot_for(Emitter& emitter, const Type* type, uint32_t alignment) {
  const ValueId address = emitter.add_slot(type->size(), alignment);
  if (!type->is_scalar()) emitter.function().slots[emitter.function()[address].slot()].content = content_of(type);
  return address;
}

Place temporary(Emitter& emitter, const Type* type) {
  const uint32_t alignment = std::max(type->alignment(), type->plain->alignment());
  return {type, add_slot_for(emitter, type, alignment), alignment};
}

Place copy_to_slot(Emitter& emitter, Value value, const Type* type) {
  const Place copy = temporary(emitter, type->plain);
  store_to(emitter, copy, value);
  return copy;
}

Place part_of(Emitter& emitter, const Place& whole, uint64_t offset, const Type* type) {
  return {type,
          emitter.offset(whole.address, offset),
          static_cast<uint32_t>(alignment_at(whole.alignment, offset)),
          whole.is_volatile || type->is_volatile(),
          false,
          whole.aliases_anything || whole.type->may_alias || whole.type->is_vector()};
}

/// Members are told apart by their offsets alone, so structs that begin alike may still be used for each other.
Place member_of(Emitter& emitter, const Place& record, const Field& field, const Type* type) {
  Place member = part_of(emitter, record, field.is_bit_field ? 0 : field.offset, type);
  member.is_atomic = type->is_atomic();
  member.aliases_anything |= record.type->is(TypeKind::Union) || record.type->tag->may_alias;
  member.member = field.offset < 0xffffff ? field.offset + 1 : 0;
  if (field.is_bit_field) member.bit_field = &field;
  return member;
}

Value load_from(Emitter& emitter, const Place& place) {
  const Type* type = place.type;
  if (place.bit_field) return load_bit_field(emitter, place);
  if (type->is_complex()) {
    const auto load_part = [&](uint64_t offset) {
      const Place part = part_of(emitter, place, offset, type->element);
      return type->is_reversed() ? load_reversed(emitter, part) : load_from(emitter, part).first;
    };
    return {load_part(0), load_part(type->element->size())};
  }
  if (type->is_reversed() && type->is_real()) return load_reversed(emitter, place);
  if (type->is_integer()) {
    const ValueId value = emitter.load_integer(type->size(), type->is_signed(), place.address, place.access());
    return type->is(TypeKind::BitInt) ? extend_low_bits(emitter, value, type->width(), type->is_signed()) : value;
  }
  if (type->is_simple()) return emitter.load(ir_type(type), place.address, place.access());
  if (!place.is_volatile && place.alignment >= type->plain->alignment()) return place.address;
  const Place copy = temporary(emitter, type);
  copy_bytes(emitter, copy, place, type->size());
  return copy.address;
}

void store_to(Emitter& emitter, const Place& place, Value value) {
  const Type* type = place.type;
  if (place.bit_field) {
    store_bit_field(emitter, place, value.first);
  } else if (type->is_reversed() && type->is_real()) {
    store_reversed(emitter, place, value.first);
  } else if (type->is_integer()) {
    emitter.store_integer(type->size(), place.address, value.first, place.access());
  } else if (type->is_simple()) {
    emitter.store(place.address, value.first, place.access());
  } else if (type->is_complex()) {
    const auto store_part = [&](uint64_t offset, ValueId real) {
      const Place part = part_of(emitter, place, offset, type->element);
      type->is_reversed() ? store_reversed(emitter, part, real) : store_to(emitter, part, real);
    };
    store_part(0, value.first);
    store_part(type->element->size(), value.second);
  } else {
    copy_bytes(emitter, place, place_at(value.first, type), type->size());
  }
}

void copy_bytes(Emitter& emitter, const Place& to, const Place& from, uint64_t size) {
  const bool is_volatile = to.is_volatile || from.is_volatile || (to.type->tag && to.type->tag->has_volatile_member);
  if (size)
    emitter.bulk(Opcode::MemoryCopy, to.address, from.address, emitter.word(size),
                 {std::min(to.alignment, from.alignment), is_volatile});
}

void clear_bytes(Emitter& emitter, const Place& place, ValueId size) {
  emitter.bulk(Opcode::MemorySet, place.address, emitter.constant(ir::Type::I32, 0), size,
               {place.alignment, place.is_volatile});
}

}  // namespace prism::frontend
