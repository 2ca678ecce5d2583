#include "assembler/arm/operands.h"

#include <bit>

#include "assembler/arm/instructions.h"
#include "support/text.h"

namespace prism::arm {
namespace {

/// A constant may be written with or without a sign.
std::optional<uint32_t> as_word(const Operand& operand) {
  if (!operand.is_immediate() || operand.value < INT32_MIN || operand.value > UINT32_MAX) return std::nullopt;
  return static_cast<uint32_t>(operand.value);
}

bool is_below(const Operand& operand, int64_t limit) {
  return operand.is_immediate() && operand.value >= 0 && operand.value < limit;
}

}  // namespace

void print_list(Printer& printer, uint32_t members, assembler::RegisterId first) {
  printer.text("{");
  for (; members != 0; members &= members - 1) {
    printer.operand(Operand::reg(first + std::countr_zero(members)));
    if (!std::has_single_bit(members)) printer.text(", ");
  }
  printer.text("}");
}

void Predication::print(Printer& printer, const Operand& operand) {
  if (!operand.is_none()) assembler::Named{condition_names}.print(printer, operand);
}

std::optional<Encoded> IfThenBlock::encode(const Operand& operand) {
  constexpr int64_t first_without_test = static_cast<int64_t>(Condition::Always) << 4;
  if (!is_below(operand, first_without_test) || operand.value % 16 == 0) return std::nullopt;
  return Encoded{static_cast<uint64_t>(operand.value)};
}

void IfThenBlock::print(Printer& printer, const Operand& operand) {
  const auto bits = static_cast<unsigned>(operand.value);
  for (int position = 3; position > std::countr_zero(bits); --position) {
    printer.text((bits >> position & 1) == (bits >> 4 & 1) ? "t" : "e");
  }
  printer.text(" ");
  Predication::print(printer, Operand::immediate(bits >> 4));
}

std::optional<Encoded> RotatedImmediate::encode(const Operand& operand) {
  const std::optional<uint32_t> word = as_word(operand);
  for (int rotation = 0; word && rotation < 16; ++rotation) {
    const uint32_t byte = std::rotl(*word, 2 * rotation);
    if (byte <= 0xff) return Encoded{rotation << 8 | byte};
  }
  return std::nullopt;
}

void RotatedImmediate::print(Printer& printer, const Operand& operand) {
  const auto word = static_cast<uint32_t>(operand.value);
  if (word < 0x1000) return printer.number(word);
  printer.hexadecimal(word);
}

std::optional<Encoded> ReplicatedImmediate::encode(const Operand& operand) {
  const std::optional<uint32_t> word = as_word(operand);
  if (!word) return std::nullopt;
  if (*word <= 0xff) return Encoded{*word};
  const uint32_t low_byte = *word & 0xff;
  const uint32_t second_byte = *word >> 8 & 0xff;
  if (*word == low_byte * 0x00010001) return Encoded{0x100 | low_byte};
  if (*word == second_byte * 0x01000100) return Encoded{0x200 | second_byte};
  if (*word == low_byte * 0x01010101) return Encoded{0x300 | low_byte};
  // The rotation puts the highest set bit in bit 7, where it goes without saying.
  const int rotation = std::countl_zero(*word) + 8;
  const uint32_t byte = std::rotl(*word, rotation);
  if (byte > 0xff) return std::nullopt;
  return Encoded{rotation << 7 | (byte & 0x7f)};
}

std::optional<Encoded> ShiftOperand::encode(const Operand& operand) const {
  if (!operand.is_immediate() || (types >> (operand.value & 3) & 1) == 0) return std::nullopt;
  if (operand.value == 0) return Encoded{};
  const auto type = static_cast<ShiftType>(operand.value & 3);
  const bool is_right = type == ShiftType::RightUnsigned || type == ShiftType::RightSigned;
  const int64_t amount = operand.value >> 2;
  if ((amount < 1 || amount > (is_right ? largest : 31)) && operand != extended_rotation) return std::nullopt;
  return Encoded{zero_extend(operand.value, 7)};
}

void ShiftOperand::print(Printer& printer, const Operand& operand) {
  if (operand == extended_rotation) return printer.text("rrx");
  printer.text(concat(shift_names[operand.value & 3], " #", operand.value >> 2));
}

void OptionalShift::print(Printer& printer, const Operand& operand) {
  if (operand.value == 0) return;
  printer.text(", ");
  ShiftOperand::print(printer, operand);
}

std::optional<Encoded> RegisterShift::encode(const Operand& operand) {
  if (!is_below(operand, Reg::pc << 4) || (operand.value & 0b1001) != 1) return std::nullopt;
  return Encoded{static_cast<uint64_t>(operand.value)};
}

void RegisterShift::print(Printer& printer, const Operand& operand) {
  printer.text(concat(shift_names[operand.value >> 1 & 3], " "));
  printer.operand(Operand::reg(operand.value >> 4));
}

std::optional<Encoded> Mark::encode(const Operand& operand) const {
  if (!is_below(operand, 2)) return std::nullopt;
  return Encoded{static_cast<uint64_t>(operand.value) ^ flip};
}

void Mark::print(Printer& printer, const Operand& operand) const {
  if (operand.value != 0) printer.text({&mark, 1});
}

void RegisterPair::print(Printer& printer, assembler::Operands pair) {
  printer.operand(pair[0]);
  printer.text(", ");
  printer.operand(pair[1]);
}

void ByteRotation::print(Printer& printer, const Operand& operand) {
  if (operand.value != 0) printer.text(concat(", ror #", operand.value));
}

void IndexScale::print(Printer& printer, const Operand& operand) {
  if (operand.value != 0) printer.text(concat(", lsl #", operand.value));
}

std::optional<Encoded> InsertedField::encode(const Operand& operand) {
  if (!is_below(operand, 32 * 32) || operand.value / 32 < operand.value % 32) return std::nullopt;
  return Encoded{static_cast<uint64_t>(operand.value)};
}

void InsertedField::print(Printer& printer, const Operand& operand) {
  const int64_t lowest_bit = operand.value % 32;
  printer.text(concat("#", lowest_bit, ", #", operand.value / 32 - lowest_bit + 1));
}

void SmallFloat::print(Printer& printer, const Operand& operand) const {
  const double value =
      size == 32 ? std::bit_cast<float>(static_cast<uint32_t>(operand.value)) : std::bit_cast<double>(operand.value);
  // Each value is a multiple of 1/128, so seven decimals are exact.
  printer.text(concat(static_cast<int64_t>(value * 1e7), ".0e-7"));
}

std::optional<Encoded> RegisterList::encode(const Operand& operand) const {
  const auto members = static_cast<uint64_t>(operand.value);
  if (!operand.is_immediate() || (members & ~uint64_t{allowed}) != 0) return std::nullopt;
  return std::popcount(members) >= fewest ? std::optional(Encoded{members}) : std::nullopt;
}

void RegisterList::print(Printer& printer, const Operand& operand) { print_list(printer, operand.value, Reg::r0); }

std::optional<Encoded> FloatList::encode(const Operand& operand) const {
  const auto members = static_cast<uint64_t>(operand.value);
  if (!is_below(operand, int64_t{1} << 32) || members == 0) return std::nullopt;
  const unsigned first = std::countr_zero(members), size = words * std::popcount(members);
  if (!std::has_single_bit((members >> first) + 1) || size > 32) return std::nullopt;
  return Encoded{first << 8 | size};
}

void FloatList::print(Printer& printer, const Operand& operand) const {
  print_list(printer, operand.value, words == 1 ? Reg::s0 : Reg::d0);
}

}  // namespace prism::arm
