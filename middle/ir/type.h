// The types of IR values.
//
// There are no booleans and no narrow integers: a comparison gives an i32 that is 0 or 1, and a char or a short is
// an i32 that was extended when it was loaded or converted. Aggregates live in memory and are handled by address.
// So do vectors, but for those of 16 bytes on a target that has registers for them. A v128 has no lanes of its own:
// each operation says how it divides the bytes, and lane 0 is the first in memory.
#pragma once

#include <cstdint>
#include <string_view>

#include "support/target_facts.h"

namespace prism::ir {

enum class Type : uint8_t { Void, I32, I64, I128, Ptr, F32, F64, F80, F128, DoubleDouble, V128 };
inline constexpr unsigned type_count = 11;

constexpr bool is_integer(Type type) { return type >= Type::I32 && type <= Type::I128; }
constexpr bool is_float(Type type) { return type >= Type::F32 && type <= Type::DoubleDouble; }
constexpr bool is_float_or_vector(Type type) { return type >= Type::F32; }

/// The bytes that a load or a store of the type touches.
constexpr unsigned size_of(Type type, unsigned pointer_size) {
  constexpr uint8_t sizes[type_count] = {0, 4, 8, 16, 0, 4, 8, 10, 16, 16, 16};
  return type == Type::Ptr ? pointer_size : sizes[static_cast<unsigned>(type)];
}

/// The narrowest integer type that holds `size` bytes.
constexpr Type integer_type(unsigned size) { return size <= 4 ? Type::I32 : size <= 8 ? Type::I64 : Type::I128; }

constexpr Type float_type(FloatFormat format) {
  return static_cast<Type>(static_cast<unsigned>(Type::F32) + static_cast<unsigned>(format));
}

constexpr FloatFormat float_format(Type type) {
  return static_cast<FloatFormat>(static_cast<unsigned>(type) - static_cast<unsigned>(Type::F32));
}

constexpr std::string_view name_of(Type type) {
  constexpr const char* names[type_count] = {"void", "i32", "i64",  "i128",  "ptr", "f32",
                                             "f64",  "f80", "f128", "f64x2", "v128"};
  return names[static_cast<unsigned>(type)];
}

}  // namespace prism::ir
