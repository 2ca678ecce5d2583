// The assembler's view of 64-bit PowerPC with the ELFv2 ABI, and of 32-bit PowerPC.
#pragma once

#include "assembler/halves.h"
#include "assembler/machine.h"
#include "assembler/powerpc/instructions.h"

namespace prism::powerpc {

using assembler::adjusted_high_half;

/// The values of a `cond` operand. A float comparison sets Unordered in place of the other three.
enum class Condition : uint8_t { NotLess, NotGreater, NotEqual, Ordered, Less, Greater, Equal, Unordered };

constexpr Condition inverse(Condition condition) {
  return static_cast<Condition>(static_cast<unsigned>(condition) ^ 4);
}
constexpr unsigned bit_of(Condition condition) { return static_cast<unsigned>(condition) & 3; }
constexpr bool wants_bit_set(Condition condition) { return condition >= Condition::Less; }

/// For a load or a store with an offset.
constexpr assembler::RowId indexed_form(assembler::RowId row) { return row + 1; }

class Machine final : public assembler::Machine {
 public:
  Machine(ByteOrder order, uint8_t pointer_size, assembler::FeatureSet processor_features);

  assembler::RelocationInfo describe(assembler::RelocationType type) const override;
  bool leaves_to_linker(assembler::RelocationType type, const assembler::SymbolFacts& target) const override;
  bool keeps_symbol(assembler::RelocationType type, const assembler::SymbolFacts& target,
                    bool is_mergeable) const override;
  bool patch(assembler::RelocationType type, uint8_t* bytes, int64_t value, uint64_t place) const override;
  assembler::RelocationType data_relocation(unsigned size, bool pc_relative,
                                            assembler::ModifierId modifier) const override;
  void fill_with_nops(std::span<uint8_t> bytes) const override;
  assembler::RelocationType relocation_in_file(assembler::RelocationType type,
                                               const assembler::SymbolFacts& target) const override;
  std::unique_ptr<assembler::Dialect> make_dialect(assembler::Reader& reader) const override;
  void order_relocations(std::vector<assembler::Relocation>& relocations) const override;
};

}  // namespace prism::powerpc
