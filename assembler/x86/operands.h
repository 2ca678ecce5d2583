// The operand kinds that are x86's own: conditions, addresses and branch targets.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "assembler/printer.h"

namespace prism::x86 {

using assembler::Operand;
using assembler::Operands;

/// The relocation of a branch with a displacement of one byte.
constexpr assembler::RelocationType short_branch = assembler::first_private_relocation;

/// In the hardware's order, where each stands beside its inverse.
enum class Condition : uint8_t {
  // clang-format off
  Overflow, NoOverflow,
  Below, AboveEqual,
  Equal, NotEqual,
  BelowEqual, Above,
  Sign, NoSign,
  Parity, NoParity,
  Less, GreaterEqual,
  LessEqual, Greater,
  FloatEqual, FloatNotEqual,  // Equal with NoParity. No single instruction tests these two.
  // clang-format on
};

constexpr Condition inverse(Condition condition) {
  return static_cast<Condition>(static_cast<unsigned>(condition) ^ 1);
}

/// What cmpss and cmpsd can ask.
enum class Relation : uint8_t { Equal, Less, LessEqual, Unordered, NotEqual, NotLess, NotLessEqual, Ordered };

/// The bits of an address's `mode` operand.
struct AddressMode {
  enum : uint8_t {
    Shift = 3,          ///< The index is multiplied by 1, 2, 4 or 8.
    Relative = 1 << 2,  ///< From %rip, with no other register.
    Narrow = 1 << 3,    ///< The registers have 32 bits, as always on i686.
    Fs = 1 << 4,
    Gs = 1 << 5,
  };
  static constexpr int64_t all = (Gs << 1) - 1;
};

/// `base + (index << shift) + displacement`: the four operands of the group `mem`.
struct Address {
  using Group = std::array<Operand, 4>;

  Operand base;
  Operand index;
  uint8_t mode = 0;
  Operand displacement = Operand::immediate(0);

  static Address of(Operands group) { return {group[0], group[1], static_cast<uint8_t>(group[2].value), group[3]}; }
  Group group() const { return {base, index, Operand::immediate(mode), displacement}; }
  bool has(uint8_t bits) const { return (mode & bits) != 0; }
  unsigned shift() const { return mode & AddressMode::Shift; }
};

struct Memory {
  static bool fits(Operands group);
  static void print(assembler::Printer& printer, Operands group);
};

/// A constant from `lowest` to `highest`, or any symbol or label: the encoder chooses its relocation.
struct NumberOrAddress {
  int64_t lowest;
  int64_t highest;

  constexpr std::optional<assembler::Encoded> encode(const Operand& operand) const {
    const bool is_in_range = operand.is_immediate() && operand.value >= lowest && operand.value <= highest;
    if (!is_in_range && !operand.is_reference()) return std::nullopt;
    return assembler::Encoded{};
  }
  static void print(assembler::Printer& printer, const Operand& operand) { printer.operand(operand); }
};

/// The target of a call, or of a branch with a displacement of four bytes.
struct FarTarget {
  static constexpr std::optional<assembler::Encoded> encode(const Operand& operand) {
    if (!operand.is_reference()) return std::nullopt;
    return assembler::Encoded{};
  }
  static void print(assembler::Printer& printer, const Operand& operand) { printer.operand(operand); }
};

}  // namespace prism::x86
