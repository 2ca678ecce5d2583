// Turns instructions into the text of the family's assembly language.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "assembler/instruction_set.h"

namespace prism::assembler {

class Printer {
 public:
  /// Names what only the caller knows: a symbol, label, virtual register, slot or block, without its addend.
  using Namer = std::function<std::string(OperandKind kind, uint32_t id)>;

  Printer(const InstructionSet& set, std::string& text, Namer namer = {});

  /// Appends the instruction, with no indentation and no newline. Its operands need not fit.
  void instruction(RowId row, Operands operands);

  // For operand kinds.
  void text(std::string_view piece) { text_ += piece; }
  void number(int64_t value);
  void hexadecimal(uint64_t value);  ///< With its "0x".
  /// A register in one of its spellings, an immediate in decimal, or a reference with its addend and modifier.
  void operand(const Operand& operand, unsigned spelling = 0);
  const InstructionSet& set() const { return set_; }

 private:
  void described_operand(const OperandInfo& info, const Operand& value);
  void reference(const Operand& operand);
  void name(OperandKind kind, uint32_t id);

  const InstructionSet& set_;
  std::string& text_;
  Namer namer_;
};

}  // namespace prism::assembler
