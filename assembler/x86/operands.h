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

/// These stand for a call and for a longer jump to a label until it is known whether that is local. GNU as leaves a
/// call of a global symbol to the linker, but not a jump.
constexpr assembler::RelocationType call_field = 0x100, jump_field = 0x101, jump_field16 = 0x102;

constexpr bool is_jump(assembler::RelocationType type) {
  return type == short_branch || type == jump_field || type == jump_field16;
}

/// As the `modifier` of a register from %rax to %rbx: its second byte, %ah to %bh.
constexpr assembler::ModifierId high_byte = 1;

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
    Short = 1 << 6,  ///< The registers have 16 bits.
  };
  static constexpr int64_t all = (Short << 1) - 1;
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

/// ModRM's rm field for an address of 16 bits, if it has one of the few forms. With no displacement, the code of %bp
/// stands for an absolute address.
std::optional<unsigned> short_address_code(const Address& address);
inline constexpr unsigned short_absolute_code = 6;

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
};

/// The immediate of an operation on `bits` bits. As GNU as does, it takes `~0x80` for a byte.
struct Immediate : NumberOrAddress {
  constexpr explicit Immediate(unsigned bits)
      : NumberOrAddress{-static_cast<int64_t>(low_mask(bits)), static_cast<int64_t>(low_mask(bits))} {}
};

/// A byte that the processor extends to `bits` bits. It may be written as either number: 0xffff is -1 in 16 bits.
struct SignExtendedByte {
  unsigned bits;

  constexpr std::optional<assembler::Encoded> encode(const Operand& operand) const {
    const int64_t value = fits_unsigned(operand.value, bits) ? sign_extend(operand.value, bits) : operand.value;
    if (!operand.is_immediate() || !fits_signed(value, 8)) return std::nullopt;
    return assembler::Encoded{};
  }
};

/// %st(0) to %st(7).
struct StackRegister {
  static constexpr std::optional<assembler::Encoded> encode(const Operand& operand) {
    if (!operand.is_immediate() || !fits_unsigned(operand.value, 3)) return std::nullopt;
    return assembler::Encoded{};
  }
  static void print(assembler::Printer& printer, const Operand& operand);
};

/// The target of a call, or of a branch with a displacement of four bytes.
struct FarTarget {
  static constexpr std::optional<assembler::Encoded> encode(const Operand& operand) {
    if (!operand.is_reference()) return std::nullopt;
    return assembler::Encoded{};
  }
};

}  // namespace prism::x86
