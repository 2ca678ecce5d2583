#include "middle/analysis/summary.h"

#include <algorithm>

#include "middle/analysis/code_size.h"
#include "middle/analysis/effects.h"

namespace prism::ir {
namespace {

/// What goes when an operand of the instruction becomes a constant.
unsigned gain_from_constant(const Function& function, ValueId value, size_t operand) {
  using enum Opcode;
  const Instruction& instruction = function[value];
  switch (instruction.opcode) {
    case Compare: return function.is_constant(instruction.operands[1]) ? 6 : 0;
    case Branch: return 6;
    case Switch: return 4 * code_size(function, value);
    case Call: return operand == 0 ? 30 : 0;
    case IsConstant: return 50;
    case MemoryCopy:
    case MemoryMove:
    case MemorySet: return operand == 2 ? 8 : 0;
    default:
      if (has_trait(instruction.opcode, trait::MayTrap)) return 8;
      return has_trait(instruction.opcode, trait::Pure) && !instruction.is(PointerAdd) ? 1 : 0;
  }
}

void count_gains(const Function& function, ValueId value, Summary& summary) {
  const ValueList& parameters = function[function.entry()].parameters;
  const auto operands = function.operands(value);
  for (size_t index = 0; index < operands.size(); ++index) {
    if (!function[operands[index]].is(Opcode::Parameter) || function.block_of(operands[index]) != function.entry())
      continue;
    const auto last = parameters.begin() + static_cast<ptrdiff_t>(summary.constant_gains.size());
    const auto found = std::find(parameters.begin(), last, operands[index]);
    if (found == last) continue;
    uint16_t& gain = summary.constant_gains[found - parameters.begin()];
    gain = std::min<unsigned>(gain + gain_from_constant(function, value, index), UINT16_MAX);
  }
}

/// The flags of a call that the instruction rules out.
uint8_t flags_denied(const Function& function, ValueId value) {
  const Instruction& instruction = function[value];
  if (instruction.is(Opcode::Return)) return flag::NoReturn;
  constexpr uint8_t both = flag::NoWrites | flag::NoReads;
  const auto is_foreign = [](const std::optional<Place>& place) {
    return place && place->object.kind != Object::Kind::Slot;
  };
  if (instruction.is(Opcode::Unreachable) || is_volatile(instruction) || is_foreign(place_written(function, value)))
    return both;
  if (has_trait(instruction.opcode, trait::Ordered) && !instruction.is(Opcode::Call)) return both;
  return is_foreign(place_read(function, value)) ? flag::NoReads : 0;
}

}  // namespace

uint64_t frame_size(const Function& function) {
  uint64_t size = 0;
  for (const Slot& slot : function.slots) size += slot.size;
  return size;
}

Summary summarize(const Function& function, Analyses& analyses) {
  constexpr size_t most_weighed_parameters = 16;
  const ControlFlow& flow = analyses.flow();
  Summary summary{.body = &function, .frame_size = frame_size(function)};
  summary.blocks.assign(flow.reverse_postorder().begin(), flow.reverse_postorder().end());
  summary.constant_gains.resize(std::min(function[function.entry()].parameters.size(), most_weighed_parameters));
  // A call of a pure function may be dropped, so it must be sure to end.
  summary.call_flags = flag::NoReturn | (flow.has_cycles() ? 0 : flag::NoWrites | flag::NoReads);
  if (!function.labels.empty() || function.attributes.calls_returns_twice) summary.body = nullptr;
  for (BlockId block : summary.blocks) {
    for (ValueId value : function.instructions(block)) {
      const Opcode opcode = function[value].opcode;
      summary.size += code_size(function, value);
      if (summary.call_flags) summary.call_flags &= ~flags_denied(function, value);
      count_gains(function, value, summary);
      if (opcode == Opcode::VaStart || opcode == Opcode::IndirectJump || opcode == Opcode::LandingPad)
        summary.body = nullptr;
      summary.calls_indirectly |= opcode == Opcode::Call && !function.is_floating(function.operands(value)[0]);
      summary.allocates_stack |= opcode == Opcode::StackAllocate;
      summary.inlines_only_if_told |=
          opcode == Opcode::StackAllocate || opcode == Opcode::FrameAddress || opcode == Opcode::ReturnAddress;
      // Assembly may leave the function by itself.
      if (opcode == Opcode::Assembly) summary.call_flags = 0;
    }
  }
  if (function.attributes.is_naked) summary.call_flags = 0;
  return summary;
}

}  // namespace prism::ir
