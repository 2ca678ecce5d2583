// The assembler's view of MIPS32r2 with the o32 ABI and MIPS64r2 with n64, in either byte order.
#pragma once

#include "assembler/machine.h"
#include "assembler/mips/instructions.h"

namespace prism::mips {

class Machine final : public assembler::Machine {
 public:
  Machine(ByteOrder order, uint8_t pointer_size);

  bool encode(assembler::RowId row, assembler::Operands operands, assembler::Encoding& encoding) const override;
  assembler::RelocationInfo describe(assembler::RelocationType type) const override;
  bool patch(assembler::RelocationType type, uint8_t* bytes, int64_t value, uint64_t place) const override;
  bool store_addend(assembler::RelocationType type, uint8_t* bytes, int64_t addend) const override;
  assembler::RelocationType data_relocation(unsigned size, bool pc_relative,
                                            assembler::ModifierId modifier) const override;
  void fill_with_nops(std::span<uint8_t> bytes) const override;
  void order_relocations(std::vector<assembler::Relocation>& relocations) const override;
  void add_sections(assembler::Object& object) const override;

 private:
  bool is_64_bit() const { return address_size == 8; }
  void store_low_half(uint8_t* instruction, int64_t value) const;
};

/// The conditional branch that goes exactly when `row` does not, or 0.
assembler::RowId opposite_branch(assembler::RowId row);

/// What `lui` must load so that adding the signed low half of `value` gives `value`.
constexpr int64_t carried_high_half(int64_t value) { return (value + 0x8000) >> 16; }

}  // namespace prism::mips
