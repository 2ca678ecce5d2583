#include "assembler/x86/operands.h"

#include <algorithm>
#include <utility>

#include "assembler/x86/instructions.h"

namespace prism::x86 {

std::optional<unsigned> short_address_code(const Address& address) {
  constexpr uint32_t none = UINT32_MAX;
  constexpr std::pair<uint32_t, uint32_t> registers[] = {
      {Reg::rbx, Reg::rsi}, {Reg::rbx, Reg::rdi}, {Reg::rbp, Reg::rsi}, {Reg::rbp, Reg::rdi},
      {Reg::rsi, none},     {Reg::rdi, none},     {Reg::rbp, none},     {Reg::rbx, none}};
  if (address.has(AddressMode::Shift | AddressMode::Relative | AddressMode::Narrow)) return std::nullopt;
  const std::pair sought{address.base.is_none() ? none : address.base.id,
                         address.index.is_none() ? none : address.index.id};
  if (sought == std::pair{none, none}) return short_absolute_code;
  const auto* found = std::ranges::find(registers, sought);
  return found == std::end(registers) ? std::nullopt : std::optional<unsigned>(found - registers);
}

void StackRegister::print(assembler::Printer& printer, const Operand& operand) {
  printer.text("%st(");
  printer.number(operand.value);
  printer.text(")");
}

bool Memory::fits(Operands group) {
  const Address address = Address::of(group);
  if (address.has(AddressMode::Fs) && address.has(AddressMode::Gs)) return false;
  if (address.has(AddressMode::Short)) return short_address_code(address).has_value();
  if (address.has(AddressMode::Relative)) return address.base.is_none() && address.index.is_none();
  // The number of %rsp in the index field means that there is no index.
  return !(address.index.is_register() && address.index.id == Reg::rsp);
}

void Memory::print(assembler::Printer& printer, Operands group) {
  const Address address = Address::of(group);
  const bool has_register = !address.base.is_none() || !address.index.is_none();
  const unsigned spelling = address.has(AddressMode::Short) ? 2 : address.has(AddressMode::Narrow) ? 1 : 0;

  if (address.has(AddressMode::Fs)) printer.text("%fs:");
  if (address.has(AddressMode::Gs)) printer.text("%gs:");
  if (!has_register || !address.displacement.is_immediate() || address.displacement.value != 0) {
    printer.operand(address.displacement);
  }
  if (address.has(AddressMode::Relative)) printer.text(address.has(AddressMode::Narrow) ? "(%eip)" : "(%rip)");
  if (!has_register) return;

  printer.text("(");
  printer.operand(address.base, spelling);
  if (!address.index.is_none()) {
    printer.text(",");
    printer.operand(address.index, spelling);
  }
  if (!address.index.is_none() && !address.has(AddressMode::Short)) {
    printer.text(",");
    printer.number(1 << address.shift());
  }
  printer.text(")");
}

}  // namespace prism::x86
