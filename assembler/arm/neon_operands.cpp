#include "assembler/arm/neon_operands.h"

#include <bit>

#include "assembler/arm/instructions.h"
#include "support/text.h"

namespace prism::arm {
namespace {

constexpr uint64_t op_bit = 1 << 12;

constexpr Encoded with_mode(uint64_t mode, uint64_t byte) { return {mode << 8 | byte}; }

/// One byte of a word or a halfword, with zeros in the others.
std::optional<Encoded> encode_one_byte(uint64_t value, unsigned size) {
  for (unsigned position = 0; position < size / 8; ++position) {
    const uint64_t byte = value >> (8 * position) & 0xff;
    if (value == byte << (8 * position)) return with_mode((size == 16 ? 0b1000 : 0) | position << 1, byte);
  }
  return std::nullopt;
}

std::optional<Encoded> encode_at_size(uint64_t value, unsigned size) {
  if (size == 64) {
    const std::optional<Encoded> mask = arm_common::encode_byte_mask(value);
    return mask ? std::optional(Encoded{op_bit | with_mode(0b1110, mask->bits).bits}) : std::nullopt;
  }
  if (size == 8) return with_mode(0b1110, value);
  if (const std::optional<Encoded> encoded = encode_one_byte(value, size)) return encoded;
  if (size == 32 && (value & ~0xff00) == 0xff) return with_mode(0b1100, value >> 8);
  if (size == 32 && (value & ~0xff0000) == 0xffff) return with_mode(0b1101, value >> 16);
  return std::nullopt;
}

/// Tries ever smaller elements while both halves are the same. Only halfwords and words can be moved inverted.
std::optional<Encoded> encode_move(uint64_t value, unsigned size, bool is_inverted) {
  for (; size >= (is_inverted ? 16 : 8); size /= 2) {
    std::optional<Encoded> encoded = size == 64 && is_inverted ? std::nullopt : encode_at_size(value, size);
    if (encoded && is_inverted) encoded->bits |= op_bit;
    if (encoded || value >> (size / 2) != zero_extend(value, size / 2)) return encoded;
    value >>= size / 2;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Encoded> VectorConstant::encode(const Operand& operand) const {
  if (!operand.is_immediate() || (!fits_signed(operand.value, size) && !fits_unsigned(operand.value, size))) {
    return std::nullopt;
  }
  const uint64_t value = zero_extend(operand.value, size);
  if (use == Use::Set || use == Use::Clear) {
    std::optional<Encoded> encoded = encode_one_byte(value, size);
    if (encoded) encoded->bits |= with_mode(1, 0).bits | (use == Use::Clear ? op_bit : 0);
    return encoded;
  }
  if (use == Use::MoveFloat) {
    if (value == 0) return Encoded{};
    const std::optional<Encoded> byte = SmallFloat{32}.encode(operand);
    return byte ? std::optional(with_mode(0b1111, byte->bits)) : std::nullopt;
  }
  const std::optional<Encoded> as_written = encode_move(value, size, use == Use::MoveNot);
  return as_written ? as_written : encode_move(zero_extend(~value, size), size, use != Use::MoveNot);
}

void VectorConstant::print(Printer& printer, const Operand& operand) const {
  if (use == Use::MoveFloat) return SmallFloat{32}.print(printer, operand);
  printer.hexadecimal(zero_extend(operand.value, size));
}

std::optional<Encoded> StructureList::encode(const Operand& operand) const {
  struct Shape {
    uint8_t elements, members, type;
  };
  constexpr Shape shapes[] = {{1, 0b1, 7},     {1, 0b11, 10},  {1, 0b111, 6},    {1, 0b1111, 2},
                              {2, 0b11, 8},    {2, 0b101, 9},  {2, 0b1111, 3},   {3, 0b111, 4},
                              {3, 0b10101, 5}, {4, 0b1111, 0}, {4, 0b1010101, 1}};
  if (!assembler::Range{1, UINT32_MAX}.encode(operand)) return std::nullopt;
  const unsigned first = std::countr_zero(static_cast<uint32_t>(operand.value));
  for (const Shape& shape : shapes) {
    if (shape.elements == elements && shape.members == operand.value >> first) return Encoded{first << 4 | shape.type};
  }
  return std::nullopt;
}

void StructureList::print(Printer& printer, const Operand& operand) { print_list(printer, operand.value, Reg::d0); }

std::optional<Encoded> LookupList::encode(const Operand& operand) {
  if (!StructureList{1}.encode(operand)) return std::nullopt;
  const auto members = static_cast<uint32_t>(operand.value);
  return Encoded{static_cast<uint64_t>(std::countr_zero(members) << 4 | (std::popcount(members) - 1))};
}

std::optional<Encoded> Alignment::encode(const Operand& operand) const {
  if (operand == Operand::immediate(0)) return Encoded{};
  const auto bits = static_cast<uint64_t>(operand.value);
  if (!assembler::Range{smallest, largest}.encode(operand) || !std::has_single_bit(bits)) return std::nullopt;
  return Encoded{static_cast<uint64_t>(std::bit_width(bits / smallest))};
}

void Alignment::print(Printer& printer, const Operand& operand) {
  if (operand.value != 0) printer.text(concat(":", operand.value));
}

void Advance::print(Printer& printer, const Operand& operand) {
  if (operand.value == not_at_all) return;
  printer.text(operand.value == by_size ? "!" : ", ");
  if (operand.value != by_size) printer.operand(Operand::reg(operand.value));
}

}  // namespace prism::arm
