// The assembly language of 32-bit ARM: the state that its directives set, and what stands between a statement and the
// rows of the table.
//
// A mnemonic loses its condition and its `.n` or `.w` before rows are matched. `admits` gives both back: it refuses
// rows of the wrong width, and fills in the condition, which in Thumb chooses between `adds` outside an `it` block and
// `add` inside one. In the divided syntax of Thumb, `add` also stands for `adds`.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "assembler/arm/machine.h"
#include "assembler/arm/text/it_block.h"
#include "assembler/arm/text/mnemonics.h"
#include "assembler/arm/text/unwind_directives.h"
#include "assembler/text/dialect.h"

namespace prism::arm {

class TextDialect final : public assembler::Dialect {
 public:
  explicit TextDialect(assembler::Reader& owner);

  // directives.cpp
  void begin() override;
  bool option(std::string_view word) override;
  void interrupt() override { block_.end_implicit(); }
  void end() override;
  const assembler::Machine& file_machine(const assembler::Machine& first) override;
  bool directive(std::string_view name, assembler::Parser& parser) override;
  void label(std::string_view name) override;
  // instructions.cpp
  void instruction(std::string_view written, assembler::Parser& operands) override;
  bool admits(assembler::RowId row, std::span<Operand> operands) override;
  void emit(const assembler::Match& match) override;
  std::string describe_features(FeatureSet missing) const override { return std::string(describe_feature(missing)); }
  std::optional<int64_t> fold(assembler::ModifierId modifier, int64_t value) const override;
  void refine_reference(Operand& operand, std::string_view name) override;
  std::optional<assembler::RelocationName> find_relocation(std::string_view name) const override;

 private:
  const Machine& machine() const { return static_cast<const Machine&>(reader.machine()); }

  // directives.cpp
  void configure(Mode mode);
  void switch_to(Mode mode, const assembler::Parser& parser);
  [[nodiscard]] std::string choose_processor(std::string_view what, std::string_view name);
  bool read_state_directive(std::string_view name, assembler::Parser& parser);
  void read_attribute(assembler::Parser& parser);
  void read_raw_instructions(Width width, assembler::Parser& parser);
  void mark_thumb_function(std::string_view name);

  // instructions.cpp
  bool read_register_alias(std::string_view written, assembler::Parser& operands);
  assembler::Match find_match(assembler::Parser operands);
  std::optional<assembler::Match> find_divided_match(const assembler::Parser& operands);
  void check_conditional(const assembler::Match& match, bool is_in_block, bool is_last,
                         const assembler::Parser& parser);
  void read_branch(assembler::Parser& operands);
  bool writes_implicit_it() const;
  void load_constant(const Operand& to, const Operand& value, const Operand& condition);
  void load_float(const Operand& to, const Operand& bits, const Operand& condition);
  Operand add_literal(const Operand& value, unsigned size, uint32_t reach);
  void align_for_instructions();

  std::deque<Machine> machines_;
  Processor processor_;  ///< It lasts from one text of inline assembly to the next, while the state does not.
  ImplicitIt implicit_it_ = ImplicitIt::Arm;
  bool is_unified_ = false;
  bool awaits_thumb_function_ = false;
  bool describes_fpu_ = false;  ///< Under the soft-float ABI, only once the text or an option names an FPU.
  std::string cpu_name_;
  std::optional<Processor> stated_architecture_;
  Attributes stated_attributes_;
  Mnemonic mnemonic_;  ///< Of the statement at hand.
  ItBlock block_;
  UnwindDirectives unwinding_;
};

}  // namespace prism::arm
