// The stack frame.
//
//      CFA -> +--------------------+
//             | return address     |
//             | %rbp               | <- %rbp, where there is a frame pointer
//             | saved registers    |    pushed
//             | locals and spills  |
//     %rsp -> | outgoing arguments |
//
// On x86-64 no signal handler touches the 128 bytes below %rsp, so a function that calls nothing keeps small locals
// there.
#include "backends/x86/interrupts.h"
#include "backends/x86/target.h"

namespace prism::x86 {
namespace {

constexpr int64_t red_zone_size = 128;
constexpr Operand frame_pointer = Operand::reg(Reg::rbp);

/// How many bytes lie below the CFA before any register is saved.
int32_t entry_size(const Target& target, const MachineFunction& function) {
  const bool has_two = target.is_64_bit() ? has_error_code(function) : function.source.attributes.is_interrupt;
  return (has_two ? 2 : 1) * target.facts.pointer_size;
}

/// The CFA less the stack pointer, once all registers are pushed.
int64_t pushed_size(const Target& target, const MachineFunction& function) {
  return function.frame.saves.empty() ? entry_size(target, function) : -function.frame.saves.back().offset;
}

}  // namespace

void move_stack_pointer(const Target& target, MachineBuilder& out, int64_t distance) {
  if (distance < 0) {
    out.emit(target.for_word(Row::sub32_ri, Row::sub64_ri),
             {stack_pointer, stack_pointer, Operand::immediate(-distance)});
  } else {
    out.emit(target.for_word(Row::add32_ri, Row::add64_ri),
             {stack_pointer, stack_pointer, Operand::immediate(distance)});
  }
}

void note_stack_depth(MachineBuilder& out, int64_t extra) {
  const Frame& frame = out.function().frame;
  if (!frame.has_frame_pointer) out.define_cfa_offset(frame.size + extra);
}

void Target::plan_frame(MachineFunction& function) const {
  Frame& frame = function.frame;
  int32_t offset = -entry_size(*this, function);
  const auto push = [&](RegisterId reg) { frame.saves.push_back({reg, offset -= facts.pointer_size}); };

  RegisterSet saved = function.source.attributes.is_interrupt ? saved_by_handler(*this, function)
                                                              : frame.written & registers.callee_saved;
  if (frame.has_frame_pointer) {
    push(Reg::rbp);
    saved.erase(Reg::rbp);
    frame.frame_pointer_offset = offset;
  }
  for (RegisterId reg : saved) push(reg);

  const int64_t pushed = -offset;
  const auto used = static_cast<int64_t>(align_up(pushed + frame.locals_size, frame.locals_alignment));
  frame.locals_offset = -used;
  if (frame.has_calls || frame.has_dynamic_allocation || frame.outgoing_size != 0) {
    frame.size = static_cast<int64_t>(align_up(used + frame.outgoing_size, stack_alignment));
  } else {
    frame.size = settings.has_red_zone && used - pushed <= red_zone_size ? pushed : used;
  }
}

void Target::emit_prologue(MachineBuilder& out) const {
  const Frame& frame = out.function().frame;
  const bool is_handler = out.function().source.attributes.is_interrupt;
  if (is_handler && !is_64_bit()) {
    align_handler_stack(*this, out);
  } else if (has_error_code(out.function())) {
    out.define_cfa_offset(entry_size(*this, out.function()));
  }
  bool is_described_by_stack_pointer = true;
  for (const Frame::Save& save : frame.saves) {
    out.emit(for_word(Row::push32, Row::push64), {Operand::reg(save.reg)});
    if (is_described_by_stack_pointer) out.define_cfa_offset(-save.offset);
    out.saved_at(save.reg, save.offset);
    if (frame.has_frame_pointer && save.reg == Reg::rbp) {
      out.emit(for_word(Row::mov32_rr, Row::mov64_rr), {frame_pointer, stack_pointer});
      out.define_cfa(Reg::rbp, -save.offset);
      is_described_by_stack_pointer = false;
    }
  }
  if (const int64_t rest = frame.size - pushed_size(*this, out.function()); rest != 0) {
    move_stack_pointer(*this, out, -rest);
    if (is_described_by_stack_pointer) out.define_cfa_offset(frame.size);
  }
  if (is_handler) receive_handler_arguments(*this, out);
}

void Target::emit_epilogue(MachineBuilder& out, const Instruction& exit) const {
  const Frame& frame = out.function().frame;
  const int64_t pushed = pushed_size(*this, out.function());
  const bool has_moved = frame.size != pushed || frame.has_dynamic_allocation;
  const bool leaves = frame.has_frame_pointer && frame.saves.size() == 1 && has_moved;

  if (has_moved && !frame.has_frame_pointer) {
    move_stack_pointer(*this, out, frame.size - pushed);
    out.define_cfa_offset(pushed);
  } else if (has_moved && !leaves) {
    emit(out, for_word(Row::lea32, Row::lea64), stack_pointer, at(frame_pointer, -pushed - frame.frame_pointer_offset));
  }

  for (auto save = frame.saves.rbegin(); save != frame.saves.rend(); ++save) {
    if (leaves) {
      out.emit(Row::leave);
    } else {
      out.emit(for_word(Row::pop32, Row::pop64), {Operand::reg(save->reg)});
    }
    const int64_t left = -save->offset - facts.pointer_size;
    if (!frame.has_frame_pointer) {
      out.define_cfa_offset(left);
    } else if (save->reg == Reg::rbp) {
      out.define_cfa(Reg::rsp, left);
    }
    // In the red zone the saved copy stays good.
    if (!settings.has_red_zone) out.restored(save->reg);
  }
  if (out.function().source.attributes.is_interrupt) leave_handler(*this, out);
  out.append(exit);
}

}  // namespace prism::x86
