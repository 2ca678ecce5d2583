// The ARM selector: what the rules in *.rules call upon.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>

#include "backends/arm/offsets.h"
#include "backends/arm/target.h"
#include "backends/codegen/select/address_matcher.h"
#include "backends/codegen/select/selector.h"

namespace prism::arm {

class Selector : public codegen::Selector {
 public:
  Selector(MachineFunction& function, const Target& arm_target);

 protected:
  using SymbolReference = codegen::SymbolReference;

  struct Shifted {
    ValueId value;
    Operand shift;
  };
  /// A byte or a halfword of `value`, and the row that extends and adds it.
  struct Extended {
    RowId row;
    ValueId value;
    int64_t rotation = 0;
  };
  /// A 64-bit integer. Without a high half, that is zero.
  struct Halves {
    ValueId low, high;
  };
  struct WideComparison {
    ir::Predicate predicate;
    Halves left, right;
  };

  bool select_by_rule(ValueId root) override;
  Condition flags(ValueId root);

  // Guards. They ask for no register.

  bool fits(assembler::KindId kind, int64_t value) const { return machine_.instructions.fits(kind, value); }
  bool has(FeatureSet features) const { return machine_.has(features); }
  bool is_operand(int64_t value) const { return machine_.is_operand(value); }
  /// Whether one instruction loads the constant.
  bool is_short(int64_t value) const;
  /// Whether a branch reaches the function.
  bool is_direct(const SymbolReference& callee) const;
  bool is_near_power(ValueId factor) const;
  bool is_halfword(ValueId value) const { return node(value).is(ir::Opcode::LoadUnsigned16); }
  bool is_better_overwritten(ValueId one, ValueId other) const;
  std::optional<int64_t> operand_constant(ValueId value) const;
  std::optional<Shifted> shifted(ValueId value) const;
  std::optional<Extended> extended(ValueId value) const;
  std::optional<WideComparison> wide_comparison(ValueId value, bool is_root = false) const;

  // Arithmetic.

  void constant(int64_t value);
  /// Emits `row`, or `row_imm` if the right operand is a constant that fits. Without one, that is zero.
  void operate(Operand result, RowId row, RowId row_imm, ValueId left, ValueId right);
  void carry_chain(ir::Opcode opcode, Halves left, Halves right, ValueId carry);
  /// The row that adds `product` to a pair of registers, if it is a long product that may be folded; else 0.
  RowId accumulating_row(Halves product) const;
  Operand multiply_add(Halves sum, Halves product, ValueId carry);
  Operand multiply_long(RowId row, ValueId left, ValueId right);
  void compare_halves(Halves left, Halves right);
  Condition compare_wide(WideComparison comparison);

  // Addresses and memory: select_memory.cpp.

  bool is_offset(RowId row, int64_t offset) const { return takes_offset(function_, row, Reg::r0, offset); }
  bool is_within_reach(ir::SlotId slot, int64_t offset, RowId row) const;
  std::optional<codegen::AddressSum> indexed(ValueId address, RowId row) const;
  void find_symbol_starts();
  std::array<Operand, 2> based(ValueId address, RowId row);
  void symbol_address(const SymbolReference& symbol);
  void thread_local_address(const SymbolReference& symbol);
  void add_to_address(Operand address, int64_t offset);
  Operand call_for_r0(SymbolId function, bool takes_r0);
  void fence();
  int64_t outgoing_size() const { return static_cast<int64_t>(function_.frame.outgoing_size); }
  void load_pair(ValueId address);
  void compare_pair(ValueId exchange);
  void take_pair();

  const Target& target_;
  const Machine& machine_;
  const bool is_thumb_, is_thumb1_;
  const codegen::AddressMatcher addresses_;
  boost::unordered_flat_map<SymbolId, ValueId> symbol_starts_;
  /// For each number of bits: how far from the stack pointer the slots whose size has that many may end.
  std::array<uint64_t, 65> slot_ends_{};
};

}  // namespace prism::arm
