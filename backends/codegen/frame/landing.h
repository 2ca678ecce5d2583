// Landing pads: where the unwinder enters a function to run its cleanups. frontend/lower/unwinding.cpp shows the IR.
//
// The unwinder may come from any call, with only the stack pointer, the frame pointer and the exception to rely on.
// That is how `setjmp` returns a second time, and it is compiled alike: the pad is a block of its own, at whose borders
// all values are in slots, and no two slots share their memory.
#pragma once

#include "backends/codegen/target.h"

namespace prism::codegen {

class Landings {
 public:
  /// Declares the unwinder's functions in the module, so it runs before the parser does.
  explicit Landings(ir::Module& module);

  /// If the function has a landing pad: fills in `function.landing`, and turns each `resume` into a call.
  /// Runs before the ABI is expanded.
  void prepare(MachineFunction& function) const;

 private:
  SymbolId personality_, resume_;
  ir::SymbolFacts resume_facts_;
};

/// Gives the landing pad, if there is one, its own block. Runs last before selection.
void isolate_landing_pad(MachineFunction& function);

/// Whether the instruction is a call from which exceptions come to the pad.
bool lands(const MachineFunction& function, const Instruction& instruction);

/// Whether the instruction is the landing pad's label.
bool is_landing_pad(const MachineFunction& function, const Instruction& instruction);

/// After layout: appends, to the current piece, the table of call sites that the personality routine reads.
void add_call_site_table(MachineFunction& function);

/// After layout: adds that table to .gcc_except_table, and gives what the entry in .eh_frame must say of it.
assembler::FrameTraits add_exception_table(MachineFunction& function);

}  // namespace prism::codegen
