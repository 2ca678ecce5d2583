// The stack frame. Registers are saved at its top, the return address first; the frame pointer, if there is one,
// points at its bottom. Offsets have 16 bits, so a large frame is made in two steps, with the saves between them:
//
//     addiu sp, sp, -16;  sw ra, 12(sp);  ...;  li at, REST;  subu sp, sp, at
#include <algorithm>

#include "backends/codegen/machine/utilities.h"
#include "backends/mips/far_branches.h"
#include "backends/mips/interrupts.h"
#include "backends/mips/target.h"

namespace prism::mips {
namespace {

/// The largest aligned size that both an addition and a subtraction can hold.
constexpr int64_t largest_step = 0x7ff0;
constexpr unsigned float_save_size = 8;

bool uses_global_pointer(const MachineFunction& function) {
  return any_instruction(function, [&](const Instruction& each) { return names_register(function, each, Reg::gp); });
}

/// To an unwinder, a double of o32 is two registers of four bytes, and the even one has the low word.
void describe_save(MachineBuilder& out, const Target& target, const Frame::Save& save) {
  const TargetFacts& facts = target.facts;
  if (!is_float_register(save.reg) || target.settings.float_registers == FloatRegisters::Wide)
    return out.saved_at(save.reg, save.offset);
  const uint16_t odd = target.machine().dwarf_number(save.reg) + 1;
  out.saved_at(save.reg, save.offset + (facts.is_big_endian() ? 4 : 0));
  out.unwind({{}, assembler::FrameOperation::SavedAt, odd, save.offset + (facts.is_big_endian() ? 0 : 4)});
}

void describe_restore(MachineBuilder& out, const Target& target, const Frame::Save& save) {
  out.restored(save.reg);
  if (!is_float_register(save.reg) || target.settings.float_registers == FloatRegisters::Wide) return;
  out.unwind(
      {{}, assembler::FrameOperation::Restore, static_cast<uint16_t>(target.machine().dwarf_number(save.reg) + 1)});
}

/// How far the stack pointer is below the CFA while the registers are saved and restored.
int64_t first_step(const Frame& frame, const Target& target) {
  if (frame.size <= largest_step || frame.saves.empty()) return frame.size;
  return static_cast<int64_t>(align_up(-frame.saves.back().offset, target.stack_alignment));
}

void move_stack_pointer(MachineBuilder& out, const Target& target, int64_t distance) {
  if (fits_signed(distance, 16)) {
    out.emit(target.word.add_immediate, {reg(Reg::sp), reg(Reg::sp), immediate(distance)});
  } else {
    target.load_constant(out, reg(Reg::at), std::abs(distance));
    out.emit(distance < 0 ? target.word.subtract : target.word.add, {reg(Reg::sp), reg(Reg::sp), reg(Reg::at)});
  }
}

void compute_global_pointer(MachineBuilder& out, const Target& target) {
  const Operand gp = reg(Reg::gp);
  const Operand distance = target.is_n64 ? Operand::label(out.function().start) : Operand::symbol(target.gp_distance);
  out.emit(Row::lui, {gp, with_modifier(distance, target.is_n64 ? Modifier::gp_hi : Modifier::hi)});
  out.emit(target.word.add_immediate,
           {gp, gp, with_modifier(distance, target.is_n64 ? Modifier::gp_lo : Modifier::lo)});
  out.emit(target.word.add, {gp, gp, reg(Reg::t9)});
}

}  // namespace

void Target::plan_frame(MachineFunction& function) const {
  Frame& frame = function.frame;
  RegisterSet saved = frame.written & registers.callee_saved;
  const bool is_interrupt = function.source.attributes.is_interrupt;
  if (is_interrupt) saved = saved_by_handler(function);
  if (frame.has_calls || frame.written.contains(Reg::ra)) saved.insert(Reg::ra);
  if (frame.has_frame_pointer) saved.insert(Reg::fp);
  // From here on, `gp` counts as written only where the function computes it.
  frame.written.erase(Reg::gp);
  if (settings.is_position_independent()) {
    if (may_need_far_branches(function)) saved.insert(Reg::ra);
    if (uses_global_pointer(function)) frame.written.insert(Reg::gp);
    if (frame.written.contains(Reg::gp) && is_n64) saved.insert(Reg::gp);
  }

  uint64_t depth = is_interrupt ? interrupted_state_size : frame.reserved_size;
  const auto save = [&](int first, int last, unsigned size) {
    for (int id = last; id >= first; --id) {
      if (!saved.contains(id)) continue;
      depth = align_up(depth + size, size);
      frame.saves.push_back({static_cast<RegisterId>(id), -static_cast<int32_t>(depth)});
    }
  };
  save(Reg::zero, Reg::ra, facts.pointer_size);
  save(Reg::f0, Reg::f31, float_save_size);

  uint64_t outgoing = std::max<uint64_t>(frame.outgoing_size, frame.has_calls ? home_area_size() : 0);
  // In o32 `gp` is reloaded after calls, before a stack protector looks. Below the locals, no overflow reaches it.
  const bool keeps_own_gp = !is_n64 && frame.has_calls && frame.written.contains(Reg::gp);
  if (keeps_own_gp) outgoing += stack_alignment;
  frame.size = static_cast<int64_t>(align_up(depth + frame.locals_size + outgoing, stack_alignment));
  frame.locals_offset = static_cast<int64_t>(outgoing) - frame.size;
  frame.frame_pointer_offset = -frame.size;
  if (keeps_own_gp)
    frame.saves.insert(frame.saves.begin(),
                       {Reg::gp, static_cast<int32_t>(frame.locals_offset - stack_alignment), true});
}

/// In n64 the prologue computes `gp` from t9. A far branch overwrites `ra`.
bool Target::can_shrink_wrap(const MachineFunction& function, RegisterSet busy) const {
  if (!settings.is_position_independent()) return true;
  return !(is_n64 && busy.contains(Reg::t9)) && !may_need_far_branches(function);
}

/// `_gp_disp` is measured from the instruction that names it, which must therefore be the one that t9 points at.
void Target::emit_entry(MachineBuilder& out) const {
  if (out.function().frame.written.contains(Reg::gp) && !is_n64) compute_global_pointer(out, *this);
}

void Target::emit_prologue(MachineBuilder& out) const {
  const Frame& frame = out.function().frame;
  const bool is_interrupt = out.function().source.attributes.is_interrupt;
  if (is_interrupt) find_interrupted_stack(out);

  const int64_t step = first_step(frame, *this);
  if (step != 0) {
    move_stack_pointer(out, *this, -step);
    out.define_cfa_offset(step);
  }
  if (is_interrupt) save_interrupted_state(out, *this, step);
  for (const Frame::Save& save : frame.saves) {
    const RowId store = is_float_register(save.reg) ? RowId{Row::sdc1} : word.store;
    if (!save.is_own) out.emit(store, {reg(save.reg), reg(Reg::sp), immediate(step + save.offset)});
  }
  for (const Frame::Save& save : frame.saves) {
    if (!save.is_own) describe_save(out, *this, save);
  }
  if (step != frame.size) {
    move_stack_pointer(out, *this, step - frame.size);
    out.define_cfa_offset(frame.size);
  }
  if (frame.has_frame_pointer) {
    out.emit(Row::move, {reg(Reg::fp), reg(Reg::sp)});
    out.define_cfa(Reg::fp, frame.size);
  }
  if (frame.written.contains(Reg::gp) && is_n64) compute_global_pointer(out, *this);
  for (const Frame::Save& save : frame.saves) {
    if (!save.is_own) continue;
    const FrameAddress address = within_reach(out, {Reg::sp, frame.size + save.offset});
    out.emit(Row::sw, {reg(Reg::gp), reg(address.base), immediate(address.offset)});
  }
}

void Target::emit_epilogue(MachineBuilder& out, const Instruction& exit) const {
  const Frame& frame = out.function().frame;
  const int64_t step = first_step(frame, *this);
  if (frame.has_dynamic_allocation) out.emit(Row::move, {reg(Reg::sp), reg(Reg::fp)});
  if (step != frame.size) move_stack_pointer(out, *this, frame.size - step);
  if (step != frame.size || frame.has_frame_pointer) out.define_cfa(Reg::sp, step);

  for (const Frame::Save& save : frame.saves) {
    const RowId load = is_float_register(save.reg) ? RowId{Row::ldc1} : word.load;
    if (!save.is_own) out.emit(load, {reg(save.reg), reg(Reg::sp), immediate(step + save.offset)});
  }
  if (out.function().source.attributes.is_interrupt) return resume_interrupted_code(out, step);
  if (exit.is(Generic::Jump)) {
    for (const Frame::Save& save : frame.saves) describe_restore(out, *this, save);
  }
  // This last addition goes into the delay slot of the exit, so the frame is whole while the function runs.
  if (step != 0) {
    move_stack_pointer(out, *this, step);
    out.define_cfa_offset(0);
  }
  out.append(exit);
}

void Target::reload_global_pointer(MachineBuilder& out) const {
  const Frame& frame = out.function().frame;
  for (const Frame::Save& save : frame.saves) {
    if (save.reg != Reg::gp) continue;
    const RegisterId base = frame.has_frame_pointer ? Reg::fp : Reg::sp;
    const FrameAddress address = within_reach(out, {base, frame.size + save.offset});
    out.emit(Row::lw, {reg(Reg::gp), reg(address.base), immediate(address.offset)});
  }
}

}  // namespace prism::mips
