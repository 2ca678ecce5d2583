#include "backends/arm/frame.h"

#include <algorithm>
#include <bit>

#include "backends/arm/offsets.h"

namespace prism::arm {
namespace {

using codegen::Frame;
using codegen::RegisterSet;

constexpr uint16_t bit(RegisterId id) { return 1U << id; }

/// Whether r3 may be popped: no tail call passes an argument in it, and no result is there.
bool is_r3_dead_on_exit(const MachineFunction& function) {
  return std::ranges::none_of(function.order, [&](MachineBlockId block) {
    const Instruction& last = function.blocks[block].instructions.back();
    const auto is_r3 = [](const Operand& operand) { return codegen::same_place(operand, reg(Reg::r3)); };
    return function.has(last, Property::Return) && std::ranges::any_of(function.operands(last), is_r3);
  });
}

RegisterSet integers_to_save(const MachineFunction& function, bool has_locals) {
  const Frame& frame = function.frame;
  RegisterSet saved = frame.written & (RegisterSet::range(Reg::r4, Reg::r11) | RegisterSet{Reg::lr});
  if (frame.has_frame_pointer) saved.insert(function.target.registers.frame_pointer);
  if (saved.empty() && !frame.has_calls) return saved;
  // With lr among them, the pop returns.
  saved.insert(Reg::lr);
  const bool needs_alignment = frame.has_calls && !has_locals && (frame.reserved_size / 4 + saved.size()) % 2 != 0;
  // The 32-bit forms of `push` and `pop` take no single register.
  if (!needs_alignment && saved.size() > 1) return saved;
  const RegisterSet spare = RegisterSet::range(is_r3_dead_on_exit(function) ? Reg::r3 : Reg::r4, Reg::r11) - saved;
  if (!spare.empty()) saved.insert(spare.first());
  return saved;
}

/// `vpush` takes a range.
RegisterSet doubles_to_save(const Frame& frame) {
  RegisterSet saved;
  const RegisterSet written = frame.written & RegisterSet::range(Reg::d8, Reg::d15);
  for (RegisterId last : written) saved = RegisterSet::range(written.first(), last);
  return saved;
}

/// Moves the stack pointer, and tells the unwinder after each instruction.
class StackMover {
 public:
  StackMover(MachineBuilder& out, int64_t depth) : out_(out), frame_(out.function().frame), depth_(depth) {}

  void add(int64_t amount) {
    while (amount != 0) {
      const Addition step = first_addition(machine_of(out_.function()), amount);
      out_.emit(step.row, {reg(Reg::sp), reg(Reg::sp), imm(step.operand)});
      out_.define_cfa_offset(depth_ -= step.amount);
      amount -= step.amount;
    }
  }

  void push(RowId row, uint16_t list) {
    if (list == 0) return;
    out_.emit(row, {imm(list)});
    const int64_t top = std::exchange(depth_, depth_ + size_of(row, list));
    out_.define_cfa_offset(depth_);
    for_each_save(top, depth_, [&](const Frame::Save& save) { out_.saved_at(save.reg, save.offset); });
  }

  void pop(RowId row, uint16_t list) {
    if (list == 0) return;
    const int64_t bottom = std::exchange(depth_, depth_ - size_of(row, list));
    Instruction& instruction = out_.emit(row, {imm(list)});
    for_each_save(depth_, bottom, [&](const Frame::Save& save) {
      out_.function().add_implicit(instruction, save.reg, codegen::Role::Def);
    });
    out_.define_cfa_offset(depth_);
    for_each_save(depth_, bottom, [&](const Frame::Save& save) { out_.restored(save.reg); });
  }

 private:
  static int64_t size_of(RowId row, uint16_t list) {
    return int64_t{row == Row::vpush || row == Row::vpop ? 8 : 4} * std::popcount(list);
  }

  template <class Visitor>
  void for_each_save(int64_t top, int64_t bottom, Visitor visit) const {
    for (const Frame::Save& save : frame_.saves) {
      if (-save.offset <= top || -save.offset > bottom) continue;
      visit(save);
      if (save.reg < Reg::d0) continue;
      // gdb does not find a caller's singles in the doubles that they make up.
      const auto low = static_cast<RegisterId>(Reg::s0 + 2 * (save.reg - Reg::d0));
      visit({low, save.offset});
      visit({static_cast<RegisterId>(low + 1), save.offset + 4});
    }
  }

  MachineBuilder& out_;
  const Frame& frame_;
  int64_t depth_;  ///< The CFA less the stack pointer.
};

}  // namespace

FrameParts::FrameParts(const Frame& frame) : reserved_size(frame.reserved_size) {
  for (const Frame::Save& save : frame.saves) {
    if (save.reg >= Reg::d0) {
      doubles |= bit(save.reg - Reg::d0);
    } else {
      integers |= bit(save.reg);
    }
  }
  locals_size = frame.size - reserved_size - int64_t{4} * std::popcount(integers) - int64_t{8} * std::popcount(doubles);
}

void Target::plan_frame(MachineFunction& function) const {
  Frame& frame = function.frame;
  const uint64_t locals_size = frame.locals_size + frame.outgoing_size;
  auto top = -static_cast<int32_t>(frame.reserved_size);
  const auto place = [&](RegisterSet saved, int32_t size) {
    int32_t offset = top -= size * static_cast<int32_t>(saved.size());
    for (RegisterId id : saved) frame.saves.push_back({id, std::exchange(offset, offset + size)});
  };
  place(integers_to_save(function, locals_size != 0), 4);
  place(doubles_to_save(frame), 8);

  const bool is_aligned = frame.has_calls || frame.has_dynamic_allocation || frame.locals_alignment > 4;
  frame.size = static_cast<int64_t>(align_up(locals_size - top, is_aligned ? stack_alignment : 4));
  frame.locals_offset = static_cast<int64_t>(frame.outgoing_size) - frame.size;
  frame.frame_pointer_offset = -frame.size;
}

void Target::emit_prologue(MachineBuilder& out) const {
  const Frame& frame = out.function().frame;
  const FrameParts parts(frame);
  StackMover stack(out, 0);
  stack.add(-parts.reserved_size);
  stack.push(Row::push, parts.integers);
  stack.push(Row::vpush, parts.doubles);
  stack.add(-parts.locals_size);
  if (frame.has_frame_pointer) out.emit(Row::mov, {reg(registers.frame_pointer), reg(Reg::sp)});
  if (frame.has_dynamic_allocation) out.define_cfa(registers.frame_pointer, frame.size);
}

void Target::emit_epilogue(MachineBuilder& out, const Instruction& exit) const {
  const Frame& frame = out.function().frame;
  const FrameParts parts(frame);
  if (frame.has_dynamic_allocation) {
    out.emit(Row::mov, {reg(Reg::sp), reg(registers.frame_pointer)});
    out.define_cfa(Reg::sp, frame.size);
  }
  StackMover stack(out, frame.size);
  stack.add(parts.locals_size);
  stack.pop(Row::vpop, parts.doubles);
  if (exit.is(Row::ret) && parts.integers != 0 && parts.reserved_size == 0) {
    out.emit(Row::pop_return, {imm((parts.integers & ~bit(Reg::lr)) | bit(Reg::pc))});
    return;
  }
  stack.pop(Row::pop, parts.integers);
  stack.add(parts.reserved_size);
  out.append(exit);
}

}  // namespace prism::arm
