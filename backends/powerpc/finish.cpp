// The last changes to a function, in their order.

#include "backends/codegen/machine/utilities.h"
#include "backends/powerpc/peephole.h"

namespace prism::powerpc {
namespace {

/// Directly after a call that may change r2 stands its reload, or a no-op that the linker turns into one if it must.
/// Only now can nothing else come between the two.
void reload_table_pointers(MachineFunction& function) {
  for (MachineBlockId block : function.order) {
    rewrite_block(function, block, [](MachineBuilder& out, const Instruction& instruction) {
      out.append(instruction);
      if (instruction.is(Row::call_far) || instruction.is(Row::call_tls)) out.emit(Row::nop);
      if (instruction.is(Row::bctrl)) out.emit(Row::ld, {reg(Reg::r2), reg(Reg::r1), immediate(toc_save_offset)});
    });
  }
}

}  // namespace

void Target::finish(MachineFunction& function) const {
  if (!options.keeps_slots) apply_peepholes(function);
  if (is_64_bit && function.frame.has_calls) reload_table_pointers(function);
}

}  // namespace prism::powerpc
