// x86-64 and i686 for the assembler.
#pragma once

#include "assembler/machine.h"

namespace prism::x86 {

class Machine final : public assembler::Machine {
 public:
  /// `pointer_size` is 8 for x86-64 and 4 for i686, and chooses the class of the file. The machine has all features.
  explicit Machine(uint8_t pointer_size) : Machine(pointer_size, 8 * pointer_size) {}
  /// For a mode of 16, 32 or 64 bits, whichever the file has.
  Machine(uint8_t pointer_size, uint8_t mode_bits);

  const uint8_t mode;

  bool is_64_bit() const { return address_size == 8; }

  uint16_t dwarf_number(assembler::RegisterId reg) const override;
  bool encode(assembler::RowId row, assembler::Operands operands, assembler::Encoding& encoding) const override;
  assembler::RelocationInfo describe(assembler::RelocationType type) const override;
  bool patch(assembler::RelocationType type, uint8_t* bytes, int64_t value, uint64_t place) const override;
  bool store_addend(assembler::RelocationType type, uint8_t* bytes, int64_t addend) const override;
  assembler::RelocationType data_relocation(unsigned size, bool pc_relative,
                                            assembler::ModifierId modifier) const override;
  bool leaves_to_linker(assembler::RelocationType type, const assembler::SymbolFacts& target) const override;
  assembler::RelocationType relocation_in_file(assembler::RelocationType type,
                                               const assembler::SymbolFacts& target) const override;
  void fill_with_nops(std::span<uint8_t> bytes) const override;
  /// In dialect.cpp.
  std::unique_ptr<assembler::Dialect> make_dialect(assembler::Reader& reader) const override;
};

}  // namespace prism::x86
