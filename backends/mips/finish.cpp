// The last changes to a function, in their order.
#include "backends/codegen/frame/landing.h"
#include "backends/codegen/machine/utilities.h"
#include "backends/mips/delay_slots.h"
#include "backends/mips/far_branches.h"

namespace prism::mips {
namespace {

/// Adds a reload after each call from which `gp` is read before the next call.
void reload_global_pointers(MachineFunction& function, const Target& target, const Liveness& liveness) {
  std::vector<const Instruction*> calls;  // Those of a block after which `gp` is live, the last one first.
  for (size_t position = 0; position < function.order.size(); ++position) {
    const std::vector<Instruction>& instructions = function.blocks[function.order[position]].instructions;
    RegisterSet live = liveness.live_out(position);
    for (size_t index = instructions.size(); index-- > 0;) {
      const bool returns_here =
          function.has(instructions[index], Property::Call) || is_landing_pad(function, instructions[index]);
      if (live.contains(Reg::gp) && returns_here) calls.push_back(&instructions[index]);
      liveness.step_back(instructions[index], live);
    }
    if (calls.empty()) continue;
    rewrite_block(function, function.order[position], [&](MachineBuilder& out, const Instruction& instruction) {
      out.append(instruction);
      if (calls.empty() || calls.back() != &instruction) return;
      calls.pop_back();
      target.reload_global_pointer(out);
    });
  }
}

/// The first release has no mthc1 and mfhc1. There the upper half of a double is always the next register.
void name_upper_halves(MachineFunction& function) {
  for (MachineBlockId block : function.order) {
    for (Instruction& instruction : function.blocks[block].instructions) {
      const Operands old = function.operands(instruction);
      if (instruction.is(Row::mthc1)) {
        change_form(function, instruction, Row::mtc1, std::array{reg(old[0].id + 1), reg(old[2].id)});
      } else if (instruction.is(Row::mfhc1)) {
        change_form(function, instruction, Row::mfc1, std::array{reg(old[0].id), reg(old[1].id + 1)});
      }
    }
  }
}

void count_registers(MachineFunction& function, const Machine& machine) {
  RegisterSet& named = function.chunk.named_registers;
  for (MachineBlockId block : function.order) {
    for (const Instruction& instruction : function.blocks[block].instructions) {
      if (instruction.row < assembler::first_row) continue;
      const auto [reads, writes] = machine.accesses(instruction.row, function.operands(instruction));
      named |= reads | writes;
    }
  }
}

}  // namespace

void Target::finish(MachineFunction& function) const {
  const Liveness liveness(function, *this);
  if (!is_n64 && function.frame.written.contains(Reg::gp)) reload_global_pointers(function, *this, liveness);
  fill_delay_slots(function, liveness);
  if (!settings.has_release2()) name_upper_halves(function);
  lengthen_far_branches(function, *this);
  if (!options.keeps_slots) copy_into_delay_slots(function, liveness);
  count_registers(function, machine_);
}

}  // namespace prism::mips
