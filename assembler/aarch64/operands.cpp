#include "assembler/aarch64/operands.h"

#include <array>
#include <bit>
#include <charconv>

#include "assembler/aarch64/instructions.h"

namespace prism::aarch64 {

using assembler::encode_reference;

namespace {

constexpr uint64_t shifted_by_twelve = 1 << 12;

bool is_high_part(const Operand& operand) {
  return operand.modifier == Modifier::tprel_hi12 || operand.modifier == Modifier::dtprel_hi12;
}

/// With or without its `#`.
std::optional<int64_t> read_constant(Parser& parser) {
  parser.accept('#');
  return parser.constant();
}

}  // namespace

std::optional<Encoded> Addend::encode(const Operand& operand) {
  if (operand.is_immediate()) {
    const uint64_t value = operand.value;
    if (!fits(value)) return std::nullopt;
    return Encoded{fits_unsigned(value, 12) ? value : shifted_by_twelve | value >> 12};
  }
  std::optional<Encoded> encoded = encode_reference(operand, {{Modifier::lo12, Reloc::AddLow},
                                                              {Modifier::tprel_hi12, Reloc::ThreadOffsetHigh},
                                                              {Modifier::tprel_lo12, Reloc::ThreadOffset},
                                                              {Modifier::tprel_lo12_nc, Reloc::ThreadOffsetLow},
                                                              {Modifier::dtprel_hi12, Reloc::ModuleOffsetHigh},
                                                              {Modifier::dtprel_lo12, Reloc::ModuleOffset},
                                                              {Modifier::dtprel_lo12_nc, Reloc::ModuleOffsetLow},
                                                              {Modifier::tlsgd_lo12, Reloc::TlsGeneralLow},
                                                              {Modifier::tlsldm_lo12_nc, Reloc::TlsModuleLow},
                                                              {Modifier::tlsdesc_lo12, Reloc::TlsDescriptorAddLow}});
  if (encoded && is_high_part(operand)) encoded->bits = shifted_by_twelve;
  return encoded;
}

void Addend::print(Printer& printer, const Operand& operand) {
  printer.operand(operand);
  if (is_high_part(operand)) printer.text(", lsl #12");
}

bool Addend::parse(Parser& parser, Operand& operand) {
  const std::optional<Operand> value = parser.expression();
  if (!value) return false;
  operand = *value;
  if (!parser.accept(',')) return true;
  const std::optional<int64_t> shift = parser.accept("lsl") ? read_constant(parser) : std::nullopt;
  if (!operand.is_immediate()) return shift == (is_high_part(operand) ? 12 : 0);
  if ((shift != 0 && shift != 12) || operand.value <= -4096 || operand.value >= 4096) return false;
  operand.value *= 1 << *shift;
  return true;
}

std::optional<Encoded> Bitmask::encode(const Operand& operand) const {
  if (!operand.is_immediate() || !fits_register(operand.value, width)) return std::nullopt;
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

bool BitField::parse(Parser& parser, Operand& operand) {
  const std::optional<int64_t> position = read_constant(parser);
  const std::optional<int64_t> size = position && parser.accept(',') ? read_constant(parser) : std::nullopt;
  if (!size || !fits_unsigned(*position, 8) || !fits_unsigned(*size, 8)) return false;
  operand = Operand::immediate(bit_field(*position, *size));
  return true;
}

std::optional<Encoded> LeftShift::encode(const Operand& operand) const {
  if (!operand.is_immediate() || operand.value < 0 || operand.value >= width) return std::nullopt;
  return BitField{width, true}.encode(Operand::immediate(bit_field(operand.value, width - operand.value)));
}

void SmallFloat::print(Printer& printer, const Operand& operand) const {
  // Seven decimals show any multiple of 1/128 exactly.
  const double value =
      width == 32 ? std::bit_cast<float>(static_cast<uint32_t>(operand.value)) : std::bit_cast<double>(operand.value);
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, 7);
  printer.text({digits.data(), written.ec == std::errc() ? written.ptr : digits.data()});
}

bool SmallFloat::parse(Parser& parser, Operand& operand) const {
  // A hexadecimal integer is the float's bits.
  Parser ahead = parser;
  if (ahead.accept("0x")) {
    const std::optional<int64_t> bits = parser.constant();
    if (bits) operand = Operand::immediate(*bits);
    return bits.has_value();
  }
  const std::optional<ExactFloat> value = parser.floating(width == 32 ? FloatFormat::Single : FloatFormat::Double);
  if (value) operand = Operand::immediate(static_cast<int64_t>(value->bits));
  return value.has_value();
}

std::optional<Encoded> Page::encode(const Operand& operand) {
  return encode_reference(operand, {{0, Reloc::Page},
                                    {Modifier::pg_hi21, Reloc::Page},
                                    {Modifier::pg_hi21_nc, Reloc::UncheckedPage},
                                    {Modifier::tlsgd, Reloc::TlsGeneralPage},
                                    {Modifier::tlsldm, Reloc::TlsModulePage},
                                    {Modifier::got, Reloc::GotPage},
                                    {Modifier::gottprel, Reloc::ThreadOffsetGotPage},
                                    {Modifier::tlsdesc, Reloc::TlsDescriptorPage}});
}

std::optional<Encoded> ScaledOffset::encode(const Operand& operand) const {
  if (operand.is_immediate()) return assembler::Unsigned{12, size_log}.encode(operand);
  constexpr std::array low_parts{Reloc::Access8Low, Reloc::Access16Low, Reloc::Access32Low, Reloc::Access64Low,
                                 Reloc::Access128Low};
  if (operand.modifier == Modifier::lo12) return encode_reference(operand, {{Modifier::lo12, low_parts[size_log]}});
  if (size_log > 3) return std::nullopt;
  // For each size, the relocation that checks the range is followed by the one that does not.
  const assembler::RelocationType thread = Reloc::ThreadOffsetAccess8 + 2 * size_log;
  const assembler::RelocationType module = Reloc::ModuleOffsetAccess8 + 2 * size_log;
  const std::optional<Encoded> offset = encode_reference(operand, {{Modifier::tprel_lo12, thread},
                                                                   {Modifier::tprel_lo12_nc, thread + 1},
                                                                   {Modifier::dtprel_lo12, module},
                                                                   {Modifier::dtprel_lo12_nc, module + 1}});
  if (offset || size_log != 3) return offset;
  return encode_reference(operand, {{Modifier::got_lo12, Reloc::GotLow},
                                    {Modifier::gotpage_lo15, Reloc::GotPageOffset},
                                    {Modifier::gottprel_lo12, Reloc::ThreadOffsetGotLow},
                                    {Modifier::tlsdesc_lo12, Reloc::TlsDescriptorLoadLow}});
}

bool Indexed::fits(Operands operands) {
  const auto extend = static_cast<Extend>(operands[2].value >> 1);
  return extend == Extend::Unsigned32 || extend == Extend::None || extend == Extend::Signed32 ||
         extend == Extend::Signed64;
}

bool Indexed::parse(Parser& parser, std::span<Operand> operands) const {
  const std::optional<assembler::RegisterId> base = parser.accept('[') ? parser.reg(RegClass::gpr_sp) : std::nullopt;
  if (!base || !parser.accept(',')) return false;
  const std::optional<assembler::RegisterId> whole = parser.reg(RegClass::gpr);
  const std::optional<assembler::RegisterId> index = whole ? whole : parser.reg(RegClass::gpr, 1);
  if (!index) return false;

  Extend extend = Extend::None;
  std::optional<int64_t> amount;
  if (parser.accept(',')) {
    const bool is_signed = parser.accept(whole ? "sxtx" : "sxtw");
    if (!is_signed && !parser.accept(whole ? "lsl" : "uxtw")) return false;
    extend =
        whole ? (is_signed ? Extend::Signed64 : Extend::None) : (is_signed ? Extend::Signed32 : Extend::Unsigned32);
    if (parser.peek() != ']' || extend == Extend::None) amount = read_constant(parser).value_or(-1);
  }
  const bool is_scaled = amount == size_log;
  operands[0] = Operand::reg(*base);
  operands[1] = Operand::reg(*index);
  operands[2] = Operand::immediate(index_mode(extend, is_scaled));
  return (whole || extend != Extend::None) && (is_scaled || amount.value_or(0) == 0) && parser.accept(']');
}

void Indexed::print(Printer& printer, Operands operands) const {
  const auto extend = static_cast<Extend>(operands[2].value >> 1);
  const bool is_scaled = (operands[2].value & 1) != 0;
  printer.text("[");
  printer.operand(operands[0]);
  printer.text(", ");
  printer.operand(operands[1], extend == Extend::None || extend == Extend::Signed64 ? 0 : 1);
  if (extend != Extend::None) {
    printer.text(extend == Extend::Signed64 ? ", sxtx" : extend == Extend::Signed32 ? ", sxtw" : ", uxtw");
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
