// What the `detail` of a vector instruction says: how it divides its 16 bytes, and which lane or predicate it means.
#pragma once

#include <cstdint>

#include "middle/ir/instruction.h"
#include "support/bits.h"

namespace prism::ir {

enum class Lane : uint8_t { I8, I16, I32, I64, F32, F64 };
inline constexpr unsigned lane_kind_count = 6;
inline constexpr unsigned vector_size = 16;

constexpr bool is_float(Lane lane) { return lane >= Lane::F32; }
constexpr unsigned size_of(Lane lane) {
  return is_float(lane) ? (lane == Lane::F32 ? 4 : 8) : 1U << static_cast<unsigned>(lane);
}
constexpr unsigned lane_count(Lane lane) { return vector_size / size_of(lane); }

/// For a size of 1, 2, 4 or 8 bytes.
constexpr Lane lane_for(unsigned size, bool is_floating = false) {
  return is_floating ? (size == 4 ? Lane::F32 : Lane::F64) : static_cast<Lane>(std::countr_zero(size));
}

/// The type of the scalar that goes into a lane or comes out of it.
constexpr Type scalar_type(Lane lane) {
  return is_float(lane) ? (lane == Lane::F32 ? Type::F32 : Type::F64) : integer_type(size_of(lane));
}

constexpr uint8_t vector_detail(Lane lane, unsigned index = 0) {
  return static_cast<uint8_t>(index << 3 | static_cast<unsigned>(lane));
}
constexpr uint8_t vector_detail(Lane lane, Predicate predicate) {
  return vector_detail(lane, static_cast<unsigned>(predicate));
}

constexpr Lane lane_of(const Instruction& instruction) { return static_cast<Lane>(instruction.detail & 7); }
constexpr unsigned lane_index_of(const Instruction& instruction) { return instruction.detail >> 3; }
constexpr Predicate lane_predicate_of(const Instruction& instruction) {
  return static_cast<Predicate>(lane_index_of(instruction));
}

/// Whether the `detail` of the opcode has a Lane.
constexpr bool has_lane(Opcode opcode) {
  return is_vector(opcode) && opcode != Opcode::VectorShuffle &&
         (opcode < Opcode::VectorAnd || opcode > Opcode::VectorXor);
}
constexpr bool is_vector_shift(Opcode opcode) {
  return opcode >= Opcode::VectorShiftLeft && opcode <= Opcode::VectorShiftRightSigned;
}

/// What an operation from VectorAdd to VectorCompare does to each lane.
constexpr Opcode scalar_opcode(Opcode opcode, Lane lane) {
  using enum Opcode;
  switch (opcode) {
    case VectorAdd: return is_float(lane) ? FloatAdd : Add;
    case VectorSubtract: return is_float(lane) ? FloatSubtract : Subtract;
    case VectorMultiply: return is_float(lane) ? FloatMultiply : Multiply;
    case VectorDivide: return FloatDivide;
    case VectorAnd: return And;
    case VectorOr: return Or;
    case VectorXor: return Xor;
    case VectorShiftLeft: return ShiftLeft;
    case VectorShiftRightUnsigned: return ShiftRightUnsigned;
    case VectorShiftRightSigned: return ShiftRightSigned;
    default: return is_float(lane) ? FloatCompare : Compare;
  }
}

// Instructions, for a builder to add.

constexpr Instruction lanewise(Opcode opcode, Lane lane, ValueId left, ValueId right = {}) {
  return {opcode, Type::V128, 0, has_lane(opcode) ? vector_detail(lane) : uint8_t{0}, {left, right}};
}
constexpr Instruction lane_comparison(Predicate predicate, Lane lane, ValueId left, ValueId right) {
  return {Opcode::VectorCompare, Type::V128, 0, vector_detail(lane, predicate), {left, right}};
}
constexpr Instruction extraction(ValueId vector, Lane lane, unsigned index) {
  return {Opcode::VectorExtract, scalar_type(lane), 0, vector_detail(lane, index), {vector}};
}
constexpr Instruction insertion(ValueId vector, Lane lane, unsigned index, ValueId scalar) {
  return {Opcode::VectorInsert, Type::V128, 0, vector_detail(lane, index), {vector, scalar}};
}

/// The type that a letter of an intrinsic's signature stands for.
constexpr Type intrinsic_type(char letter) {
  switch (letter) {
    case 'v': return Type::Void;
    case 'q':
    case 'Q': return Type::I64;
    case 'p':
    case 'k': return Type::Ptr;
    case 'x':
    case 'y':
    case 'Z': return Type::V128;
    default: return Type::I32;
  }
}

// A vector constant's bits are its bytes read as one little-endian number.

constexpr uint64_t lane_bits(Uint128 vector, Lane lane, unsigned index) {
  return zero_extend(static_cast<uint64_t>(vector >> 8 * size_of(lane) * index), 8 * size_of(lane));
}

constexpr Uint128 with_lane_bits(Uint128 vector, Lane lane, unsigned index, uint64_t bits) {
  const uint64_t change = lane_bits(vector, lane, index) ^ zero_extend(bits, 8 * size_of(lane));
  return vector ^ Uint128 { change } << 8 * size_of(lane) * index;
}

constexpr Uint128 splat_bits(Lane lane, uint64_t bits) {
  return ~Uint128{0} / low_mask(8 * size_of(lane)) * zero_extend(bits, 8 * size_of(lane));
}

/// The mask of a shuffle that gives its first operand.
inline constexpr Uint128 identity_shuffle = Uint128{0x0f0e0d0c0b0a0908} << 64 | 0x0706050403020100;

constexpr unsigned shuffled_byte(Uint128 mask, unsigned index) {
  return static_cast<unsigned>(lane_bits(mask, Lane::I8, index));
}

/// Whether the mask moves only whole lanes.
constexpr bool shuffles_lanes(Uint128 mask, Lane lane) {
  const unsigned size = size_of(lane);
  for (unsigned index = 0; index < vector_size; ++index) {
    if (shuffled_byte(mask, index) != shuffled_byte(mask, index / size * size) / size * size + index % size)
      return false;
  }
  return true;
}

/// Of such a mask: the lane of the two operands, laid end to end, that goes to lane `index`.
constexpr unsigned shuffled_lane(Uint128 mask, Lane lane, unsigned index) {
  return shuffled_byte(mask, index * size_of(lane)) / size_of(lane);
}

}  // namespace prism::ir
