// Little-endian POWER8 with the ELFv2 ABI, and big-endian 32-bit PowerPC with the System V one.
//
// No instruction addresses relative to itself. With 64 bits, r2 points into the module's table of contents (TOC), and
// the module's data and its global offset table lie within 2 GiB of that. A function that needs r2 has two entries: the
// global one computes it from the function's address in r12, and the local one, two instructions on, is for callers
// that share it. After any other call, r2 is reloaded from the frame. With 32 bits, position-independent code reads its
// own address with a branch that links, and keeps that of the global offset table in r30.
//
// r0 is never allocated: it reads as zero in addresses, and serves within the expansion of one instruction. Of the
// eight fields of the condition register, only the first is used. On POWER8 the high half of an i32's register is
// anything.
#pragma once

#include <memory>

#include "assembler/powerpc/machine.h"
#include "backends/codegen/abi/calling_convention.h"
#include "backends/codegen/legalize/legality.h"
#include "backends/codegen/target.h"
#include "backends/codegen/vocabulary.h"
#include "backends/powerpc/settings.h"

namespace prism::powerpc {

using namespace codegen::vocabulary;

/// What differs between the two sizes and their ABIs.
struct WordForms {
  RowId load, store, push, push_indexed;
  RegisterId table_pointer, thread_pointer;
  unsigned linkage_size;           ///< Of the bottom of each frame.
  unsigned return_address_offset;  ///< In the caller's linkage area.
  unsigned red_zone_size;          ///< Bytes below the stack pointer that no signal handler touches.
  std::string_view table_name;
};

/// Where the linkage area keeps r2 during a call.
inline constexpr int64_t toc_save_offset = 24;

std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options);
codegen::Legality make_legality(const TargetFacts& facts, const Settings& settings);

class Target final : public codegen::Target {
 public:
  Target(ir::Module& module, const codegen::Options& options);

  const Settings settings;
  const bool is_64_bit;
  const WordForms word;
  const SymbolId table;  ///< What the table pointer holds the address of.
  const SymbolId tls_get_address;

  bool is_position_independent() const { return relocation_model != ir::RelocationModel::Static; }

  const assembler::Machine& machine() const override { return machine_; }
  const codegen::CallingConvention& convention() const override { return *convention_; }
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

  // expand.cpp
  void emit_copy(MachineBuilder& out, Operand to, Operand from, Type type) const override;
  bool expand(MachineBuilder& out, RowId row, Operands operands) const override;
  bool invert_branch(MachineFunction& function, Instruction& branch) const override;

  // finish.cpp
  void finish(MachineFunction& function) const override;

  // atomics.cpp
  void encode_pseudo(MachineFunction& function, RowId row, Operands operands) const override;

 private:
  void describe_registers();

  Machine machine_;
  std::unique_ptr<codegen::CallingConvention> convention_;
  codegen::Legality legality_;
};

/// Whether the load or the store takes only offsets that are multiples of 4.
constexpr bool needs_aligned_offset(RowId row) { return row == Row::ld || row == Row::lwa || row == Row::std; }

constexpr bool is_float_register(RegisterId id) { return id >= Reg::f0 && id <= Reg::f31; }

void load_constant(MachineBuilder& out, Operand to, int64_t value);
/// Writes `to` only once, so it may be the stack pointer. May use r0.
void add_constant(MachineBuilder& out, Operand to, Operand from, int64_t value);

}  // namespace prism::powerpc
