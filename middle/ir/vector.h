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

}  // namespace prism::ir
