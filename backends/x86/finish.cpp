// The last changes to a function, in their order.

#include "backends/codegen/emit/repeated_comparisons.h"
#include "backends/codegen/machine/utilities.h"
#include "backends/x86/peephole.h"

namespace prism::x86 {
namespace {

/// On i686 a callee that returns in memory pops the address of its result, and the caller has to undo that.
void restore_popped_arguments(const Target& target, MachineFunction& function, MachineBlockId block) {
  rewrite_block(function, block, [&](MachineBuilder& out, const Instruction& instruction) {
    out.append(instruction);
    if (!function.has(instruction, Property::Call) || function.has(instruction, Property::Pseudo)) return;
    const int64_t popped = function.source.signatures[function.source[instruction.source].signature()].popped_size;
    if (popped == 0) return;
    note_stack_depth(out, -popped);
    emit(out, Row::lea32, Operand::reg(Reg::rsp), target.at(Operand::reg(Reg::rsp), -popped));
    note_stack_depth(out, 0);
  });
}

}  // namespace

void Target::finish(MachineFunction& function) const {
  for (MachineBlockId block : function.order) {
    if (!is_64_bit()) restore_popped_arguments(*this, function, block);
    if (options.optimize) apply_peepholes(*this, function, function.blocks[block].instructions);
  }
  constexpr RowId comparisons[] = {Row::cmp32_rr, Row::cmp64_rr,  Row::cmp32_ri,
                                   Row::cmp64_ri, Row::test32_rr, Row::test64_rr};
  if (!options.keeps_slots) codegen::drop_repeated_comparisons(function, comparisons);
}

}  // namespace prism::x86
