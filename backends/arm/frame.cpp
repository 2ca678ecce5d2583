// Plans the frame. prologue.cpp builds it.
#include "backends/arm/frame.h"

#include <algorithm>

#include "backends/codegen/code_error.h"
#include "backends/codegen/machine/utilities.h"

namespace prism::arm {
namespace {

bool realigns(const MachineFunction& function) {
  const Frame& frame = function.frame;
  const ir::Function& source = function.source;
  const Architecture& architecture = *settings_of(function).processor().architecture;
  // What has arguments or a result is called by other code, which keeps the stack aligned.
  const bool is_handler = source.attributes.is_interrupt && source.signature.parameter_registers.empty() &&
                          source.signature.result_registers.empty() && source.signature.stack_size == 0;
  return is_handler && architecture.profile == 'M' && architecture.version == 7 &&
         (frame.has_calls || frame.has_dynamic_allocation || frame.locals_alignment > 4);
}

/// `vpush` takes a range. Like gcc, a handler leaves it to the program not to call functions that compute with floats,
/// since the unit may be off.
RegisterSet doubles_to_save(const MachineFunction& function) {
  RegisterSet saved;
  const RegisterId first = is_classic_handler(function) ? Reg::d0 : Reg::d8;
  const RegisterSet written = function.frame.written & RegisterSet::range(first, Reg::d15);
  for (RegisterId last : written) saved = RegisterSet::range(written.first(), last);
  return saved;
}

bool saves_float_status(const MachineFunction& function) {
  return is_classic_handler(function) && !doubles_to_save(function).empty();
}

RegisterSet scratch_registers_to_save(const MachineFunction& function) {
  if (!is_classic_handler(function)) return realigns(function) ? RegisterSet{Reg::r0} : RegisterSet();
  const RegisterSet scratch = RegisterSet::range(Reg::r0, Reg::r3) | RegisterSet{Reg::r12};
  if (function.frame.has_calls) return scratch;
  return (function.frame.written & scratch) | (saves_float_status(function) ? RegisterSet{Reg::r12} : RegisterSet());
}

/// An epilogue on the way out of the frame may stand anywhere.
bool is_r3_free_on_exit(const MachineFunction& function) {
  if (function.blocks[function.order.front()].framing == codegen::Framing::Outside) return false;
  return std::ranges::all_of(function.order, [&](MachineBlockId block) {
    const Instruction& last = function.blocks[block].instructions.back();
    return !function.has(last, Property::Return) || (free_at(function, last) & list_bit(Reg::r3)) != 0;
  });
}

/// Whether a jump of ARMv6-M might not reach from one end of the function to the other.
bool may_need_linking_jumps(const MachineFunction& function) {
  constexpr size_t reach = 2048, most_per_instruction = 16, most_per_case = 8;
  if (machine_of(function).has(Feature::baseline) || function.order.size() == 1) return false;
  size_t size = 0;
  for (const codegen::JumpTable& table : function.jump_tables) size += most_per_case * table.targets.size();
  for (MachineBlockId block : function.order) {
    for (const Instruction& instruction : function.blocks[block].instructions) {
      // With a macro or a repetition, any text may take any room.
      if (instruction.is(Generic::Assembly) && !assembly_text(function, instruction).empty()) return true;
      if (!instruction.is(Generic::Nothing)) size += most_per_instruction;
    }
  }
  return size >= reach;
}

RegisterSet integers_to_save(const MachineFunction& function, int64_t locals_size) {
  const Frame& frame = function.frame;
  const bool is_thumb1 = settings_of(function).is_thumb1();
  RegisterSet saved = frame.written & (RegisterSet::range(Reg::r4, Reg::r11) | RegisterSet{Reg::lr});
  saved |= scratch_registers_to_save(function);
  if (frame.has_frame_pointer) saved.insert(function.target.registers.frame_pointer);
  saved = saved - frame.fixed;
  if (is_thumb1) {
    const RegisterSet carriers = RegisterSet::range(Reg::r4, Reg::r7) - frame.fixed;
    const bool needs_carrier =
        locals_size + 8 > largest_stepped_frame || saved.intersects(RegisterSet::range(Reg::r8, Reg::r11));
    if (needs_carrier && !saved.intersects(carriers))
      saved.insert(carriers.empty() ? RegisterId{Reg::r4} : carriers.first());
  }
  if (saved.empty() && !frame.has_calls && !(is_thumb1 && may_need_linking_jumps(function))) return saved;

  // With lr among them, the pop returns.
  saved.insert(Reg::lr);
  const bool needs_alignment = frame.has_calls && locals_size == 0 && (frame.reserved_size / 4 + saved.size()) % 2 != 0;
  if (!needs_alignment) return saved;
  const RegisterId first = is_r3_free_on_exit(function) ? Reg::r3 : Reg::r4, last = is_thumb1 ? Reg::r7 : Reg::r11;
  const RegisterSet spare = RegisterSet::range(first, last) - saved - frame.fixed;
  if (!spare.empty()) saved.insert(spare.first());
  return saved;
}

RegisterSet unpushable(const MachineFunction& function) {
  return settings_of(function).is_thumb1() ? RegisterSet::range(Reg::r8, Reg::r11) : RegisterSet();
}

}  // namespace

bool is_classic_handler(const MachineFunction& function) {
  return function.source.attributes.is_interrupt && !machine_of(function).has(Feature::microcontroller);
}

uint16_t free_at(const MachineFunction& function, const Instruction& exit) {
  uint16_t free = is_classic_handler(function) ? 0 : 0xf;
  for (const Operand& operand : function.operands(exit)) {
    if (operand.is_register() && operand.id <= Reg::r3) free &= ~list_bit(operand.id);
  }
  for (RegisterId id : function.frame.fixed& RegisterSet::range(Reg::r0, Reg::r3)) free &= ~list_bit(id);
  return free;
}

FrameParts::FrameParts(const MachineFunction& function)
    : realigns(arm::realigns(function)),
      reserved_size(function.frame.reserved_size),
      saves_float_status(arm::saves_float_status(function)),
      locals_size(function.frame.size - reserved_size - (saves_float_status ? 4 : 0)) {
  for (const Frame::Save& save : function.frame.saves) {
    if (save.reg >= Reg::d0) {
      doubles |= list_bit(save.reg - Reg::d0);
    } else {
      (unpushable(function).contains(save.reg) ? high_integers : integers) |= list_bit(save.reg);
    }
    locals_size -= save.reg >= Reg::d0 ? 8 : 4;
  }
}

/// Thumb-1 needs scratch registers to pop lr, and overwrites it in far jumps once it is saved.
bool Target::can_shrink_wrap(const MachineFunction& /*function*/, RegisterSet /*busy*/) const {
  return !settings_.is_thumb1();
}

void Target::plan_frame(MachineFunction& function) const {
  Frame& frame = function.frame;
  if (settings_.uses_general_registers_only && frame.written.intersects(RegisterSet::range(Reg::s0, Reg::d15))) {
    throw codegen::CodeError{function.source.position.location,
                             "floating-point types cannot be used with '-mgeneral-regs-only' and '-mfloat-abi=hard'"};
  }
  const auto locals_size = static_cast<int64_t>(frame.locals_size + frame.outgoing_size);
  auto top = -static_cast<int32_t>(frame.reserved_size);
  const auto place = [&](RegisterSet saved, int32_t size) {
    int32_t offset = top -= size * static_cast<int32_t>(saved.size());
    for (RegisterId id : saved) frame.saves.push_back({id, std::exchange(offset, offset + size)});
  };
  const RegisterSet integers = integers_to_save(function, locals_size);
  place(integers - unpushable(function), 4);
  place(integers & unpushable(function), 4);
  if (saves_float_status(function)) top -= 4;
  place(doubles_to_save(function), 8);

  const bool is_aligned = frame.has_calls || frame.has_dynamic_allocation || frame.locals_alignment > 4;
  frame.size = static_cast<int64_t>(align_up(locals_size - top, is_aligned ? stack_alignment : 4));
  frame.locals_offset = static_cast<int64_t>(frame.outgoing_size) - frame.size;
  frame.frame_pointer_offset = -frame.size;
}

}  // namespace prism::arm
