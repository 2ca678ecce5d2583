// The operand kinds of 32-bit ARM, and the values that stand for conditions, shifts and bit fields.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "assembler/arm/relocations.h"
#include "assembler/arm_common.h"
#include "assembler/operand_kinds.h"

namespace prism::arm {

using arm_common::Condition;
using arm_common::condition_names;
using arm_common::Subtracted;
using assembler::Encoded;
using assembler::Operand;
using assembler::Parser;
using assembler::Printer;

constexpr Operand condition_operand(Condition condition) {
  return condition == Condition::Always ? Operand::none() : Operand::immediate(static_cast<int64_t>(condition));
}
constexpr Condition condition_of(const Operand& operand) {
  return operand.is_none() ? Condition::Always : static_cast<Condition>(operand.value);
}

enum class ShiftType : uint8_t { Left, RightUnsigned, RightSigned, Rotate };
inline constexpr std::array<std::string_view, 4> shift_names = {"lsl", "lsr", "asr", "ror"};

constexpr Operand shift_operand(ShiftType type, int64_t amount) {
  return Operand::immediate(amount << 2 | static_cast<int64_t>(type));
}

/// `rrx`: by one bit, through the carry. It is encoded as a rotation by nothing.
inline constexpr Operand extended_rotation = shift_operand(ShiftType::Rotate, 64);

/// Sets of ShiftType.
inline constexpr unsigned shift_left = 1, shift_right_signed = 4, any_shift_type = 15;

constexpr Operand register_shift_operand(ShiftType type, unsigned amount_register) {
  return Operand::immediate(amount_register << 4 | static_cast<unsigned>(type) << 1 | 1);
}

constexpr Operand field_operand(int64_t lowest_bit, int64_t width) {
  return Operand::immediate((lowest_bit + width - 1) << 5 | lowest_bit);
}

/// In 32 bits, for the instruction of the opposite meaning.
constexpr int64_t negated(int64_t value) { return sign_extend(0 - static_cast<uint64_t>(value), 32); }
constexpr int64_t inverted(int64_t value) { return sign_extend(~value, 32); }

/// The condition under which an instruction runs. In Thumb, one is present exactly within an `it` block.
struct Predication {
  bool inside_block = true;
  bool outside_block = true;

  constexpr std::optional<Encoded> encode(const Operand& operand) const {
    const bool is_test = assembler::Range{0, static_cast<int>(Condition::Always) - 1}.encode(operand).has_value();
    if (operand.is_none() ? !outside_block : !inside_block || !is_test) return std::nullopt;
    return Encoded{static_cast<uint64_t>(condition_of(operand))};
  }
  static void print(Printer& printer, const Operand& operand);
  /// The dialect takes the condition off the mnemonic, and fills it in itself.
  static bool parse(Parser& /*parser*/, Operand& operand) {
    operand = Operand::none();
    return true;
  }
};

/// The operand of `it`, as encoded: the first condition, the low bit of each further one, and then a 1.
struct IfThenBlock {
  static std::optional<Encoded> encode(const Operand& operand);
  static void print(Printer& printer, const Operand& operand);
};

/// A32's constants: eight bits, rotated right by an even amount.
struct RotatedImmediate {
  static std::optional<Encoded> encode(const Operand& operand);
  static void print(Printer& printer, const Operand& operand);
};

/// Thumb-2's constants: eight bits at any position, or a byte repeated as in 0x00ab00ab, 0xab00ab00 or 0xabababab.
struct ReplicatedImmediate {
  static std::optional<Encoded> encode(const Operand& operand);
  static void print(Printer& printer, const Operand& operand) { RotatedImmediate::print(printer, operand); }
};

/// What `shift_operand` makes.
struct ShiftOperand {
  unsigned types = any_shift_type;
  int64_t largest = 32;

  std::optional<Encoded> encode(const Operand& operand) const;
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

/// The same after a comma, or 0 for none.
struct OptionalShift {
  ShiftOperand shift;

  std::optional<Encoded> encode(const Operand& operand) const { return shift.encode(operand); }
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

/// What `register_shift_operand` makes.
struct RegisterShift {
  static std::optional<Encoded> encode(const Operand& operand);
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

/// 1 if a punctuation mark is written, and else 0.
struct Mark {
  char mark;
  unsigned flip = 0;

  std::optional<Encoded> encode(const Operand& operand) const;
  void print(Printer& printer, const Operand& operand) const;
  bool parse(Parser& parser, Operand& operand) const;
};

/// A32 encodes only the first register of a pair: it is even, and the second is the next one. Thumb takes any two.
struct RegisterPair {
  bool is_free = false;

