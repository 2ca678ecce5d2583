// 32-bit ARM, in A32, Thumb-2 or Thumb-1.
//
// The first two share rows, rules and frames. They differ in which constants and offsets fit, which the selector asks
// the machine, and in the last pass: Thumb gets `it` blocks and 16-bit forms there. Thumb-1 has arithmetic of its own,
// which thumb1/selector.h describes.
//
// r0 to r3 and s0 to s15 carry arguments (see abi.h); r4 to r11 and d8 to d15 are preserved; r12 and lr are not, and a
// linker's veneer may destroy r12 on the way to a callee. No register is set aside for the compiler's own use.
#pragma once

#include <memory>

#include "assembler/arm/machine.h"
#include "assembler/arm/operands.h"
#include "backends/arm/abi.h"
#include "backends/codegen/legalize/legality.h"
#include "backends/codegen/target.h"
#include "backends/codegen/vocabulary.h"

namespace prism::arm {

using namespace codegen::vocabulary;

std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options);
codegen::Legality make_legality(const TargetFacts& facts, const Settings& settings, const Machine& machine,
                                bool optimizes_size);

class Target final : public codegen::Target {
 public:
  Target(ir::Module& module, const codegen::Options& options, const Settings& settings);

  const Machine& machine() const override { return machine_; }
  const codegen::CallingConvention& convention() const override { return convention_; }
  const codegen::Legality& legality() const override { return legality_; }
  const Settings& settings() const { return settings_; }

  /// The functions that the selector calls of its own accord.
  struct Library {
    SymbolId tls_get_addr, read_thread_pointer, synchronize;
  };
  const Library& library() const { return library_; }

  // dialect.cpp
  std::unique_ptr<codegen::Dialect> make_dialect() const override;

  // selector.cpp
  std::unique_ptr<codegen::Selector> make_selector(MachineFunction& function) const override;

  // frame.cpp
  void plan_frame(MachineFunction& function) const override;
  bool can_shrink_wrap(const MachineFunction& function, RegisterSet busy) const override;

  // prologue.cpp
  void emit_prologue(MachineBuilder& out) const override;
  void emit_epilogue(MachineBuilder& out, const Instruction& exit) const override;

  // expand.cpp
  void emit_copy(MachineBuilder& out, Operand to, Operand from, Type type) const override;
  bool expand(MachineBuilder& out, RowId row, Operands operands) const override;
  bool invert_branch(MachineFunction& function, Instruction& branch) const override;

  // target.cpp
  void finish(MachineFunction& function) const override;
  std::optional<Operand> debug_tls_offset(SymbolId symbol) const override;

  // encode.cpp
  void encode_pseudo(MachineFunction& function, RowId row, Operands operands) const override;
  /// A table lies in the code, where its `switch_table` has put it.
  void encode_jump_table(MachineFunction& /*function*/, const codegen::JumpTable& /*table*/) const override {}
  // unwind_table.cpp
  bool encode_unwind_table(MachineFunction& function) const override;

 private:
  Settings settings_;
  Machine machine_;
  Convention convention_;
  codegen::Legality legality_;
  Library library_;
};

inline const Machine& machine_of(const MachineFunction& function) {
  return static_cast<const Machine&>(function.target.machine());
}

inline const Settings& settings_of(const MachineFunction& function) {
  return static_cast<const Target&>(function.target).settings();
}

}  // namespace prism::arm
