#include "assembler/aarch64/text_operands.h"

#include <algorithm>

#include "assembler/aarch64/instructions.h"

namespace prism::aarch64 {
namespace {

constexpr unsigned vector_count = 32;

struct Slice {
  assembler::ModifierId modifier;
  assembler::RelocationType relocation;
  uint8_t number;
  enum Check : uint8_t { None, Unsigned, Signed } check;
};

// R_AARCH64_MOVW_* and R_AARCH64_TLS*_MOVW_*
constexpr Slice slices[] = {
    {Modifier::abs_g0, 263, 0, Slice::Unsigned},    {Modifier::abs_g0_nc, 264, 0, Slice::None},
    {Modifier::abs_g1, 265, 1, Slice::Unsigned},    {Modifier::abs_g1_nc, 266, 1, Slice::None},
    {Modifier::abs_g2, 267, 2, Slice::Unsigned},    {Modifier::abs_g2_nc, 268, 2, Slice::None},
    {Modifier::abs_g3, 269, 3, Slice::None},        {Modifier::abs_g0_s, 270, 0, Slice::Signed},
    {Modifier::abs_g1_s, 271, 1, Slice::Signed},    {Modifier::abs_g2_s, 272, 2, Slice::Signed},
    {Modifier::prel_g0, 287, 0, Slice::Signed},     {Modifier::prel_g0_nc, 288, 0, Slice::None},
    {Modifier::prel_g1, 289, 1, Slice::Signed},     {Modifier::prel_g1_nc, 290, 1, Slice::None},
    {Modifier::prel_g2, 291, 2, Slice::Signed},     {Modifier::prel_g2_nc, 292, 2, Slice::None},
    {Modifier::prel_g3, 293, 3, Slice::None},       {Modifier::gotoff_g0_nc, 301, 0, Slice::None},
    {Modifier::gotoff_g1, 302, 1, Slice::Signed},   {Modifier::dtprel_g2, 523, 2, Slice::Signed},
    {Modifier::dtprel_g1, 524, 1, Slice::Signed},   {Modifier::dtprel_g1_nc, 525, 1, Slice::None},
    {Modifier::dtprel_g0, 526, 0, Slice::Signed},   {Modifier::dtprel_g0_nc, 527, 0, Slice::None},
    {Modifier::gottprel_g1, 539, 1, Slice::Signed}, {Modifier::gottprel_g0_nc, 540, 0, Slice::None},
    {Modifier::tprel_g2, 544, 2, Slice::Signed},    {Modifier::tprel_g1, 545, 1, Slice::Signed},
    {Modifier::tprel_g1_nc, 546, 1, Slice::None},   {Modifier::tprel_g0, 547, 0, Slice::Signed},
    {Modifier::tprel_g0_nc, 548, 0, Slice::None},
};

/// What a modifier's text starts with: ":abs_g0:".
std::string_view prefix_of(assembler::ModifierId modifier) {
  const std::string_view format = instruction_set.string(instruction_set.modifier_formats[modifier]);
  return format.substr(0, format.find('{'));
}

}  // namespace

void NameOrNumber::print(Printer& printer, const Operand& operand) const {
  if (names.encode(operand)) return names.print(printer, operand);
  printer.text("#");
  printer.operand(operand);
}

bool NameOrNumber::parse(Parser& parser, Operand& operand) const {
  if (names.parse(parser, operand)) return true;
  parser.accept('#');
  const std::optional<int64_t> number = parser.constant();
  if (number) operand = Operand::immediate(*number);
  return number.has_value();
}

std::optional<Encoded> VectorList::encode(const Operand& operand) { return Encoded{operand.id - Reg::v0}; }

void VectorList::print(Printer& printer, const Operand& operand) const {
  for (unsigned index = 0; index < count; ++index) {
    printer.text(index == 0 ? "{" : ", ");
    printer.operand(Operand::reg(Reg::v0 + (operand.id - Reg::v0 + index) % vector_count));
    printer.text(".");
    printer.text(arrangement);
  }
  printer.text("}");
}

bool VectorList::parse(Parser& parser, Operand& operand) const {
  const auto member = [&] {
    const std::optional<assembler::RegisterId> reg = parser.reg(RegClass::fpr);
    return reg && parser.accept('.') && parser.accept_word(arrangement) ? reg : std::nullopt;
  };
  const std::optional<assembler::RegisterId> first = parser.accept('{') ? member() : std::nullopt;
  if (!first) return false;
  unsigned found = 1;
  while (!parser.accept('}')) {
    const bool is_range = parser.accept('-');
    const std::optional<assembler::RegisterId> next = is_range || parser.accept(',') ? member() : std::nullopt;
    if (!next) return false;
    const unsigned distance = (*next + vector_count - *first) % vector_count;
    if (is_range ? distance < found : distance != found) return false;
    found = distance + 1;
  }
  operand = Operand::reg(*first);
  return found == count;
}

void EvenPair::print(Printer& printer, const Operand& operand) const {
  printer.operand(operand, spelling);
  printer.text(", ");
  printer.operand(Operand::reg(operand.id + 1), spelling);
}

bool EvenPair::parse(Parser& parser, Operand& operand) const {
  const std::optional<assembler::RegisterId> first = parser.reg(RegClass::even, spelling);
  if (!first || !parser.accept(',') || parser.reg(RegClass::gpr, spelling) != *first + 1) return false;
  operand = Operand::reg(*first);
  return true;
}

std::optional<Encoded> WideConstant::encode(const Operand& operand) const {
  if (!operand.is_immediate() || !fits_register(operand.value, width)) return std::nullopt;
  const uint64_t value = zero_extend(is_inverted ? ~operand.value : operand.value, width);
  for (uint64_t slice = 0; 16 * slice < width; ++slice) {
    const uint64_t bits = zero_extend(value >> 16 * slice, 16);
    if (bits << 16 * slice == value) return Encoded{slice << 16 | bits};
  }
  return std::nullopt;
}

std::optional<Encoded> InvertedBitmask::encode(const Operand& operand) const {
  return operand.is_immediate() ? Bitmask{width}.encode(Operand::immediate(~operand.value)) : std::nullopt;
}

std::optional<Encoded> NegatedAddend::encode(const Operand& operand) {
  if (!operand.is_immediate() || operand.value >= 0 || operand.value == INT64_MIN) return std::nullopt;
  return Addend::encode(Operand::immediate(-operand.value));
}

std::optional<Encoded> AddressSlice::encode(const Operand& operand) const {
  constexpr uint64_t clears_the_rest = 1 << 18;
  const auto* slice = std::ranges::find(slices, operand.modifier, &Slice::modifier);
  if (slice == std::end(slices) || 16U * slice->number >= width) return std::nullopt;
  const uint64_t position = uint64_t{slice->number} << 16;
  if (operand.is_reference()) return Encoded{clears_the_rest | position, slice->relocation};

  const bool is_inverted = slice->check == Slice::Signed && operand.value < 0;
  const uint64_t upper = static_cast<uint64_t>(is_inverted ? ~operand.value : operand.value) >> 16 * slice->number;
  if (operand.modifier > Modifier::abs_g2_s || (slice->check != Slice::None && !fits_unsigned(upper, 16)))
    return std::nullopt;
  return Encoded{(is_inverted ? 0 : clears_the_rest) | position | zero_extend(upper, 16)};
}

void AddressSlice::print(Printer& printer, const Operand& operand) {
  if (operand.is_immediate()) printer.text(prefix_of(operand.modifier));
  printer.operand(operand);
}

// The reader would apply the operator to a constant, and the slice's number would be lost.
bool AddressSlice::parse(Parser& parser, Operand& operand) {
  if (parser.peek() != ':') return false;
  const auto* slice =
      std::ranges::find_if(slices, [&](const Slice& each) { return parser.accept(prefix_of(each.modifier)); });
  const std::optional<Operand> value = slice == std::end(slices) ? std::nullopt : parser.expression();
  if (!value || value->modifier != 0) return false;
  operand = *value;
  operand.modifier = slice->modifier;
  return true;
}

std::optional<Encoded> ByteMask::encode(const Operand& operand) {
  return operand.is_immediate() ? arm_common::encode_byte_mask(operand.value) : std::nullopt;
}

std::optional<Encoded> Nearby::encode(const Operand& operand) const {
  if (is_loaded) {
    return assembler::encode_reference(operand, {{0, Reloc::Literal},
                                                 {Modifier::got, Reloc::GotLiteral},
                                                 {Modifier::gottprel, Reloc::ThreadOffsetGotLiteral},
                                                 {Modifier::tlsdesc, Reloc::TlsDescriptorLiteral}});
  }
  return assembler::encode_reference(operand, {{0, Reloc::NearAddress},
                                               {Modifier::tlsgd, Reloc::TlsGeneralNear},
                                               {Modifier::tlsldm, Reloc::TlsModuleNear},
                                               {Modifier::tlsdesc, Reloc::TlsDescriptorNear}});
}

}  // namespace prism::aarch64
