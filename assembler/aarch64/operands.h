// The operands of AArch64 that are more than a number in a field.
#pragma once

#include <cstdint>
#include <optional>

#include "assembler/aarch64/relocations.h"
#include "assembler/arm_common.h"
#include "assembler/operand_kinds.h"

namespace prism::aarch64 {

using arm_common::Condition;
using arm_common::Subtracted;
using assembler::Encoded;
using assembler::Operand;
using assembler::Operands;
using assembler::Parser;
using assembler::Printer;

enum class Shift : uint8_t { Left, RightUnsigned, RightSigned, Rotate };
enum class Extend : uint8_t { Unsigned8, Unsigned16, Unsigned32, None, Signed8, Signed16, Signed32, Signed64 };
enum class Barrier : uint8_t { Loads = 9, Stores = 10, All = 11 };

/// Whether a constant suits a register of this width: any bits above it are all the same.
constexpr bool fits_register(int64_t value, unsigned width) {
  return width == 64 || value >> width == 0 || value >> width == -1;
}

/// What `add` and `cmp` take: twelve bits, perhaps shifted left by twelve, or the low part of an address.
struct Addend {
  static constexpr bool fits(uint64_t value) {
    return (value & ~uint64_t{0xfff}) == 0 || (value & ~uint64_t{0xfff000}) == 0;
  }

  static std::optional<Encoded> encode(const Operand& operand);
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

/// What logical instructions take: a rotated run of ones in an element of 2 to 64 bits, repeated to fill the register.
struct Bitmask {
  unsigned width;

  std::optional<Encoded> encode(const Operand& operand) const;
  void print(Printer& printer, const Operand& operand) const { printer.hexadecimal(zero_extend(operand.value, width)); }
};

/// Some adjacent bits, as one operand that `bit_field` makes. They are moved to the low end, or `is_inserted` from it.
struct BitField {
  unsigned width;
  bool is_inserted;

  std::optional<Encoded> encode(const Operand& operand) const;
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

constexpr int64_t bit_field(int64_t position, int64_t size) { return position | size << 8; }

/// A left shift is the insertion of the bits that remain.
struct LeftShift {
  unsigned width;

  std::optional<Encoded> encode(const Operand& operand) const;
};

/// The bits of a float that fits in a byte.
struct SmallFloat {
  unsigned width;

  std::optional<Encoded> encode(const Operand& operand) const { return arm_common::encode_small_float(operand, width); }
  void print(Printer& printer, const Operand& operand) const;
  bool parse(Parser& parser, Operand& operand) const;
};

/// The 4 KiB page of a symbol, or of its entry in the global offset table.
struct Page {
  static std::optional<Encoded> encode(const Operand& operand);
};

/// Twelve bits that count in the size of the access, or the low part of an address that is aligned to it.
struct ScaledOffset {
  unsigned size_log;

  std::optional<Encoded> encode(const Operand& operand) const;
};

/// A base, an index, and a mode that `index_mode` makes.
struct Indexed {
  unsigned size_log;

  static bool fits(Operands operands);
  void print(Printer& printer, Operands operands) const;
  bool parse(Parser& parser, std::span<Operand> operands) const;
};

/// The index is 64 bits, or 32 that are extended. It may be multiplied by the size of the access.
constexpr int64_t index_mode(Extend extend, bool is_scaled) { return static_cast<int64_t>(extend) << 1 | is_scaled; }

}  // namespace prism::aarch64
