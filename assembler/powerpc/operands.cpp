#include "assembler/powerpc/operands.h"

#include <array>
#include <bit>

namespace prism::powerpc {
namespace {

using assembler::Encoded;
using assembler::ModifierId;
using assembler::Operand;
using assembler::Parser;
using assembler::RelocationType;

/// Modifiers and relocations that are numbered alike: the whole, and then `@l`, `@h` and `@ha`. Only the first two of
/// them have an aligned form.
struct HalfRun {
  ModifierId first;
  unsigned count;
  RelocationType plain, aligned;
};

constexpr auto half_runs = std::to_array<HalfRun>({
    {0, 4, Reloc::Data16, Reloc::AlignedData16},
    {Modifier::toc, 4, Reloc::Toc, Reloc::AlignedToc},
    {Modifier::got, 4, Reloc::Got, Reloc::AlignedGot},
    {Modifier::plt_lo, 1, Reloc::Plt, Reloc::AlignedPltLow},
    {Modifier::plt_hi, 2, Reloc::Plt + 1, 0},
    {Modifier::tprel, 4, Reloc::TlsThreadHalf, Reloc::AlignedThreadHalf},
    {Modifier::dtprel, 4, Reloc::TlsModuleHalf, Reloc::AlignedModuleHalf},
    {Modifier::got_tlsgd, 8, Reloc::TlsGot, 0},
    {Modifier::got_tprel, 4, Reloc::TlsGot + 8, Reloc::TlsGot + 8},
    {Modifier::got_dtprel, 4, Reloc::TlsGot + 12, Reloc::TlsGot + 12},
    {Modifier::high, 2, Reloc::High, 0},
    {Modifier::higher, 4, Reloc::Higher, 0},
    {Modifier::sdarel, 1, Reloc::SmallData, 0},
});

/// `prefix` and a number below `count`.
std::optional<int64_t> numbered(std::string_view word, std::string_view prefix, int64_t count) {
  if (word.size() <= prefix.size() || word.size() > prefix.size() + 2) return std::nullopt;
  if (!assembler::equal_ignoring_case(word.substr(0, prefix.size()), prefix)) return std::nullopt;
  int64_t number = 0;
  for (char digit : word.substr(prefix.size()))
    number = assembler::is_decimal_digit(digit) ? 10 * number + (digit - '0') : count;
  return number < count ? std::optional(number) : std::nullopt;
}

std::optional<int64_t> condition_keyword(std::string_view word) {
  constexpr std::array<std::string_view, 5> bits = {"lt", "gt", "eq", "so", "un"};
  for (size_t index = 0; index < bits.size(); ++index) {
    if (assembler::equal_ignoring_case(word, bits[index])) return std::min<int64_t>(static_cast<int64_t>(index), 3);
  }
  return numbered(word, "cr", 8);
}

bool parse_number(Parser& parser, Operand& operand, Parser::Keywords keywords) {
  const std::optional<int64_t> number = parser.constant(keywords);
  if (number) operand = Operand::immediate(*number);
  return number.has_value();
}

}  // namespace

RelocationType half_relocation(ModifierId modifier, bool is_difference, bool is_aligned) {
  if (is_difference) return modifier <= Modifier::ha && !is_aligned ? Reloc::Distance16 + modifier : 0;
  for (const HalfRun& run : half_runs) {
    const unsigned step = modifier - run.first;
    if (step >= run.count) continue;
    if (!is_aligned) return run.plain + step;
    return run.aligned != 0 && step < 2 ? run.aligned + step : 0;
  }
  return 0;
}

std::optional<Encoded> Half::encode(const Operand& operand) const {
  if (operand.is_immediate()) {
    if (sign == Unsigned || sign == Either) return assembler::Unsigned{16}.encode(operand);
    return assembler::Signed{16 - shift, shift}.encode(operand);
  }
  if (!operand.is_reference()) return std::nullopt;
  // The linker also fills in the base register for this one.
  if (operand.modifier == Modifier::sda21 && !operand.is_difference()) return Encoded{0, Reloc::AnySmallData};
  const RelocationType type = half_relocation(operand.modifier, operand.is_difference(), shift != 0);
  if (type == 0) return std::nullopt;
  return Encoded{0, type | Reloc::InLowHalf};
}

/// A half of a constant suits any field, and a negative number may be written as a word of 32 bits.
bool Half::parse(Parser& parser, Operand& operand) const {
  const char* const start = parser.position();
  const std::optional<Operand> read = parser.expression();
  if (!read) return false;
  operand = *read;
  if (!operand.is_immediate()) return true;
  if (fits_unsigned(operand.value, 32)) operand.value = sign_extend(operand.value, 32);
  const bool is_lenient =
      sign >= High || std::string_view(start, parser.position()).find('@') != std::string_view::npos;
  if (is_lenient && operand.value >= INT16_MIN && operand.value <= UINT16_MAX) {
    operand.value = sign == Signed || sign == High ? sign_extend(operand.value, 16) : operand.value & UINT16_MAX;
  }
  return true;
}

std::optional<Encoded> Destination::encode(const Operand& operand) const {
  if (operand.is_immediate()) {
    if (relocation == Reloc::LikelyBranch || relocation == Reloc::UnlikelyBranch) return std::nullopt;
    const int64_t value = fits_unsigned(operand.value, 32) ? sign_extend(operand.value, 32) : operand.value;
    return assembler::Signed{bits, 2}.encode(Operand::immediate(value));
  }
  if (operand.is_difference()) return std::nullopt;
  if (relocation != Reloc::Call) return assembler::encode_reference(operand, {{0, relocation}});
  return assembler::encode_reference(
      operand, {{0, Reloc::Call}, {Modifier::plt, Reloc::CallByTable}, {Modifier::local, Reloc::LocalCall}});
}

bool WideRegister::parse(Parser& parser, Operand& operand) {
  return parse_number(parser, operand, [](std::string_view word) {
    const std::optional<int64_t> number = numbered(word, "vs", 64);
    return number ? number : numbered(word, "f", 32);
  });
}

bool ConditionPart::parse(Parser& parser, Operand& operand) { return parse_number(parser, operand, condition_keyword); }

std::optional<Encoded> Hint::encode(const Operand& operand) {
  return operand.value == 1 ? std::nullopt : assembler::Unsigned{2}.encode(operand);
}

void Hint::print(assembler::Printer& printer, const Operand& operand) {
  if (operand.value != None) printer.text(operand.value == Likely ? "+" : "-");
}

bool Hint::parse(Parser& parser, Operand& operand) {
  operand = Operand::immediate(parser.accept('+') ? Likely : parser.accept('-') ? Unlikely : None);
  return true;
}

std::optional<Encoded> WordMask::encode(const Operand& operand) {
  const auto mask = static_cast<uint32_t>(operand.value);
  if (!operand.is_immediate() || !fits_signed(operand.value, 33) || mask == 0) return std::nullopt;
  if (mask == UINT32_MAX) return Encoded{31};
  const uint32_t firsts = mask & ~std::rotr(mask, 1);
  const uint32_t lasts = mask & ~std::rotl(mask, 1);
  if (!std::has_single_bit(firsts)) return std::nullopt;
  return Encoded{static_cast<uint64_t>(std::countl_zero(firsts) << 5 | std::countl_zero(lasts))};
}

std::optional<Encoded> OneField::encode(const Operand& operand) {
  return std::has_single_bit(static_cast<uint64_t>(operand.value)) ? assembler::Unsigned{8}.encode(operand)
                                                                   : std::nullopt;
}

}  // namespace prism::powerpc
