// Says how a debugger gets at an IR value, as a DWARF expression.
//
// A value is best found in a register or a slot. One that is in neither may still be known: it is a constant, or it was
// an argument, or a pure instruction says how to compute it from values that are known. Once `i` has become the
// pointer `p`, a deleted `sshr (sub p base), 2` gives `DW_OP_breg3 0; DW_OP_breg4 0; DW_OP_minus; ...`. It also
// works backwards: once `n + 1` has overwritten `n`, it gives `n`.
#pragma once

#include <array>
#include <optional>

#include "assembler/byte_writer.h"
#include "assembler/dwarf.h"
#include "backends/debug/function_info.h"
#include "backends/debug/holdings.h"

namespace prism::debug {

/// What an expression is to give.
enum class Meaning : uint32_t {
  Variable,  ///< The location of a variable that has the value.
  Piece,     ///< The same, for some bytes of a variable.
  Address,   ///< The location of a variable that the value points at; which is also the value, left on the stack.
};

struct Description {
  Expression expression;
  std::array<Holding, 6> needed;
  uint8_t need_count = 0;
  bool is_direct = false;  ///< Whether it is as good as any that could turn up later.

  /// It is right as long as these hold.
  std::span<const Holding> needs() const { return {needed.data(), need_count}; }
};

class Describer {
 public:
  Describer(const codegen::MachineFunction& function, std::vector<uint8_t>& bytes);

  /// Marks `value`, and those that its description may be computed from.
  void mark_needed(ir::ValueId value, IdVector<ir::ValueId, bool>& is_needed, unsigned depth = 0) const;
  /// Appends to the bytes. The expression is empty if the value cannot be had. The values in `stale` are not what
  /// they were when the description was asked for.
  Description describe(ir::ValueId value, Meaning meaning, const Holdings& holdings,
                       std::span<const ir::ValueId> stale = {});
  Expression register_location(assembler::RegisterId reg);

 private:
  bool write_location(ir::ValueId value, Meaning meaning);
  bool push(ir::ValueId value, unsigned depth);
  bool push_computed(const ir::Instruction& instruction, unsigned depth);
  bool push_undone(ir::ValueId value, unsigned depth);
  bool push_comparison(const ir::Instruction& instruction, unsigned depth);
  bool push_extended(ir::ValueId value, bool is_signed, unsigned depth);
  bool push_floating(const ir::Instruction& instruction);
  void push_constant(int64_t number);
  void add_offset(int64_t offset);
  void extend(unsigned bits, bool is_signed);

  void find_untouched_arguments();
  void find_successors();
  std::optional<Place> best_place(ir::ValueId value);
  std::optional<int64_t> stack_argument(ir::ValueId value) const;
  std::optional<assembler::RegisterId> entry_register(ir::ValueId value) const;
  bool is_computable(const ir::Instruction& instruction) const;
  void write_register(assembler::RegisterId reg);
  void write_frame_offset(int64_t offset);
  void write(Op operation) { out_.u8(static_cast<uint8_t>(operation)); }

  const codegen::MachineFunction& function_;
  const ir::Function& source_;
  std::vector<uint8_t>& bytes_;
  assembler::ByteWriter out_;
  IdVector<ir::SlotId, bool> is_untouched_;  ///< The stack arguments that are only ever loaded.
  /// For each value, the last few instructions from whose results it can be worked out backwards.
  IdVector<ir::ValueId, std::array<ir::ValueId, 2>> successors_;

  const Holdings* holdings_ = nullptr;
  std::span<const ir::ValueId> stale_;
  Description current_;
};

}  // namespace prism::debug
