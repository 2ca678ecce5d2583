#pragma once

#include <vector>

#include "backends/codegen/emit/encode.h"

namespace prism::debug {

inline bool starts_statement(const codegen::Note& note, const ir::Function& source) {
  return note.kind == codegen::Note::Kind::Record && source[note.record].kind == ir::DebugRecord::Kind::Statement;
}

/// The offset of each instruction of an encoded function. Instructions are numbered through the blocks in their order,
/// and the end of each block has a number too.
class CodeMap {
 public:
  CodeMap(const codegen::MachineFunction& function, const codegen::EncodedFunction& encoded)
      : function_(function), encoded_(encoded), first_numbers_(function.blocks.size(), not_laid_out) {
    uint32_t count = 0;
    for (codegen::MachineBlockId block : function.order) {
      first_numbers_[block] = count;
      count += function.blocks[block].instructions.size() + 1;
    }
    const uint64_t start = function.chunk.offset(function.start);
    offsets_.resize(count);
    for (uint32_t number = 0; number < count; ++number) offsets_[number] = function.chunk.offset(label(number)) - start;
    size_ = function.chunk.offset(encoded.end) - start;
  }

  const codegen::MachineFunction& function() const { return function_; }
  bool is_laid_out(codegen::MachineBlockId block) const { return first_numbers_[block] != not_laid_out; }
  uint32_t first_number(codegen::MachineBlockId block) const { return first_numbers_[block]; }
  uint32_t number_count() const { return offsets_.size(); }
  assembler::LabelId label(uint32_t number) const {
    return assembler::LabelId(encoded_.first_instruction.index + number);
  }
  uint32_t offset(uint32_t number) const { return offsets_[number]; }
  /// Where the instruction ends; padding may follow the last of a block.
  uint32_t end_offset(uint32_t number) const { return offsets_[number + 1]; }
  uint32_t size() const { return size_; }
  assembler::LabelId end() const { return encoded_.end; }

 private:
  static constexpr uint32_t not_laid_out = UINT32_MAX;

  const codegen::MachineFunction& function_;
  const codegen::EncodedFunction& encoded_;
  IdVector<codegen::MachineBlockId, uint32_t> first_numbers_;
  std::vector<uint32_t> offsets_;
  uint32_t size_ = 0;
};

}  // namespace prism::debug
