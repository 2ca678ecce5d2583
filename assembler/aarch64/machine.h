// The assembler's view of little-endian AArch64.
#pragma once

#include "assembler/aarch64/instructions.h"
#include "assembler/aarch64/processor.h"
#include "assembler/machine.h"

namespace prism::aarch64 {

class Machine final : public assembler::Machine {
 public:
  explicit Machine(assembler::FeatureSet available = Processor().features);

  std::unique_ptr<assembler::Dialect> make_dialect(assembler::Reader& reader) const override;
  bool keeps_symbol(assembler::RelocationType type, const assembler::SymbolFacts& target,
                    bool is_mergeable) const override;
  assembler::RelocationInfo describe(assembler::RelocationType type) const override;
  bool patch(assembler::RelocationType type, uint8_t* bytes, int64_t value, uint64_t place) const override;
  assembler::RelocationType data_relocation(unsigned size, bool pc_relative,
                                            assembler::ModifierId modifier) const override;
  void fill_with_nops(std::span<uint8_t> bytes) const override;
};

}  // namespace prism::aarch64
