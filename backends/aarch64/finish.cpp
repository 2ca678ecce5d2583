// The last changes to a function, in their order.

#include "backends/aarch64/peephole.h"
#include "backends/codegen/emit/repeated_comparisons.h"
#include "backends/codegen/machine/utilities.h"

namespace prism::aarch64 {
namespace {

/// On an early Cortex-A53, a 64-bit multiply-accumulate right after a load or a store may give a wrong result.
void separate_multiplications(MachineFunction& function) {
  constexpr std::array<RowId, 6> affected = {Row::madd64, Row::msub64, Row::smaddl,
                                             Row::smsubl, Row::umaddl, Row::umsubl};
  bool follows_access = false;
  for (MachineBlockId block : function.order) {
    rewrite_block(function, block, [&](MachineBuilder& out, const Instruction& instruction) {
      if (follows_access && std::ranges::count(affected, instruction.row) != 0 &&
          function.operands(instruction)[3].id != Reg::zr) {
        out.emit(Row::nop);
      }
      out.append(instruction);
      const bool is_access = function.has(instruction, Property::Loads | Property::Stores) || instruction.is(Row::prfm);
      follows_access = is_access || (follows_access && instruction.row < assembler::first_row);
    });
  }
}

}  // namespace

void Target::finish(MachineFunction& function) const {
  for (MachineBlockId block : function.order) {
    if (options.optimize) apply_peepholes(function, function.blocks[block].instructions);
  }
  constexpr RowId comparisons[] = {Row::cmp32, Row::cmp64, Row::cmp32_imm, Row::cmp64_imm};
  if (!options.keeps_slots) codegen::drop_repeated_comparisons(function, comparisons);
  if (settings_.fixes_erratum_835769) separate_multiplications(function);
}

}  // namespace prism::aarch64
