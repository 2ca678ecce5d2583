// MIPS32 with the o32 ABI, and MIPS64 with n64.
//
// In position-independent code, addresses come from the global offset table, which `gp` points into. A caller puts the
// callee's address in t9, and a function that needs the table computes `gp` from that on entry. In n64 a callee
// preserves `gp`; in o32 it does not, so a caller reloads its own from the frame. Other code puts addresses together
// from their halves and calls with `jal`, which the linker leads through a stub if the callee expects t9. It reads
// `gp` only for small data, and never writes it.
//
// `at` is never allocated: it serves within the expansion of one instruction. Nor are `gp` and `ra`. There are no
// integer flags: comparisons give 0 or 1 in a register, or are part of a branch. On MIPS64 an i32 is always extended
// by its sign, whether or not C takes it as signed. o32 code must run whether the FPU has 32-bit registers in pairs or
// 64-bit ones, so it uses only the even registers and moves the upper half of a double with mthc1 and mfhc1.
//
// Each branch is followed by a delay slot, which exists only from `finish` on.
#pragma once

#include <memory>

#include "assembler/mips/machine.h"
#include "backends/codegen/legalize/legality.h"
#include "backends/codegen/target.h"
#include "backends/codegen/vocabulary.h"
#include "backends/mips/abi.h"
#include "backends/mips/settings.h"

namespace prism::mips {

using namespace codegen::vocabulary;

/// The rows and relocation operators that work on a whole register, which differ between the two ABIs.
struct WordForms {
  RowId add, add_immediate, subtract, load, store, load_got;
  assembler::ModifierId got_entry;    ///< The entry that holds a global symbol's address.
  assembler::ModifierId got_page;     ///< The entry that holds an address near a local symbol,
  assembler::ModifierId page_offset;  ///< and the distance from there.
};

std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options);
codegen::Legality make_legality(const TargetFacts& facts, const Settings& settings);

class Target final : public codegen::Target {
 public:
  Target(ir::Module& module, const codegen::Options& options);

  const Settings settings;
  const bool is_n64;
  const WordForms word;
  const SymbolId gp_distance;  ///< `_gp_disp`, which the linker takes as the distance from a function to its `gp`.
  const SymbolId fixed_gp;     ///< `__gnu_local_gp`, which it takes as the `gp` of an executable.
  const SymbolId tls_get_address;

  /// What a caller owes its callee below the stack arguments, to store the register arguments in.
  uint32_t home_area_size() const { return is_n64 ? 0 : 16; }

  const assembler::Machine& machine() const override { return machine_; }
  const codegen::CallingConvention& convention() const override { return convention_; }
  const codegen::Legality& legality() const override { return legality_; }
  std::unique_ptr<codegen::Selector> make_selector(MachineFunction& function) const override;
  std::unique_ptr<codegen::Dialect> make_dialect() const override;
  std::optional<Operand> debug_tls_offset(SymbolId symbol) const override;

  // frame.cpp
  void plan_frame(MachineFunction& function) const override;
  bool can_shrink_wrap(const MachineFunction& function, RegisterSet busy) const override;
  void emit_entry(MachineBuilder& out) const override;
  void emit_prologue(MachineBuilder& out) const override;
  void emit_epilogue(MachineBuilder& out, const Instruction& exit) const override;
  void reload_global_pointer(MachineBuilder& out) const;

  // expand.cpp
  void emit_copy(MachineBuilder& out, Operand to, Operand from, Type type) const override;
  bool expand(MachineBuilder& out, RowId row, Operands operands) const override;
  bool invert_branch(MachineFunction& function, Instruction& branch) const override;
  void load_constant(MachineBuilder& out, Operand to, int64_t value) const;
  /// A base and an offset that reach the `span` bytes after `address` too. It may build the base in `at`.
  FrameAddress within_reach(MachineBuilder& out, FrameAddress address, unsigned span = 0) const;

  // finish.cpp
  void finish(MachineFunction& function) const override;

  // atomics.cpp
  void encode_pseudo(MachineFunction& function, RowId row, Operands operands) const override;

 private:
  void describe_registers();

  Machine machine_;
  Convention convention_;
  codegen::Legality legality_;
};

}  // namespace prism::mips
