#include "backends/mips/liveness.h"

namespace prism::mips {

namespace {

/// Sweeps from the last block to the first settle any reasonable nest of loops. After this many, all counts as live.
constexpr unsigned sweep_limit = 12;

}  // namespace

Effects Effects::of(const MachineFunction& function, const Instruction& instruction) {
  Effects effects;
  for (const Operand& operand : function.operands(instruction)) {
    if (!operand.is_register() || operand.id == Reg::zero) continue;
    if (codegen::is_def(operand)) effects.defs.insert(operand.id);
    if (codegen::is_use(operand)) effects.uses.insert(operand.id);
  }
  return effects;
}

Liveness::Liveness(const MachineFunction& function, const Target& target)
    : function_(function),
      preserved_(target.registers.callee_saved | RegisterSet{Reg::sp}),
      live_in_(function.blocks.size()) {
  if (target.is_n64) preserved_.insert(Reg::gp);
  for (unsigned sweep = 0; sweep < sweep_limit; ++sweep) {
    bool has_changed = false;
    for (size_t position = function.order.size(); position-- > 0;) {
      const MachineBlockId block = function.order[position];
      const std::vector<Instruction>& instructions = function.blocks[block].instructions;
      RegisterSet live = live_out(position);
      for (auto last = instructions.rbegin(); last != instructions.rend(); ++last) step_back(*last, live);
      has_changed |= std::exchange(live_in_[block], live) != live;
    }
    if (!has_changed) return;
  }
  live_in_.assign(function.blocks.size(), ~RegisterSet());
}

RegisterSet Liveness::live_out(size_t position) const {
  return position + 1 < function_.order.size() ? live_in_[function_.order[position + 1]] : RegisterSet();
}

void Liveness::step_back(const Instruction& instruction, RegisterSet& live) const {
  if (function_.has(instruction, Property::Barrier)) live = {};
  if (function_.has(instruction, Property::Return)) live = preserved_ | RegisterSet{Reg::ra};
  if (function_.has(instruction, Property::Call)) live &= preserved_;
  if (instruction.is(Row::jr) || instruction.is(Generic::Assembly)) {
    live = ~RegisterSet();
  } else if (function_.has(instruction, Property::Branch)) {
    live |= live_in_[branch_target(function_, instruction)];
  }
  const Effects effects = Effects::of(function_, instruction);
  live = (live - effects.defs) | effects.uses;
}

}  // namespace prism::mips
