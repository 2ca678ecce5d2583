// What the interpreter knows of a value: its bits, which of them were never given a value, and where it came from.
#pragma once

#include <cstdint>

#include "middle/ir/type.h"
#include "support/bits.h"

namespace prism::interpreter {

/// Where a value came from. A pointer has the handle of the object that it may reach. A value with undefined bits may
/// have the number of a suspended fault, which its use raises. Anything else has 0.
///
///     handle            generation:32  index of the object:32, never 0
///     suspended fault   number + 1:32  0:32
using Source = uint64_t;

constexpr uint32_t object_index(Source source) { return static_cast<uint32_t>(source); }
constexpr bool is_suspended_fault(Source source) { return source != 0 && object_index(source) == 0; }

/// A register of up to 64 bits, extended with zeros. A wider value takes two, the low half first.
struct Cell {
  uint64_t bits = 0;
  uint64_t undefined = 0;
  Source source = 0;  ///< Left as it was by operations whose result is a defined number.
};

/// A cell that holds an address.
using Pointer = Cell;

constexpr Pointer operator+(Pointer pointer, uint64_t bytes) {
  return {pointer.bits + bytes, pointer.undefined, pointer.source};
}

/// A value of any type.
struct Value {
  Uint128 bits = 0;
  Uint128 undefined = 0;
  Source source = 0;

  Value() = default;
  Value(Uint128 bits, Uint128 undefined = 0, Source source = 0)  // NOLINT(google-explicit-constructor)
      : bits(bits), undefined(undefined), source(source) {}
  Value(const Cell& cell) : Value(cell.bits, cell.undefined, cell.source) {}  // NOLINT(google-explicit-constructor)

  Cell cell() const { return {static_cast<uint64_t>(bits), static_cast<uint64_t>(undefined), source}; }
  Value masked(Uint128 mask) const { return {bits & mask, undefined & mask, source}; }
};

constexpr bool is_wide(ir::Type type) { return type == ir::Type::I128 || type >= ir::Type::F80; }
constexpr uint32_t cell_count(ir::Type type) { return is_wide(type) ? 2 : 1; }

/// All the bits of a value of `size` bytes, from 0 to 16.
constexpr Uint128 mask_of_bytes(uint64_t size) { return size == 0 ? 0 : ~Uint128{0} >> (128 - 8 * size); }

}  // namespace prism::interpreter
