#include "backends/arm/thumb1/finish.h"

#include <algorithm>
#include <bit>

#include "backends/arm/conditions.h"
#include "backends/codegen/machine/utilities.h"

namespace prism::arm {
namespace {

constexpr int64_t largest_byte = UINT8_MAX, largest_stack_offset = 1020;

bool has_saved_link(const MachineFunction& function) { return find_save(function.frame, Reg::lr) != nullptr; }

class Finisher {
 public:
  explicit Finisher(MachineFunction& function)
      : function_(function),
        machine_(machine_of(function)),
        out_(function, code_),
        jump_row_(local_jump_row(function)),
        branch_row_(machine_.has(Feature::baseline) ? Row::b_if
                    : has_saved_link(function)      ? Row::jump_if_saved
                                                    : Row::jump_if_leaf) {}

  void finish_block(std::vector<Instruction>& instructions) {
    are_flags_free_.resize(instructions.size());
    bool are_live = false;
    for (size_t index = instructions.size(); index-- > 0;) {
      are_flags_free_[index] = !are_live;
      if (function_.has(instructions[index], Property::SetsFlags)) are_live = false;
      are_live |= reads_flags(function_, instructions[index]);
    }

    code_.clear();
    for (size_t index = 0; index < instructions.size(); ++index) {
      Instruction& instruction = instructions[index];
      if (instruction.is(Row::load_constant) || instruction.is(Row::add_offset)) {
        replace(instruction, are_flags_free_[index]);
        continue;
      }
      if (instruction.is(Row::b)) instruction.row = jump_row_;
      if (instruction.is(Row::b_if)) instruction.row = branch_row_;
      out_.append(instruction);
    }
    instructions.assign(code_.begin(), code_.end());
  }

 private:
  void replace(const Instruction& pseudo, bool may_set_flags) {
    may_set_flags_ = may_set_flags;
    out_.source = pseudo.source;
    out_.drop(pseudo);
    const Operands operands = function_.operands(pseudo);
    if (pseudo.is(Row::load_constant)) {
      load(operands[0], operands[1]);
    } else {
      add(operands[0], operands[1], operands[2].value);
    }
    out_.last().after = pseudo.after;
  }

  void load(Operand to, Operand value) {
    const auto word = static_cast<uint32_t>(value.value);
    if (value.is_immediate() && may_set_flags_ && compute(to, word)) return;
    if (value.is_immediate() && machine_.has(Feature::baseline) && fits_unsigned(word, 16)) {
      out_.emit(Row::movw, {to, immediate(word)});
    } else {
      out_.emit(Row::load_literal, {to, value});
    }
  }

  /// Emits at most two instructions, which are shorter than a load and its literal; or nothing.
  bool compute(Operand to, uint32_t word) {
    const auto start_with = [&](int64_t byte) { out_.emit(Row::movs_imm_narrow, {to, immediate(byte)}); };
    const int shift = std::countr_zero(word);
    if (word <= largest_byte) {
      start_with(word);
    } else if (~word <= largest_byte) {
      start_with(~word);
      out_.emit(Row::mvns_narrow, {to, to});
    } else if (word >> shift <= largest_byte) {
      start_with(word >> shift);
      out_.emit(Row::lsls_imm_narrow, {to, to, immediate(shift)});
    } else if (word <= 2 * largest_byte) {
      start_with(word - largest_byte);
      out_.emit(Row::adds_imm_narrow, {to, to, immediate(largest_byte)});
    } else {
      return false;
    }
    return true;
  }

  /// `base` is the stack pointer or the frame pointer, so it is not `to`.
  void add(Operand to, Operand base, int64_t offset) {
    const bool is_stack = base.id == Reg::sp;
    const int64_t first = is_stack ? std::clamp<int64_t>(offset & ~3, 0, largest_stack_offset) : 0;
    const int64_t rest = offset - first;
    if (rest != 0 && (!may_set_flags_ || rest < 0 || rest > largest_byte)) {
      load(to, immediate(offset));
      out_.emit(may_set_flags_ && !is_stack ? Row::adds_narrow : Row::add_high_narrow, {to, to, base});
    } else if (!is_stack && rest != 0 && rest <= 7) {
      out_.emit(Row::adds_imm3_narrow, {to, base, immediate(rest)});
    } else {
      first == 0 ? out_.emit(Row::mov_narrow, {to, base})
                 : out_.emit(Row::add_from_sp_narrow, {to, base, immediate(first)});
      if (rest != 0) out_.emit(Row::adds_imm_narrow, {to, to, immediate(rest)});
    }
  }

  MachineFunction& function_;
  const Machine& machine_;
  std::vector<Instruction> code_;
  MachineBuilder out_;
  const RowId jump_row_, branch_row_;
  std::vector<bool> are_flags_free_;  ///< After each instruction of the block.
  bool may_set_flags_ = false;
};

}  // namespace

RowId local_jump_row(const MachineFunction& function) {
  const bool has_short_jumps = settings_of(function).is_thumb1() && !machine_of(function).has(Feature::baseline);
  return has_short_jumps && has_saved_link(function) ? Row::jump_short : Row::b;
}

void finish_thumb1(MachineFunction& function) {
  Finisher finisher(function);
  for (MachineBlockId block : function.order) finisher.finish_block(function.blocks[block].instructions);
}

}  // namespace prism::arm
