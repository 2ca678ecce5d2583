// The back end for x86-64 and i686.
//
// The two share one instruction table, one set of rules and one frame. They differ in the width and number of their
// registers, in their calling conventions (abi.h), and in how position-independent code finds its data: x86-64
// addresses it from %rip, and i686 from a register that holds the address of the global offset table.
//
// Floats are computed with SSE2. A long double has no register: it lives in a slot, and visits the x87's stack for the
// length of one expression (x87.cpp). Without SSE2, so do float and double. Vectors of 16 bytes are in SSE's registers.
#pragma once

#include <memory>

#include "assembler/x86/instructions.h"
#include "assembler/x86/machine.h"
#include "assembler/x86/operands.h"
#include "backends/codegen/abi/calling_convention.h"
#include "backends/codegen/legalize/legality.h"
#include "backends/codegen/target.h"
#include "backends/codegen/vocabulary.h"
#include "backends/x86/settings.h"

namespace prism::x86 {

using namespace codegen::vocabulary;

inline constexpr Operand stack_pointer = Operand::reg(Reg::rsp);

/// The small code model keeps every symbol 16 MiB clear of the limit of a displacement.
constexpr bool is_small_offset(int64_t offset) { return fits_signed(offset, 25); }

std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options);
codegen::Legality make_legality(const TargetFacts& facts, const Settings& settings);

class Target final : public codegen::Target {
 public:
  Target(ir::Module& module, const codegen::Options& options);

  const SymbolId global_offset_table;
  const SymbolId tls_get_address;
  const Settings settings;

  bool is_64_bit() const { return facts.pointer_size == 8; }
  /// Of two rows that differ only in width, the one for an address.
  RowId for_word(RowId narrow, RowId wide) const { return is_64_bit() ? wide : narrow; }
  /// The address `offset` bytes from a register or a slot.
  Address at(Operand base, int64_t offset = 0) const {
    return {.base = base,
            .mode = is_64_bit() ? uint8_t{0} : uint8_t{AddressMode::Narrow},
            .displacement = Operand::immediate(offset)};
  }

  const assembler::Machine& machine() const override { return machine_; }
  const codegen::CallingConvention& convention() const override { return *convention_; }
  const codegen::Legality& legality() const override { return legality_; }
  std::unique_ptr<codegen::Selector> make_selector(MachineFunction& function) const override;
  std::unique_ptr<codegen::Dialect> make_dialect() const override;
  std::optional<Operand> debug_tls_offset(SymbolId symbol) const override;

  // frame.cpp
  void plan_frame(MachineFunction& function) const override;
  void emit_prologue(MachineBuilder& out) const override;
  void emit_epilogue(MachineBuilder& out, const Instruction& exit) const override;

  // expand.cpp
  std::optional<Instruction> fold_reload(MachineFunction& function, const Instruction& instruction, unsigned index,
                                         ir::SlotId slot) const override;
  void emit_copy(MachineBuilder& out, Operand to, Operand from, Type type) const override;
  bool expand(MachineBuilder& out, RowId row, Operands operands) const override;
  bool invert_branch(MachineFunction& function, Instruction& branch) const override;

  // encode.cpp
  void encode_pseudo(MachineFunction& function, RowId row, Operands operands) const override;

  // finish.cpp
  void finish(MachineFunction& function) const override;

 private:
  void describe_registers();

  Machine machine_;
  std::unique_ptr<codegen::CallingConvention> convention_;
  codegen::Legality legality_;
};

// frame.cpp

void move_stack_pointer(const Target& target, MachineBuilder& out, int64_t distance);
/// Tells the unwinder that the stack pointer is now `extra` bytes below its usual place.
void note_stack_depth(MachineBuilder& out, int64_t extra);

/// Appends an instruction whose operands are single ones and addresses.
template <class... Parts>
Instruction& emit(MachineBuilder& out, RowId row, const Parts&... parts) {
  std::array<Operand, (0 + ... + (std::is_same_v<Parts, Address> ? 4 : 1))> operands;
  auto next = operands.begin();
  const auto add = [&](const auto& part) {
    if constexpr (std::is_same_v<decltype(part), const Address&>) {
      for (const Operand& member : part.group()) *next++ = member;
    } else {
      *next++ = part;
    }
  };
  (add(parts), ...);
  return out.emit(row, operands);
}

}  // namespace prism::x86
