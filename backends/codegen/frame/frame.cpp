#include "backends/codegen/frame/frame.h"

#include <algorithm>
#include <map>
#include <utility>

#include "backends/codegen/assembly/register_names.h"
#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

/// Memory for one local slot, or for all those of a group.
struct Area {
  uint64_t size = 0;
  uint32_t alignment = 1;
  ir::Slot::Content content = ir::Slot::Content::Plain;
  SlotId first_slot;
};

/// Finds the slots that the code names, the registers that it writes, and whether it calls.
IdVector<SlotId, bool> survey_code(MachineFunction& function) {
  IdVector<SlotId, bool> is_used(function.source.slots.size(), function.target.options.keeps_slots);
  RegisterSet written;
  for (MachineBlockId block : function.order) {
    for (const Instruction& instruction : function.blocks[block].instructions) {
      if (function.has(instruction, Property::Call) && !function.has(instruction, Property::Return)) {
        function.frame.has_calls = true;
      }
      for (const Operand& operand : function.operands(instruction)) {
        if (is_slot(operand)) is_used[SlotId(operand.id)] = true;
        if (operand.is_register() && is_def(operand)) written.insert(operand.id);
      }
    }
  }
  const RegisterSet units = function.set.units(written);
  for (RegisterId reg = 0; reg < function.set.registers.size(); ++reg) {
    if (function.set.units(reg).intersects(units)) function.frame.written.insert(reg);
  }
  function.frame.written -= function.frame.fixed;
  return is_used;
}

/// `next_slots` links the slots of each area.
std::vector<Area> gather_areas(const IdVector<SlotId, ir::Slot>& slots, const IdVector<SlotId, bool>& is_used,
                               IdVector<SlotId, SlotId>& next_slots) {
  std::vector<Area> areas;
  std::map<uint32_t, size_t> area_of_group;
  for (SlotId id : slots.ids()) {
    const ir::Slot& slot = slots[id];
    if (slot.kind != ir::Slot::Kind::Local || !is_used[id]) continue;
    const size_t index =
        slot.group == 0 ? areas.size() : area_of_group.try_emplace(slot.group, areas.size()).first->second;
    Area& area = index == areas.size() ? areas.emplace_back() : areas[index];
    area.size = std::max(area.size, slot.size);
    area.alignment = std::max(area.alignment, slot.alignment);
    area.content = std::max(area.content, slot.content);
    next_slots[id] = std::exchange(area.first_slot, id);
  }
  // Short offsets reach the most slots when the small ones come first.
  std::stable_sort(areas.begin(), areas.end(),
                   [](const Area& one, const Area& other) { return one.size < other.size; });
  // The stack protector wants the arrays above all else, and its guard above them.
  if (std::ranges::count(areas, ir::Slot::Content::Guard, &Area::content) != 0)
    std::ranges::stable_sort(areas, {}, &Area::content);
  return areas;
}

}  // namespace

void survey_frame(MachineFunction& function) {
  const ir::Function& source = function.source;
  Frame& frame = function.frame;
  for (ir::BlockId block : source.blocks()) {
    for (ValueId value : source.instructions(block)) {
      switch (source[value].opcode) {
        case ir::Opcode::StackAllocate:
        case ir::Opcode::StackRestore: frame.has_dynamic_allocation = true; break;
        case ir::Opcode::FrameAddress: frame.has_frame_pointer = true; break;
        case ir::Opcode::ReturnAddress: frame.reads_return_address = true; break;
        case ir::Opcode::Call:
          if (source[value].has(ir::flag::Tail)) break;
          frame.outgoing_size =
              std::max<uint64_t>(frame.outgoing_size, source.signatures[source[value].signature()].stack_size);
          break;
        default: break;
      }
    }
  }
  for (const ir::Slot& slot : source.slots) {
    if (slot.kind == ir::Slot::Kind::Incoming && slot.offset < 0) {
      frame.reserved_size = std::max<uint32_t>(frame.reserved_size, -slot.offset);
    }
  }
  frame.outgoing_size = align_up(frame.outgoing_size, function.target.stack_alignment);
  frame.has_frame_pointer |= frame.has_dynamic_allocation || function.target.options.keep_frame_pointer;
  if (source.attributes.is_naked) frame.has_frame_pointer = false;
  frame.fixed = fixed_registers(function.target, source);
}

void lay_out_frame(MachineFunction& function) {
  Frame& frame = function.frame;
  const auto& slots = function.source.slots;
  frame.slot_offsets.assign(slots.size(), Frame::unused_slot);
  IdVector<SlotId, SlotId> next_slots(slots.size());
  for (const Area& area : gather_areas(slots, survey_code(function), next_slots)) {
    const uint64_t offset = align_up(frame.locals_size, area.alignment);
    for (SlotId slot = area.first_slot; slot; slot = next_slots[slot])
      frame.slot_offsets[slot] = static_cast<int64_t>(offset);
    // Kept from wrapping round, so that the caller can refuse a frame that is too large.
    frame.locals_size = std::min(offset + area.size, uint64_t{1} << 62);
    frame.locals_alignment = std::max(frame.locals_alignment, area.alignment);
  }
  frame.locals_size = align_up(frame.locals_size, frame.locals_alignment);

  if (function.source.attributes.is_naked) {
    frame.size = function.target.machine().frame.pushed_by_call;
  } else {
    function.target.plan_frame(function);
  }

  for (SlotId id : slots.ids()) {
    int64_t& offset = frame.slot_offsets[id];
    switch (slots[id].kind) {
      case ir::Slot::Kind::Local: offset += offset == Frame::unused_slot ? 0 : frame.locals_offset; break;
      case ir::Slot::Kind::Incoming: offset = slots[id].offset; break;
      case ir::Slot::Kind::Outgoing: offset = slots[id].offset - frame.size; break;
    }
  }
}

FrameAddress address_of(const MachineFunction& function, const Operand& slot) {
  const Frame& frame = function.frame;
  const Registers& registers = function.target.registers;
  const int64_t offset = frame.slot_offsets[SlotId(slot.id)] + slot.value;
  if (frame.has_dynamic_allocation && function.source.slots[SlotId(slot.id)].kind != ir::Slot::Kind::Outgoing) {
    return {registers.frame_pointer, offset - frame.frame_pointer_offset};
  }
  return {registers.stack_pointer, offset + frame.size};
}

}  // namespace prism::codegen
