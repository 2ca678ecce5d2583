#include "assembler/mips/operands.h"

#include <algorithm>

namespace prism::mips {

using assembler::Encoded;
using assembler::Operand;

bool parse_value(assembler::Parser& parser, Operand& operand) {
  assembler::Parser ahead = parser;
  ahead.accept('(');
  if (ahead.reg(assembler::no_class)) return false;
  const std::optional<Operand> value = parser.expression();
  if (value) operand = *value;
  return value.has_value();
}

bool FloatBits::parse(assembler::Parser& parser, Operand& operand) const {
  const std::optional<ExactFloat> value = parser.floating(format);
  if (value) operand = Operand::immediate(static_cast<int64_t>(value->bits));
  return value.has_value();
}

bool BitField::parse(assembler::Parser& parser, std::span<Operand> members) {
  const std::optional<int64_t> position = parser.constant();
  const std::optional<int64_t> size = position && parser.accept(',') ? parser.constant() : std::nullopt;
  if (!size) return false;
  // Far out of range in any case, and safe to add.
  members[0] = Operand::immediate(std::clamp<int64_t>(*position, INT32_MIN, INT32_MAX));
  members[1] = Operand::immediate(std::clamp<int64_t>(*size, INT32_MIN, INT32_MAX));
  return true;
}

bool BitRange::parse(assembler::Parser& parser, std::span<Operand> members) {
  if (!BitField::parse(parser, members)) return false;
  members[1].value += members[0].value - 1;
  return true;
}

std::optional<Encoded> Half::encode(const Operand& operand) const {
  if (operand.is_immediate())
    return is_signed ? assembler::Signed{16}.encode(operand) : assembler::Unsigned{16}.encode(operand);
  if (operand.is_difference()) {
    return encode_reference(operand, {{Modifier::hi, Reloc::DistanceHigh},
                                      {Modifier::lo, Reloc::DistanceLow},
                                      {0, is_signed ? Reloc::DistanceSigned : Reloc::DistanceUnsigned}});
  }
  return encode_reference(operand, {{Modifier::lo, Reloc::Low},
                                    {Modifier::hi, Reloc::High},
                                    {Modifier::got, Reloc::Got},
                                    {Modifier::call16, Reloc::Call},
                                    {Modifier::got_disp, Reloc::GotEntry},
                                    {Modifier::got_page, Reloc::GotPage},
                                    {Modifier::got_ofst, Reloc::GotOffset},
                                    {Modifier::gp_hi, Reloc::ToGpHigh},
                                    {Modifier::gp_lo, Reloc::ToGpLow},
                                    {Modifier::gp_rel, Reloc::GpRelative},
                                    {Modifier::higher, Reloc::Higher},
                                    {Modifier::highest, Reloc::Highest},
                                    {Modifier::got_hi, Reloc::GotHigh},
                                    {Modifier::got_lo, Reloc::GotLow},
                                    {Modifier::call_hi, Reloc::CallHigh},
                                    {Modifier::call_lo, Reloc::CallLow},
                                    {Modifier::tlsgd, Reloc::TlsGlobalDynamic},
                                    {Modifier::tlsldm, Reloc::TlsLocalDynamic},
                                    {Modifier::dtprel_hi, Reloc::TlsModuleOffsetHigh},
                                    {Modifier::dtprel_lo, Reloc::TlsModuleOffsetLow},
                                    {Modifier::gottprel, Reloc::TlsGotThreadOffset},
                                    {Modifier::tprel_hi, Reloc::TlsThreadOffsetHigh},
                                    {Modifier::tprel_lo, Reloc::TlsThreadOffsetLow}});
}

std::optional<Encoded> JumpTarget::encode(const Operand& operand) {
  if (!operand.is_immediate()) return assembler::Reference{Reloc::Jump}.encode(operand);
  if (operand.value % 4 != 0) return std::nullopt;
  return Encoded{static_cast<uint64_t>(operand.value) >> 2};
}

}  // namespace prism::mips