  bool fits(assembler::Operands pair) const { return is_free || (pair[0].id % 2 == 0 && pair[1].id == pair[0].id + 1); }
  static void print(Printer& printer, assembler::Operands pair);
  /// The second may be left out.
  static bool parse(Parser& parser, std::span<Operand> pair);
};

/// How far an extension first rotates its operand: 0, 8, 16 or 24 bits.
struct ByteRotation {
  static constexpr std::optional<Encoded> encode(const Operand& operand) {
    return assembler::Unsigned{2, 3}.encode(operand);
  }
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

/// How far an address shifts its index left.
struct IndexScale {
  int64_t largest;

  constexpr std::optional<Encoded> encode(const Operand& operand) const {
    return assembler::Range{0, largest}.encode(operand);
  }
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

/// What `field_operand` makes.
struct InsertedField {
  static std::optional<Encoded> encode(const Operand& operand);
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

/// The bits of a float that fits in a byte.
struct SmallFloat {
  unsigned size;  ///< In bits.

  std::optional<Encoded> encode(const Operand& operand) const { return arm_common::encode_small_float(operand, size); }
  void print(Printer& printer, const Operand& operand) const;
  bool parse(Parser& parser, Operand& operand) const;
};

/// What `vcmp` compares with, when it is written as a float.
struct FloatZero {
  static constexpr std::optional<Encoded> encode(const Operand& operand) {
    return assembler::Range{0, 0}.encode(operand);
  }
  static void print(Printer& printer, const Operand& /*operand*/) { printer.text("0.0"); }
  static bool parse(Parser& parser, Operand& operand);
};

/// What a literal of four bytes can hold.
struct WordOrAddress {
  static constexpr std::optional<Encoded> encode(const Operand& operand) {
    return operand.is_reference() ? Encoded{} : assembler::Range{INT32_MIN, UINT32_MAX}.encode(operand);
  }
};

/// An offset as a magnitude, and above it a bit that is set unless it is negative.
struct SignedOffset {
  unsigned bits;
  unsigned shift = 0;

  constexpr std::optional<Encoded> encode(const Operand& operand) const {
    if (!operand.is_immediate() || !fits_signed(operand.value, 32)) return std::nullopt;
    const bool is_negative = operand.value < 0;
    const Operand magnitude = Operand::immediate(is_negative ? -operand.value : operand.value);
    std::optional<Encoded> encoded = assembler::Unsigned{bits, shift}.encode(magnitude);
    if (encoded && !is_negative) encoded->bits |= 1U << bits;
    return encoded;
  }
};

/// From -255 to -1.
struct NegativeOffset {
  static constexpr std::optional<Encoded> encode(const Operand& operand) {
    return operand.value < 0 ? SignedOffset{8}.encode(operand) : std::nullopt;
  }
};

/// Sixteen bits, or a half of an address.
struct AddressHalf {
  assembler::ModifierId modifier;
  assembler::RelocationType absolute, relative;

  constexpr std::optional<Encoded> encode(const Operand& operand) const {
    if (operand.is_immediate()) return assembler::Unsigned{16}.encode(operand);
    if (!fits_signed(operand.addend(), 16)) return std::nullopt;
    return assembler::encode_reference(operand, {{modifier, operand.is_difference() ? relative : absolute}});
  }
};

/// A bit for each of r0 to r15.
struct RegisterList {
  uint16_t allowed;
  int fewest;

  std::optional<Encoded> encode(const Operand& operand) const;
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

/// A list of just one register, which is encoded as its number.
struct OneRegister : RegisterList {
  static constexpr std::optional<Encoded> encode(const Operand& operand) {
    const auto members = static_cast<uint64_t>(operand.value);
    if (!operand.is_immediate() || !std::has_single_bit(members) || members > UINT16_MAX) return std::nullopt;
    return Encoded{static_cast<uint64_t>(std::countr_zero(members))};
  }
};

/// A bit for each single or each double, with no gaps. It is encoded as the first register, above the number of words.
struct FloatList {
  unsigned words;  ///< Of one register.

  std::optional<Encoded> encode(const Operand& operand) const;
  void print(Printer& printer, const Operand& operand) const;
  bool parse(Parser& parser, Operand& operand) const;
};

/// Writes the registers that have a bit in `members`, counting from `first`.
void print_list(Printer& printer, uint32_t members, assembler::RegisterId first);

}  // namespace prism::arm
