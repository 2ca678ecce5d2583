// The assembler's view of MIPS32 with the o32 ABI and MIPS64 with n64, in either byte order.
#pragma once

#include "assembler/halves.h"
#include "assembler/machine.h"
#include "assembler/mips/configuration.h"
#include "assembler/mips/instructions.h"
#include "assembler/shorthand.h"

namespace prism::mips {

using assembler::adjusted_high_half;
using assembler::immediate;
using assembler::reg;
using assembler::with_modifier;

/// The bit of e_flags which says that somebody other than the assembler has filled delay slots.
constexpr uint32_t elf_flag_no_reorder = 1;
constexpr uint32_t float_abi_tag = 4;  ///< Tag_GNU_MIPS_ABI_FP

class Machine final : public assembler::Machine {
 public:
  explicit Machine(const Configuration& chosen);

  const Configuration configuration;

  assembler::RelocationInfo describe(assembler::RelocationType type) const override;
  bool patch(assembler::RelocationType type, uint8_t* bytes, int64_t value, uint64_t place) const override;
  bool store_addend(assembler::RelocationType type, uint8_t* bytes, int64_t addend) const override;
  assembler::RelocationType data_relocation(unsigned size, bool pc_relative,
                                            assembler::ModifierId modifier) const override;
  bool keeps_symbol(assembler::RelocationType type, const assembler::SymbolFacts& target,
                    bool is_mergeable) const override;
  void fill_with_nops(std::span<uint8_t> bytes) const override;
  void order_relocations(std::vector<assembler::Relocation>& relocations) const override;
  void add_sections(assembler::Object& object) const override;  // description_sections.cpp
  std::unique_ptr<assembler::Dialect> make_dialect(assembler::Reader& reader) const override;  // dialect.cpp

  /// The registers that an instruction reads and writes by its own encoding; a callee's are not among them.
  struct Accesses {
    assembler::RegisterSet reads, writes;
  };
  Accesses accesses(assembler::RowId row, assembler::Operands operands) const;

 private:
  void store_low_half(uint8_t* instruction, int64_t value) const;
};

/// The conditional branch that goes exactly when `row` does not, or 0.
assembler::RowId opposite_branch(assembler::RowId row);

constexpr bool is_float_register(assembler::RegisterId id) { return id >= Reg::f0 && id <= Reg::f31; }

}  // namespace prism::mips
