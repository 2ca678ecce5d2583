// The IR's operations, which opcodes.def lists, and the small enumerations that qualify them.
#pragma once

#include <cstdint>
#include <string_view>

namespace prism::ir {

enum class Opcode : uint8_t {
#define OPCODE(enumerator, name, operands, traits) enumerator,
#include "middle/ir/opcodes.def"
};

namespace trait {

inline constexpr uint8_t Floating = 1 << 0;
inline constexpr uint8_t Pure = 1 << 1;  ///< The result depends on the operands alone.
inline constexpr uint8_t Commutes = 1 << 2;
inline constexpr uint8_t MayTrap = 1 << 3;
inline constexpr uint8_t Reads = 1 << 4;
inline constexpr uint8_t Writes = 1 << 5;
inline constexpr uint8_t Ordered = 1 << 6;  ///< Is neither removed nor moved.
inline constexpr uint8_t Terminator = 1 << 7;
inline constexpr uint8_t Opaque = Reads | Writes | Ordered;

inline constexpr uint8_t Listed = 0xff;

struct OpcodeInfo {
  uint8_t operand_count;
  uint8_t traits;
};

inline constexpr OpcodeInfo table[] = {
#define OPCODE(enumerator, name, operands, traits) {operands, traits},
#include "middle/ir/opcodes.def"
};

}  // namespace trait

inline constexpr unsigned opcode_count = sizeof(trait::table) / sizeof(trait::OpcodeInfo);

/// Whether the opcode has any of `traits`.
constexpr bool has_trait(Opcode opcode, uint8_t traits) {
  return trait::table[static_cast<unsigned>(opcode)].traits & traits;
}
constexpr unsigned operand_count(Opcode opcode) { return trait::table[static_cast<unsigned>(opcode)].operand_count; }
constexpr bool is_load(Opcode opcode) { return opcode >= Opcode::Load && opcode <= Opcode::LoadUnsigned16; }
constexpr bool is_store(Opcode opcode) { return opcode >= Opcode::Store && opcode <= Opcode::Store16; }
constexpr bool is_atomic(Opcode opcode) { return opcode >= Opcode::AtomicLoad && opcode <= Opcode::Fence; }
constexpr bool is_vector(Opcode opcode) { return opcode >= Opcode::VectorAdd && opcode <= Opcode::VectorShuffle; }
constexpr bool is_float_conversion(Opcode opcode) {
  return opcode >= Opcode::SignedToFloat && opcode <= Opcode::FloatConvert;
}
/// Arithmetic, comparison and conversion by value, as opposed to moving a float's bits.
constexpr bool computes_with_floats(Opcode opcode) {
  return (opcode >= Opcode::FloatAdd && opcode <= Opcode::FloatSquareRoot) || opcode == Opcode::FloatCompare ||
         is_float_conversion(opcode);
}
std::string_view name_of(Opcode opcode);

/// Each predicate stands beside its inverse. The float ones named Not... also hold where an operand is a NaN.
enum class Predicate : uint8_t {
  // clang-format off
  Equal, NotEqual,
  Less, GreaterEqual,
  Greater, LessEqual,
  Below, AboveEqual,  // Unsigned, as are the next two.
  Above, BelowEqual,
  FloatEqual, FloatNotEqual,
  FloatLess, FloatNotLess,
  FloatLessEqual, FloatNotLessEqual,
  FloatGreater, FloatNotGreater,
  FloatGreaterEqual, FloatNotGreaterEqual,
  FloatLessGreater, FloatNotLessGreater,
  FloatOrdered, FloatNotOrdered,
  // clang-format on
};
inline constexpr unsigned predicate_count = 24;

constexpr Predicate inverse(Predicate predicate) {
  return static_cast<Predicate>(static_cast<unsigned>(predicate) ^ 1);
}
constexpr bool is_signed(Predicate predicate) {
  return predicate >= Predicate::Less && predicate <= Predicate::LessEqual;
}
constexpr bool is_unsigned(Predicate predicate) {
  return predicate >= Predicate::Below && predicate <= Predicate::BelowEqual;
}
constexpr bool is_float(Predicate predicate) { return predicate >= Predicate::FloatEqual; }
/// The predicate that gives the same answer for exchanged operands.
Predicate swapped(Predicate predicate);
std::string_view name_of(Predicate predicate);

enum class MemoryOrder : uint8_t { Relaxed, Acquire, Release, AcquireRelease, Sequential };

/// What the source says of a branch's first edge.
enum class Likelihood : uint8_t { Unknown, Likely, Unlikely };

}  // namespace prism::ir
