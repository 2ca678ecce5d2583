// The frame, its prologue and its epilogue.
//
// The first store of the prologue also moves the stack pointer, and the last load of the epilogue moves it back. Where
// the frame is small and passes nothing on the stack, the locals lie above the saved registers and that is all:
//
//     stp x29, x30, [sp, #-64]!          stp x29, x30, [sp, #-32]!       otherwise they lie below
//     stp x19, x20, [sp, #16]            stp x19, x20, [sp, #16]
//                                        sub sp, sp, #4096
//
// A frame pointer points at the saved x29 and x30, which are then the first pair.
#include <cstdlib>
#include <span>

#include "backends/aarch64/target.h"

namespace prism::aarch64 {
namespace {

using Saves = std::span<const Frame::Save>;

constexpr int64_t register_size = 8;
/// How far a pair and a single store can move the stack pointer, and the loads move it back.
constexpr int64_t pair_reach = 496;
constexpr int64_t single_reach = 240;

bool starts_with_pair(Saves saves) {
  return saves.size() > 1 && is_vector_register(saves[0].reg) == is_vector_register(saves[1].reg);
}

/// The distance from the CFA to the lowest saved register.
int64_t save_depth(const Frame& frame) { return frame.saves.empty() ? 0 : -frame.saves.front().offset; }

/// The saves that one instruction makes, in order.
SmallVector<Saves, 12> in_pairs(Saves saves) {
  SmallVector<Saves, 12> groups;
  while (!saves.empty()) {
    groups.push_back(saves.first(starts_with_pair(saves) ? 2 : 1));
    saves = saves.subspan(groups.back().size());
  }
  return groups;
}

/// Stores one or two registers at `offset` from the stack pointer, which `moves` there first.
void store(MachineBuilder& out, Saves saves, int64_t offset, bool moves) {
  const bool is_vector = is_vector_register(saves[0].reg);
  const Operand first = Operand::reg(saves.front().reg);
  const Operand second = Operand::reg(saves.back().reg);
  if (saves.size() == 2 && moves) {
    emit(out, is_vector ? Row::stp_f64_pre : Row::stp_i64_pre, stack_pointer, first, second, stack_pointer, offset);
  } else if (saves.size() == 2) {
    emit(out, is_vector ? Row::stp_f64 : Row::stp_i64, first, second, stack_pointer, offset);
  } else if (moves) {
    emit(out, is_vector ? Row::str_f64_pre : Row::str_i64_pre, stack_pointer, first, stack_pointer, offset);
  } else {
    emit(out, is_vector ? Row::str_f64 : Row::str_i64, first, stack_pointer, offset);
  }
  if (moves) out.define_cfa_offset(-offset);
  for (const Frame::Save& save : saves) out.saved_at(save.reg, save.offset);
}

/// Loads them from `offset`; or, if it `moves`, from the stack pointer, which then goes up by that much.
void load(MachineBuilder& out, Saves saves, int64_t offset, bool moves) {
  const bool is_vector = is_vector_register(saves[0].reg);
  const Operand first = Operand::reg(saves.front().reg);
  const Operand second = Operand::reg(saves.back().reg);
  if (saves.size() == 2 && moves) {
    emit(out, is_vector ? Row::ldp_f64_post : Row::ldp_i64_post, first, second, stack_pointer, stack_pointer, offset);
  } else if (saves.size() == 2) {
    emit(out, is_vector ? Row::ldp_f64 : Row::ldp_i64, first, second, stack_pointer, offset);
  } else if (moves) {
    emit(out, is_vector ? Row::ldr_f64_post : Row::ldr_i64_post, first, stack_pointer, stack_pointer, offset);
  } else {
    emit(out, is_vector ? Row::ldr_f64 : Row::ldr_i64, first, stack_pointer, offset);
  }
  if (moves) out.define_cfa(Reg::sp, 0);
  for (const Frame::Save& save : saves) out.restored(save.reg);
}

/// Moves the stack pointer from one distance below the CFA to another, and tells the unwinder of each step.
void move_stack_pointer(MachineBuilder& out, int64_t from, int64_t to) {
  while (from != to) {
    int64_t step = to - from;
    const int64_t distance = std::abs(step);
    if (!Addend::fits(distance) && fits_unsigned(distance, 24)) step = step / 4096 * 4096;
    add_offset(out, stack_pointer, stack_pointer, -step);
    from += step;
    if (!out.function().frame.has_frame_pointer) out.define_cfa_offset(from);
  }
}

}  // namespace

void Target::plan_frame(MachineFunction& function) const {
  Frame& frame = function.frame;
  RegisterSet saved = frame.written & registers.callee_saved;
  if (frame.has_frame_pointer) {
    frame.saves.push_back({Reg::x29, 0});
    saved.erase(Reg::x29);
  }
  if (frame.has_frame_pointer || frame.reads_return_address || frame.written.contains(Reg::x30))
    frame.saves.push_back({Reg::x30, 0});
  for (RegisterId reg : saved) frame.saves.push_back({reg, 0});

  const auto aligned = [&](uint64_t size) { return static_cast<int64_t>(align_up(size, stack_alignment)); };
  const uint64_t saves_size = register_size * frame.saves.size();
  const int64_t locals_start = static_cast<int64_t>(align_up(saves_size, frame.locals_alignment));
  const int64_t in_one_step = aligned(frame.reserved_size) + aligned(locals_start + frame.locals_size);
  int64_t depth = 0;
  if (frame.outgoing_size == 0 && in_one_step <= (starts_with_pair(frame.saves) ? pair_reach : single_reach)) {
    frame.size = depth = in_one_step;
    frame.locals_offset = locals_start - depth;
  } else {
    depth = aligned(frame.reserved_size) + aligned(saves_size);
    frame.locals_offset = -depth - aligned(frame.locals_size);
    frame.size = static_cast<int64_t>(frame.outgoing_size) - frame.locals_offset;
  }
  frame.frame_pointer_offset = -depth;
  for (Frame::Save& save : frame.saves) {
    save.offset = static_cast<int32_t>(-depth);
    depth -= register_size;
  }
}

void Target::emit_prologue(MachineBuilder& out) const {
  const Frame& frame = out.function().frame;
  const int64_t depth = save_depth(frame);
  for (Saves saves : in_pairs(frame.saves)) {
    const bool is_first = saves.data() == frame.saves.data();
    store(out, saves, is_first ? -depth : saves.front().offset + depth, is_first);
    if (is_first && frame.has_frame_pointer) {
      emit(out, Row::add64_imm, Operand::reg(Reg::x29), stack_pointer, 0);
      out.define_cfa(Reg::x29, depth);
    }
  }
  move_stack_pointer(out, depth, frame.size);
}

void Target::emit_epilogue(MachineBuilder& out, const Instruction& exit) const {
  const Frame& frame = out.function().frame;
  const int64_t depth = save_depth(frame);
  if (frame.has_dynamic_allocation || (frame.has_frame_pointer && frame.size != depth)) {
    emit(out, Row::add64_imm, stack_pointer, Operand::reg(Reg::x29), 0);
  } else {
    move_stack_pointer(out, frame.size, depth);
  }
  const auto groups = in_pairs(frame.saves);
  for (size_t index = groups.size(); index-- > 0;) {
    load(out, groups[index], index == 0 ? depth : groups[index].front().offset + depth, index == 0);
  }
  out.append(exit);
}

}  // namespace prism::aarch64
