#include "backends/arm/narrow.h"

#include <algorithm>

#include "backends/arm/conditions.h"
#include "backends/arm/forms.h"
#include "backends/codegen/machine/entries.h"

namespace prism::arm {
namespace {

constexpr unsigned longest_block = 4;

class Narrower {
 public:
  explicit Narrower(MachineFunction& function)
      : function_(function), machine_(machine_of(function)), needs_flags_(function.blocks.size(), false) {}

  /// Flags only live forwards in the order of the blocks, so one sweep from the end finds where.
  void run() {
    bool flags_are_live = false;
    for (auto block = function_.order.rbegin(); block != function_.order.rend(); ++block)
      flags_are_live = needs_flags_[*block] = narrow_block(function_.blocks[*block].instructions, flags_are_live);
  }

 private:
  /// Takes whether the flags are live in the next block, and returns whether they are at the start of this one.
  bool narrow_block(std::vector<Instruction>& code, bool flags_are_live) {
    bool has_conditions = false;
    for (auto instruction = code.rbegin(); instruction != code.rend(); ++instruction) {
      if (function_.has(*instruction, Property::Barrier)) flags_are_live = false;
      if (function_.has(*instruction, Property::Branch)) {
        if (const MachineBlockId target = branch_target(function_, *instruction))
          flags_are_live |= needs_flags_[target];
      }
      const bool is_conditional = predicate_of(function_, *instruction) != Condition::Always;
      if (instruction->row >= assembler::first_row && !try_narrow(*instruction, instruction->row)) {
        if (!flags_are_live && !is_conditional) try_narrow(*instruction, flag_setting_form(instruction->row));
      }
      if (function_.has(*instruction, Property::SetsFlags)) flags_are_live = false;
      flags_are_live |= is_conditional || function_.has(*instruction, Property::ReadsFlags);
      has_conditions |= is_conditional;
    }
    if (has_conditions) add_if_then_blocks(code);
    return flags_are_live;
  }

  /// Gives the instruction a narrow form of `row`, if one fits.
  bool try_narrow(Instruction& instruction, RowId row) {
    const RowId first = narrow_form(row);
    if (first == 0) return false;
    const std::span<Operand> operands = function_.operands(instruction);
    RowId found = first_fit(first, operands);
    // Most narrow forms overwrite one particular operand.
    if (found == 0 && function_.set.row(row).has(Property::Commutes)) {
      std::swap(operands[1].id, operands[2].id);
      found = first_fit(first, operands);
    }
    if (found != 0) instruction.row = found;
    return found != 0;
  }

  RowId first_fit(RowId row, Operands operands) const {
    assembler::Encoding encoding;
    for (; function_.set.row(row).has(Trait::narrow); row = function_.set.row(row).fallback) {
      if (machine_.encode_row(row, operands, encoding)) return row;
    }
    return 0;
  }

  void add_if_then_blocks(std::vector<Instruction>& code) {
    scratch_.clear();
    for (size_t index = 0; index < code.size();) {
      const Condition first = predicate_of(function_, code[index]);
      if (first == Condition::Always) {
        scratch_.push_back(code[index++]);
        continue;
      }
      const std::span<Instruction> block = std::span(code).subspan(index, block_length(std::span(code).subspan(index)));
      Instruction& opening = scratch_.emplace_back(
          function_.make(Row::if_then, std::array{describe(block), size_of(block)}, block[0].source));
      opening.before = std::exchange(block[0].before, {});
      scratch_.insert(scratch_.end(), block.begin(), block.end());
      index += block.size();
    }
    code.assign(scratch_.begin(), scratch_.end());
  }

  /// A block has one condition and its inverse, and ends where the flags change.
  size_t block_length(std::span<const Instruction> code) const {
    const Condition first = predicate_of(function_, code[0]);
    size_t length = 1;
    for (; length < std::min<size_t>(code.size(), longest_block); ++length) {
      const Condition next = predicate_of(function_, code[length]);
      if (function_.has(code[length - 1], Property::SetsFlags) || (next != first && next != inverse(first))) break;
    }
    return length;
  }

  /// In bytes, with the `it`.
  Operand size_of(std::span<const Instruction> block) const {
    int64_t size = 2;
    for (const Instruction& instruction : block) size += function_.has(instruction, Trait::narrow) ? 2 : 4;
    return immediate(size);
  }

  Operand describe(std::span<const Instruction> block) const {
    auto bits = static_cast<int64_t>(predicate_of(function_, block[0]));
    for (const Instruction& later : block.subspan(1))
      bits = bits << 1 | (static_cast<int>(predicate_of(function_, later)) & 1);
    return immediate((bits << 1 | 1) << (longest_block - block.size()));
  }

  MachineFunction& function_;
  const Machine& machine_;
  IdVector<MachineBlockId, bool> needs_flags_;
  std::vector<Instruction> scratch_;
};

}  // namespace

void narrow_instructions(MachineFunction& function) { Narrower(function).run(); }

}  // namespace prism::arm
