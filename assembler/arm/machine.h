// The assembler's view of a 32-bit ARM processor, in ARM or Thumb state.
#pragma once

#include <memory>
#include <optional>

#include "assembler/arm/attributes.h"
#include "assembler/arm/configuration.h"
#include "assembler/arm/instructions.h"
#include "assembler/machine.h"

namespace prism::arm {

/// What a processor can do in one state. Before Thumb-2, most of it is out of reach of Thumb code.
FeatureSet features_in_mode(const Processor& processor, Mode mode);

class Machine final : public assembler::Machine {
 public:
  /// It has the features of the configuration's state, with no FPU under the soft-float ABI.
  explicit Machine(const Configuration& configuration);
  explicit Machine(Mode mode) : Machine(Configuration{.mode = mode}) {}

  /// What a file of assembly text has stated, in place of what follows from the configuration.
  std::optional<Attributes> attributes;

  const Configuration& configuration() const { return configuration_; }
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
  bool leaves_to_linker(assembler::RelocationType type, const assembler::SymbolFacts& target) const override;
  bool keeps_symbol(assembler::RelocationType type, const assembler::SymbolFacts& target,
                    bool is_mergeable) const override;
  assembler::RelocationType relocation_in_file(assembler::RelocationType type,
                                               const assembler::SymbolFacts& target) const override;
  // text/directives.cpp
  std::unique_ptr<assembler::Dialect> make_dialect(assembler::Reader& reader) const override;

 private:
  Configuration configuration_;
};

}  // namespace prism::arm
