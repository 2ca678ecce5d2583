#include "assembler/aarch64/operands.h"

#include <array>
#include <bit>
#include <charconv>

#include "assembler/aarch64/instructions.h"

namespace prism::aarch64 {

using assembler::encode_reference;

namespace {

constexpr uint64_t shifted_by_twelve = 1 << 12;

}  // namespace

std::optional<Encoded> Addend::encode(const Operand& operand) {
  if (operand.is_immediate()) {
    const uint64_t value = operand.value;
    if (!fits(value)) return std::nullopt;
    return Encoded{fits_unsigned(value, 12) ? value : shifted_by_twelve | value >> 12};
  }
  std::optional<Encoded> encoded = encode_reference(operand, {{Modifier::lo12, Reloc::AddLow},
                                                              {Modifier::tprel_hi12, Reloc::ThreadOffsetHigh},
                                                              {Modifier::tprel_lo12, Reloc::ThreadOffsetLow},
                                                              {Modifier::tlsdesc_lo12, Reloc::TlsDescriptorAddLow}});
  if (encoded && operand.modifier == Modifier::tprel_hi12) encoded->bits = shifted_by_twelve;
  return encoded;
}

void Addend::print(Printer& printer, const Operand& operand) {
  printer.text("#");
  printer.operand(operand);
  if (operand.modifier == Modifier::tprel_hi12) printer.text(", lsl #12");
}

std::optional<Encoded> Bitmask::encode(const Operand& operand) const {
  if (!operand.is_immediate() || !(fits_unsigned(operand.value, width) || fits_signed(operand.value, width)))
    return std::nullopt;
  uint64_t value = zero_extend(operand.value, width);
  if (width == 32) value |= value << 32;
  if (value == 0 || value == UINT64_MAX) return std::nullopt;

  // Turn it so that a run of ones starts at bit 0. That run and the zeros above it are then one element.
  const int rotation = std::countr_zero(value & ~std::rotl(value, 1));
  const uint64_t turned = std::rotr(value, rotation);
  const int ones = std::countr_one(turned);
  const int size = ones + std::countl_zero(turned);
  if (!std::has_single_bit(static_cast<unsigned>(size)) || turned != UINT64_MAX / low_mask(size) * low_mask(ones))
    return std::nullopt;

  const uint64_t right_rotation = -rotation & (size - 1);
  const uint64_t size_and_ones = (-2 * size | (ones - 1)) & 0x3f;
  return Encoded{uint64_t{size == 64} << 12 | right_rotation << 6 | size_and_ones};
}

std::optional<Encoded> BitField::encode(const Operand& operand) const {
  const uint64_t position = operand.value & 0xff;
  const uint64_t size = static_cast<uint64_t>(operand.value) >> 8;
  if (!operand.is_immediate() || size == 0 || position + size > width) return std::nullopt;
  return Encoded{is_inserted ? (width - position) % width << 6 | (size - 1) : position << 6 | (position + size - 1)};
}

void BitField::print(Printer& printer, const Operand& operand) {
  printer.text("#");
  printer.number(operand.value & 0xff);
  printer.text(", #");
  printer.number(operand.value >> 8);
}

std::optional<Encoded> LeftShift::encode(const Operand& operand) const {
  if (!operand.is_immediate() || operand.value < 0 || operand.value >= width) return std::nullopt;
  return BitField{width, true}.encode(Operand::immediate(bit_field(operand.value, width - operand.value)));
}

std::optional<Encoded> SmallFloat::encode(const Operand& operand) const {
  const unsigned fraction_bits = width == 32 ? 23 : 52;
  const int64_t bias = width == 32 ? 127 : 1023;
  const uint64_t bits = operand.value;
  const int64_t exponent = static_cast<int64_t>(zero_extend(bits, width - 1) >> fraction_bits) - bias;
  if (!operand.is_immediate() || !fits_unsigned(bits, width)) return std::nullopt;
  if (zero_extend(bits, fraction_bits - 4) != 0 || exponent < -3 || exponent > 4) return std::nullopt;
  return Encoded{bits >> (width - 1) << 7 | zero_extend(bits >> (fraction_bits - 4), 7)};
}

void SmallFloat::print(Printer& printer, const Operand& operand) const {
  // Seven decimals show any multiple of 1/128 exactly.
  const double value =
      width == 32 ? std::bit_cast<float>(static_cast<uint32_t>(operand.value)) : std::bit_cast<double>(operand.value);
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, 7);
  printer.text({digits.data(), written.ec == std::errc() ? written.ptr : digits.data()});
}

std::optional<Encoded> Page::encode(const Operand& operand) {
  return encode_reference(operand, {{0, Reloc::Page},
                                    {Modifier::got, Reloc::GotPage},
                                    {Modifier::gottprel, Reloc::ThreadOffsetGotPage},
                                    {Modifier::tlsdesc, Reloc::TlsDescriptorPage}});
}

std::optional<Encoded> ScaledOffset::encode(const Operand& operand) const {
  if (operand.is_immediate()) return assembler::Unsigned{12, size_log}.encode(operand);
  constexpr std::array low_parts{Reloc::Access8Low, Reloc::Access16Low, Reloc::Access32Low, Reloc::Access64Low,
                                 Reloc::Access128Low};
  if (operand.modifier != Modifier::lo12 && size_log != 3) return std::nullopt;
  return encode_reference(operand, {{Modifier::lo12, low_parts[size_log]},
                                    {Modifier::got_lo12, Reloc::GotLow},
                                    {Modifier::gottprel_lo12, Reloc::ThreadOffsetGotLow},
                                    {Modifier::tlsdesc_lo12, Reloc::TlsDescriptorLoadLow}});
}

void ScaledOffset::print(Printer& printer, const Operand& operand) {
  printer.text("#");
  printer.operand(operand);
}

void Indexed::print(Printer& printer, Operands operands) const {
  const auto extend = static_cast<Extend>(operands[2].value >> 1);
  const bool is_scaled = (operands[2].value & 1) != 0;
  printer.text("[");
  printer.operand(operands[0]);
  printer.text(", ");
  printer.operand(operands[1], extend == Extend::None ? 0 : 1);
  if (extend != Extend::None) {
    printer.text(extend == Extend::Signed32 ? ", sxtw" : ", uxtw");
  } else if (is_scaled) {
    printer.text(", lsl");
  }
  if (is_scaled) {
    printer.text(" #");
    printer.number(size_log);
  }
  printer.text("]");
}

}  // namespace prism::aarch64
