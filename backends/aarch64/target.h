// The back end for AArch64, with the procedure call standard of abi.h and the small code model.
//
// x16 is never allocated: it is the scratch of every pseudo-instruction, and holds the offsets of large frames. x30
// holds only the return address. A call keeps x19 to x29, and the low halves of v8 to v15.
//
// A symbol that binds locally is reached from its page with `adrp`, and any other through the global offset table, so
// the same code serves static, PIE and shared links. Thread-local variables of other modules use TLS descriptors.
// Atomic operations are loops of exclusive accesses, which every ARMv8 processor has.
#pragma once

#include <array>
#include <memory>

#include "assembler/aarch64/instructions.h"
#include "assembler/aarch64/machine.h"
#include "assembler/aarch64/operands.h"
#include "backends/aarch64/abi.h"
#include "backends/aarch64/settings.h"
#include "backends/codegen/legalize/legality.h"
#include "backends/codegen/target.h"
#include "backends/codegen/vocabulary.h"

namespace prism::aarch64 {

using namespace codegen::vocabulary;

std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options);
codegen::Legality make_legality(const TargetFacts& facts, const Settings& settings);

class Target final : public codegen::Target {
 public:
  Target(const ir::Module& module, const codegen::Options& options);

  const assembler::Machine& machine() const override { return machine_; }
  const codegen::CallingConvention& convention() const override { return convention_; }
  const codegen::Legality& legality() const override { return legality_; }
  std::unique_ptr<codegen::Selector> make_selector(MachineFunction& function) const override;
  std::unique_ptr<codegen::Dialect> make_dialect() const override;

  // frame.cpp
  void plan_frame(MachineFunction& function) const override;
  void emit_prologue(MachineBuilder& out) const override;
  void emit_epilogue(MachineBuilder& out, const Instruction& exit) const override;

  // expand.cpp
  void emit_copy(MachineBuilder& out, Operand to, Operand from, Type type) const override;
  bool expand(MachineBuilder& out, RowId row, Operands operands) const override;
  bool invert_branch(MachineFunction& function, Instruction& branch) const override;

  // finish.cpp
  void finish(MachineFunction& function) const override;

 private:
  const Settings settings_;
  Machine machine_;
  Convention convention_;
  codegen::Legality legality_;
};

inline constexpr Operand scratch = Operand::reg(Reg::x16);
inline constexpr Operand stack_pointer = Operand::reg(Reg::sp);
inline constexpr Operand zero_register = Operand::reg(Reg::zr);

constexpr bool is_vector_register(RegisterId reg) { return reg >= Reg::v0 && reg <= Reg::v31; }

/// Appends an instruction whose operands are Operands, numbers and enumerators.
template <class... Parts>
Instruction& emit(MachineBuilder& out, RowId row, const Parts&... parts) {
  const auto convert = []<class Part>(const Part& part) {
    if constexpr (std::is_same_v<Part, Operand>) {
      return part;
    } else {
      return Operand::immediate(static_cast<int64_t>(part));
    }
  };
  return out.emit(row, {convert(parts)...});
}

/// How many instructions `load_constant` takes.
unsigned constant_cost(uint64_t value);
void load_constant(MachineBuilder& out, Operand to, uint64_t value);
/// Either register may be the stack pointer. It uses the scratch for an offset of more than 24 bits.
void add_offset(MachineBuilder& out, Operand to, Operand from, int64_t offset);

}  // namespace prism::aarch64
