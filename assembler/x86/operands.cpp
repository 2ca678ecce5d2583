#include "assembler/x86/operands.h"

#include "assembler/x86/instructions.h"

namespace prism::x86 {

bool Memory::fits(Operands group) {
  const Address address = Address::of(group);
  if (address.has(AddressMode::Fs) && address.has(AddressMode::Gs)) return false;
  if (address.has(AddressMode::Relative)) return address.base.is_none() && address.index.is_none();
  // The number of %rsp in the index field means that there is no index.
  return !(address.index.is_register() && address.index.id == Reg::rsp);
}

void Memory::print(assembler::Printer& printer, Operands group) {
  const Address address = Address::of(group);
  const bool has_register = !address.base.is_none() || !address.index.is_none();
  const unsigned spelling = address.has(AddressMode::Narrow) ? 1 : 0;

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
    printer.text(",");
    printer.number(1 << address.shift());
  }
  printer.text(")");
}

}  // namespace prism::x86
