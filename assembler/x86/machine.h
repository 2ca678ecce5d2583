// x86-64 and i686 for the assembler.
#pragma once

#include "assembler/machine.h"

namespace prism::x86 {

class Machine final : public assembler::Machine {
 public:
  /// `pointer_size` is 8 for x86-64 and 4 for i686.
  explicit Machine(uint8_t pointer_size, bool has_sse2 = true);

  bool is_64_bit() const { return address_size == 8; }

  uint16_t dwarf_number(assembler::RegisterId reg) const override;
  bool encode(assembler::RowId row, assembler::Operands operands, assembler::Encoding& encoding) const override;
  assembler::RelocationInfo describe(assembler::RelocationType type) const override;
  bool patch(assembler::RelocationType type, uint8_t* bytes, int64_t value, uint64_t place) const override;
  assembler::RelocationType data_relocation(unsigned size, bool pc_relative,
                                            assembler::ModifierId modifier) const override;
  void fill_with_nops(std::span<uint8_t> bytes) const override;
};

}  // namespace prism::x86
