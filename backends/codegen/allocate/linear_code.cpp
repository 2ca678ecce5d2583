#include "backends/codegen/allocate/linear_code.h"

#include <algorithm>
#include <utility>

#include "backends/codegen/allocate/operands.h"
#include "backends/codegen/machine/builder.h"
#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

bool is_read_elsewhere(Operands operands, const Operand& def) {
  return std::any_of(operands.begin(), operands.end(), [&](const Operand& other) {
    return is_use(other) && same_place(other, def) && &other != &operands[def.value];
  });
}

void append_with_tie_copies(MachineBuilder& out, Instruction instruction) {
  MachineFunction& function = out.function();
  SmallVector<std::pair<Operand, Operand>, 1> results;
  out.source = instruction.source;
  for (unsigned index = 0; index < instruction.operand_count; ++index) {
    Operand def = function.operands(instruction)[index];
    if (!(def.flags & Role::Tied) || !is_def(def)) continue;
    const Operand use = function.operands(instruction)[def.value];
    if (same_place(def, use)) continue;

    const Operand& typed = is_virtual(def) ? def : use;
    const Type type = is_virtual(typed) ? function.virtuals[VirtualId(typed.id)].type : function.source.word_type();
    if (is_virtual(def) && is_read_elsewhere(function.operands(instruction), def)) {
      // The copy would destroy that other operand.
      const Operand temporary = function.add_virtual(type, function.virtuals[VirtualId(def.id)].register_class);
      results.emplace_back(def, temporary);
      def.id = function.operands(instruction)[index].id = temporary.id;
    }
    out.emit_copy(def, use, type).before = std::exchange(instruction.before, {});
    Operand& tied = function.operands(instruction)[def.value];
    tied.kind = def.kind;
    tied.id = def.id;
  }
  out.append(instruction);
  for (const auto& [to, from] : results) out.emit_copy(to, from, function.virtuals[VirtualId(to.id)].type);
}

}  // namespace

LinearCode::LinearCode(MachineFunction& function)
    : blocks(function.blocks.size()), first_added_operand(function.make(Generic::Nothing, {}, {}).first_operand) {
  size_t count = 0;
  for (MachineBlockId id : function.order) count += function.blocks[id].instructions.size();
  instructions.reserve(count + count / 2);
  owners.reserve(count + count / 2);

  constexpr float least_frequency = 1e-4F;
  constexpr float most_frequency = 1e9F;
  const float entry_frequency = std::max(function.blocks[function.order.front()].frequency, least_frequency);
  MachineBuilder out(function, instructions);
  for (MachineBlockId id : function.order) {
    Block& block = blocks[id];
    block.first = instructions.size();
    for (const Instruction& instruction : function.blocks[id].instructions) {
      if (instruction.is(Generic::Nothing)) {
        out.drop(instruction);
      } else {
        append_with_tie_copies(out, instruction);
      }
    }
    block.count = instructions.size() - block.first;
    block.first_branch = block.first;
    while (block.first_branch + 1 < instructions.size() &&
           !function.has(instructions[block.first_branch], Property::Branch)) {
      ++block.first_branch;
    }
    if (!function.target.options.optimize_size) {
      block.frequency = std::clamp(function.blocks[id].frequency / entry_frequency, least_frequency, most_frequency);
    }
    owners.resize(instructions.size(), id);
  }
}

}  // namespace prism::codegen
