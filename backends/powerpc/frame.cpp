// The stack frame. Registers are saved at its top, and the return address in the caller's linkage area. One instruction
// moves the stack pointer and stores the old one there, so that frames always form a chain. The frame pointer, if there
// is one, points at the bottom.
//
// With 64 bits, the saves go in the red zone before the stack pointer moves, and a leaf that fits there has no frame:
//
//     mflr r0;  std r31, -8(r1);  std r0, 16(r1);  stdu r1, -48(r1)
//
// With 32 bits there is no red zone, so they come after, and a frame too large for an offset reaches them through r11.
#include <algorithm>

#include "backends/codegen/machine/utilities.h"
#include "backends/powerpc/target.h"

namespace prism::powerpc {
namespace {

constexpr Operand r0 = reg(Reg::r0), stack_pointer = reg(Reg::r1), frame_pointer = reg(Reg::r31);
constexpr unsigned float_save_size = 8;
/// Fields 2 to 4 of the condition register, which only inline assembly changes.
constexpr int64_t kept_fields = 0x38;
/// The st_other of a function whose local entry point is two instructions after its global one.
constexpr uint8_t local_entry_at_8 = 3 << 5;

bool is_small(const Frame& frame, const Target& target) {
  return fits_signed(frame.size + target.word.linkage_size, 16);
}

/// With 64 bits, any callee may be entered at its local entry point, and expects the pointer to be set.
bool needs_table_pointer(const MachineFunction& function, const Target& target) {
  if (target.is_64_bit && function.frame.has_calls) return true;
  return any_instruction(function, [&](const Instruction& each) {
    return (target.is_64_bit && each.is(Row::tail_call)) || names_register(function, each, target.word.table_pointer);
  });
}

/// `from` holds the address of `label`.
void compute_table_pointer(MachineBuilder& out, const Target& target, Operand from, LabelId label) {
  const Operand distance = Operand::symbol(target.table).minus(label);
  out.emit(Row::add_halves, {reg(target.word.table_pointer), from, with_modifier(distance, Modifier::ha),
                             with_modifier(distance, Modifier::lo)});
}

/// `top` is the CFA, as in the next.
void save_registers(MachineBuilder& out, const Target& target, FrameAddress top) {
  const Frame& frame = out.function().frame;
  for (const Frame::Save& save : frame.saves) {
    const bool is_special = save.reg == Reg::lr || save.reg == Reg::kept_flags;
    if (is_special) out.emit(save.reg == Reg::lr ? Row::mflr : Row::mfcr, {r0});
    const RowId store = is_float_register(save.reg)   ? RowId{Row::stfd}
                        : save.reg == Reg::kept_flags ? RowId{Row::stw}
                                                      : target.word.store;
    out.emit(store, {is_special ? r0 : reg(save.reg), reg(top.base), immediate(top.offset + save.offset)});
  }
  for (const Frame::Save& save : frame.saves) out.saved_at(save.reg, save.offset);
}

void restore_registers(MachineBuilder& out, const Target& target, FrameAddress top) {
  const Frame& frame = out.function().frame;
  for (const Frame::Save& save : frame.saves) {
    if (save.reg == Reg::kept_flags) {
      out.emit(Row::lwz, {reg(Reg::r12), reg(top.base), immediate(top.offset + save.offset)});
      out.emit(Row::mtcrf, {immediate(kept_fields), reg(Reg::r12)});
      continue;
    }
    const RowId load = is_float_register(save.reg) ? RowId{Row::lfd} : target.word.load;
    out.emit(load, {save.reg == Reg::lr ? r0 : reg(save.reg), reg(top.base), immediate(top.offset + save.offset)});
  }
  if (!frame.saves.empty() && frame.saves.front().reg == Reg::lr) out.emit(Row::mtlr, {r0});
}

void push_frame(MachineBuilder& out, const Target& target) {
  const Frame& frame = out.function().frame;
  if (frame.size == 0) return;
  if (is_small(frame, target)) {
    out.emit(target.word.push, {stack_pointer, immediate(-frame.size)});
  } else {
    load_constant(out, r0, -frame.size);
    out.emit(target.word.push_indexed, {stack_pointer, r0});
  }
  out.define_cfa_offset(frame.size);
}

}  // namespace

void Target::plan_frame(MachineFunction& function) const {
  Frame& frame = function.frame;
  if (frame.has_frame_pointer) frame.written.insert(Reg::r31);
  if (needs_table_pointer(function, *this)) {
    frame.written.insert(word.table_pointer);
    if (!is_64_bit) frame.written.insert(Reg::lr);
  }
  if (frame.has_calls || frame.reads_return_address || frame.written.contains(Reg::lr)) {
    frame.saves.push_back({Reg::lr, static_cast<int32_t>(word.return_address_offset)});
  }

  uint64_t depth = 0;
  for (int id = Reg::f31; id >= Reg::r14; --id) {
    if (!(frame.written & registers.callee_saved).contains(id)) continue;
    depth += is_float_register(id) ? float_save_size : facts.pointer_size;
    frame.saves.push_back({static_cast<RegisterId>(id), -static_cast<int32_t>(depth)});
  }
  if (frame.written.contains(Reg::kept_flags)) {
    depth += facts.pointer_size;
    frame.saves.push_back({Reg::kept_flags, -static_cast<int32_t>(depth)});
  }

  const uint64_t contents = align_up(depth + frame.locals_size, stack_alignment);
  const bool needs_frame = frame.has_calls || frame.has_frame_pointer || contents > word.red_zone_size;
  const uint64_t outgoing = align_up(std::max<uint64_t>(frame.outgoing_size, word.linkage_size), stack_alignment);
  frame.size = needs_frame ? static_cast<int64_t>(contents + outgoing) : 0;
  frame.locals_offset = -static_cast<int64_t>(contents);
  frame.frame_pointer_offset = -frame.size;
}

/// A large frame of 32 bits is reached through r11.
bool Target::can_shrink_wrap(const MachineFunction& function, RegisterSet busy) const {
  return is_64_bit || is_small(function.frame, *this) || !busy.contains(Reg::r11);
}

void Target::emit_entry(MachineBuilder& out) const {
  MachineFunction& function = out.function();
  if (!is_64_bit || !function.frame.written.contains(word.table_pointer)) return;
  compute_table_pointer(out, *this, reg(Reg::r12), function.start);
  function.symbol_other = local_entry_at_8;
}

void Target::emit_prologue(MachineBuilder& out) const {
  MachineFunction& function = out.function();
  const Frame& frame = function.frame;
  if (is_64_bit) {
    save_registers(out, *this, {Reg::r1, 0});
    push_frame(out, *this);
  } else {
    if (!is_small(frame, *this)) out.emit(Row::mr, {reg(Reg::r11), stack_pointer});
    push_frame(out, *this);
    save_registers(out, *this, is_small(frame, *this) ? FrameAddress{Reg::r1, frame.size} : FrameAddress{Reg::r11, 0});
    if (frame.written.contains(word.table_pointer)) {
      const LabelId here = function.chunk.new_label();
      out.emit(Row::read_pc, {reg(word.table_pointer), Operand::label(here)});
      compute_table_pointer(out, *this, reg(word.table_pointer), here);
    }
  }
  if (frame.has_frame_pointer) {
    out.emit(Row::mr, {frame_pointer, stack_pointer});
    out.define_cfa(Reg::r31, frame.size);
  }
}

void Target::emit_epilogue(MachineBuilder& out, const Instruction& exit) const {
  const Frame& frame = out.function().frame;
  const Operand bottom = frame.has_frame_pointer ? frame_pointer : stack_pointer;
  const auto find_top = [&](RegisterId holder, Operand from, int64_t distance) {
    add_constant(out, reg(holder), from, distance);
    out.define_cfa(holder, 0);
  };
  if (is_64_bit || frame.size == 0) {
    if (frame.size != 0) find_top(Reg::r1, bottom, frame.size);
    restore_registers(out, *this, {Reg::r1, 0});
    out.append(exit);
    return;
  }

  if (frame.has_frame_pointer || !is_small(frame, *this)) {
    find_top(Reg::r11, bottom, frame.size);
    restore_registers(out, *this, {Reg::r11, 0});
    find_top(Reg::r1, reg(Reg::r11), 0);
  } else {
    restore_registers(out, *this, {Reg::r1, frame.size});
    find_top(Reg::r1, stack_pointer, frame.size);
  }
  // What lies below the stack pointer now may be overwritten at any time.
  for (const Frame::Save& save : frame.saves) out.restored(save.reg);
  out.append(exit);
}

}  // namespace prism::powerpc
