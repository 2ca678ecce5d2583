#include "frontend/llvm/memory.h"

#include <algorithm>
#include <bit>

#include "frontend/llvm/integers.h"
#include "frontend/llvm/vectors.h"
#include "middle/ir/vector.h"

namespace prism::llvm {
namespace {

using ir::Opcode;

ir::Access access_at(ir::Access access, uint64_t offset) {
  access.alignment = static_cast<uint32_t>(alignment_at(access.alignment, offset));
  return access;
}

bool takes_one_access(const Type* integer) {
  return !integer->has_limbs() && std::has_single_bit(integer->stored_size());
}

/// Calls `visit(offset, size, first_byte)` for the accesses that cover an integer, from its least significant byte up.
/// None crosses a limb: 13 bytes take 8, 4 and 1.
template <class Visitor>
void for_each_access(const TargetFacts& target, const Type* integer, Visitor visit) {
  const unsigned total = integer->stored_size();
  for (unsigned done = 0, size = 0; done < total; done += size) {
    size = std::min(std::bit_floor(total - done), 8U);
    visit(target.is_big_endian() ? total - done - size : done, size, done);
  }
}

Value load_integer(Emitter& emitter, const Type* type, ValueId address, ir::Access access) {
  if (takes_one_access(type)) {
    const ValueId part = emitter.load_integer(type->stored_size(), false, address, access);
    return type->width % 8 == 0 ? Value{type, {part}} : from_part(emitter, type, part);
  }
  const ir::Type limb_type = std::min(type->part_type, ir::Type::I64);
  ir::ValueList limbs;
  for_each_access(emitter.target, type, [&](unsigned offset, unsigned size, unsigned first_byte) {
    ValueId bytes = emitter.load_integer(size, false, emitter.offset(address, offset), access_at(access, offset));
    bytes = emitter.resize(bytes, limb_type, false);
    if (first_byte % 8 == 0) return limbs.push_back(bytes);
    limbs.back() =
        emitter.binary(Opcode::Or, limbs.back(), emitter.binary(Opcode::ShiftLeft, bytes, first_byte % 8 * 8));
  });
  return from_limbs(emitter, type, std::move(limbs));
}

void store_integer(Emitter& emitter, ValueId address, const Value& value, ir::Access access) {
  if (takes_one_access(value.type)) {
    emitter.store_integer(value.type->stored_size(), address, value.id(), access);
    return;
  }
  const ir::ValueList limbs = value.type->width > 64 ? limbs_of(emitter, value) : value.parts;
  for_each_access(emitter.target, value.type, [&](unsigned offset, unsigned size, unsigned first_byte) {
    ValueId bytes = limbs[first_byte / 8];
    if (first_byte % 8 != 0) bytes = emitter.binary(Opcode::ShiftRightUnsigned, bytes, first_byte % 8 * 8);
    bytes = emitter.resize(bytes, ir::integer_type(size), false);
    emitter.store_integer(size, emitter.offset(address, offset), bytes, access_at(access, offset));
  });
}

bool has_lanes_of_bits(const Type* type) { return type->is_vector() && type->element->width % 8 != 0; }

/// Where a lane's lowest bit is in the integer of the vector's width.
uint32_t lane_position(const Emitter& emitter, const Type* vector, uint64_t index) {
  return static_cast<uint32_t>(emitter.target.is_big_endian() ? vector->count - 1 - index : index) *
         vector->element->width;
}

const Type* integer_as_wide_as(Emitter& emitter, const Type* type) {
  if (type->width > most_integer_bits) emitter.fail("'", type, "' is too wide for this");
  return emitter.types.integer(type->width);
}

Value as_integer(Emitter& emitter, const Value& value) {
  const Type* type = value.type;
  if (type->is_integer()) return value;
  const Type* integer = integer_as_wide_as(emitter, type);
  if (type->is_scalar())
    return {integer,
            {emitter.convert(type->is_float() ? Opcode::Bitcast : Opcode::PointerToInteger, integer->part_type,
                             value.id())}};
  Integer whole(emitter, emitter.zero(integer));
  for (uint64_t index = 0; index < type->count; ++index) {
    const Integer bits(emitter, as_integer(emitter, lane_of(emitter, value, index)));
    whole = whole | (bits.resized(type->width, false) << lane_position(emitter, type, index));
  }
  return whole.value();
}

Value from_integer(Emitter& emitter, const Value& integer, const Type* type) {
  if (type->is_integer()) return integer;
  if (type->is_scalar())
    return {type,
            {emitter.convert(type->is_float() ? Opcode::Bitcast : Opcode::IntegerToPointer, type->part_type,
                             integer.id())}};
  return make_vector(emitter, type, [&](uint64_t index) {
    const Integer bits = Integer(emitter, integer) >> lane_position(emitter, type, index);
    return from_integer(emitter, bits.resized(type->element->width, false).value(), type->element);
  });
}

/// Calls `visit(type, offset, first_part)` for each member or lane that has parts.
template <class Visitor>
void for_each_member(const Type* type, Visitor visit) {
  for (uint64_t index = 0; index < type->count && type->part_count != 0; ++index) {
    const Type::Member member = type->member(index);
    visit(member.type, type->is_vector() ? index * member.type->stored_size() : member.offset, member.first_part);
  }
}

}  // namespace

Value load_value(Emitter& emitter, const Type* type, ValueId address, ir::Access access) {
  if (type->is_integer()) return load_integer(emitter, type, address, access);
  if (has_lanes_of_bits(type))
    return from_integer(emitter, load_integer(emitter, integer_as_wide_as(emitter, type), address, access), type);
  Value value{type};
  if (type->part_type != ir::Type::Void) {
    for (uint32_t offset = 0; value.parts.size() < type->part_count; offset += ir::vector_size)
      value.parts.push_back(emitter.load(type->part_type, emitter.offset(address, offset), access_at(access, offset)));
    return value;
  }
  for_each_member(type, [&](const Type* member, uint64_t offset, uint32_t) {
    value.append(load_value(emitter, member, emitter.offset(address, offset), access_at(access, offset)));
  });
  return value;
}

void store_value(Emitter& emitter, ValueId address, const Value& value, ir::Access access) {
  const Type* type = value.type;
  if (type->is_integer() || has_lanes_of_bits(type))
    return store_integer(emitter, address, as_integer(emitter, value), access);
  if (type->part_type != ir::Type::Void) {
    for (uint32_t index = 0, offset = 0; index < type->part_count; ++index, offset += ir::vector_size)
      emitter.store(emitter.offset(address, offset), value.parts[index], access_at(access, offset));
    return;
  }
  for_each_member(type, [&](const Type* member, uint64_t offset, uint32_t first_part) {
    store_value(emitter, emitter.offset(address, offset), value.slice(member, first_part), access_at(access, offset));
  });
}

Value reinterpret(Emitter& emitter, const Value& value, const Type* type) {
  const Type* from = value.type;
  if (from == type || (from->is_in_vector_registers() && type->is_in_vector_registers())) return {type, value.parts};
  if (from->is_vector() && type->is_vector() && from->count == type->count) {
    return make_vector(emitter, type, [&](uint64_t index) {
      return reinterpret(emitter, lane_of(emitter, value, index), type->element);
    });
  }
  // Bits are gathered in a register where they fit one, or where memory has no address for them.
  const auto suits_integers = [](const Type* each) { return each->is_integer() || has_lanes_of_bits(each); };
  if (type->width <= 64 || (suits_integers(from) && suits_integers(type)))
    return from_integer(emitter, as_integer(emitter, value), type);
  const ir::Access access{ir::vector_size};
  const ValueId slot = emitter.add_slot(std::max(from->size, type->size), access.alignment);
  store_value(emitter, slot, value, access);
  return load_value(emitter, type, slot, access);
}

}  // namespace prism::llvm
