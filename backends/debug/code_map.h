#pragma once

#include "backends/codegen/emit/encode.h"

namespace prism::debug {

inline bool starts_statement(const codegen::Note& note, const ir::Function& source) {
  return note.kind == codegen::Note::Kind::Record && source[note.record].kind == ir::DebugRecord::Kind::Statement;
}

/// The offset of each instruction of an encoded function. Instructions are numbered through the blocks in their order.
class CodeMap {
 public:
  CodeMap(const codegen::MachineFunction& function, const codegen::EncodedFunction& encoded)
      : function_(function), encoded_(encoded), first_numbers_(function.blocks.size(), not_laid_out) {
    uint32_t number = 0;
    for (codegen::MachineBlockId block : function.order) {
      first_numbers_[block] = number;
      number += function.blocks[block].instructions.size();
    }
  }

  const codegen::MachineFunction& function() const { return function_; }
  bool is_laid_out(codegen::MachineBlockId block) const { return first_numbers_[block] != not_laid_out; }
  uint32_t first_number(codegen::MachineBlockId block) const { return first_numbers_[block]; }
  assembler::LabelId label(uint32_t number) const {
    return assembler::LabelId(encoded_.first_instruction.index + number);
  }
  uint32_t offset(uint32_t number) const { return offset(label(number)); }
  /// Where the instruction ends; padding may follow it.
  uint32_t end_offset(uint32_t number) const { return offset(assembler::LabelId(encoded_.first_end.index + number)); }
  uint32_t size() const { return offset(encoded_.end); }
  assembler::LabelId end() const { return encoded_.end; }

 private:
  static constexpr uint32_t not_laid_out = UINT32_MAX;

  uint32_t offset(assembler::LabelId label) const {
    return function_.chunk.offset(label) - function_.chunk.offset(function_.start);
  }

  const codegen::MachineFunction& function_;
  const codegen::EncodedFunction& encoded_;
  IdVector<codegen::MachineBlockId, uint32_t> first_numbers_;
};

}  // namespace prism::debug
