// The assembler's view of an ARMv7-A processor with VFPv3-D16, in ARM or Thumb state.
#pragma once

#include "assembler/arm/instructions.h"
#include "assembler/machine.h"

namespace prism::arm {

enum class Mode : uint8_t { Arm, Thumb };

class Machine final : public assembler::Machine {
 public:
  explicit Machine(Mode mode);

  bool is_thumb() const { return has(Feature::thumb); }
  /// How far ahead of its instruction the program counter reads.
  int32_t pc_offset() const { return is_thumb() ? 4 : 8; }
  /// The first of `row` and its fallbacks that encodes these operands, or 0. The condition may be left out.
  assembler::RowId form_for(assembler::RowId row, assembler::Operands operands) const;
  /// Whether arithmetic takes this constant as its second operand.
  bool is_operand(int64_t value) const {
    return instructions.fits(is_thumb() ? Kind::replicated : Kind::rotated, value);
  }
  /// Whether a load or a store takes this offset from its base.
  bool is_offset(assembler::RowId row, int64_t offset) const;

  assembler::RelocationInfo describe(assembler::RelocationType type) const override;
  bool patch(assembler::RelocationType type, uint8_t* bytes, int64_t value, uint64_t place) const override;
  assembler::RelocationType data_relocation(unsigned size, bool pc_relative,
                                            assembler::ModifierId modifier) const override;
  void fill_with_nops(std::span<uint8_t> bytes) const override;
  void add_sections(assembler::Object& object) const override;
};

}  // namespace prism::arm
