// Instruction selection for AArch64: what the rules in this folder's *.rules files call.
#pragma once

#include <array>
#include <optional>

#include "backends/aarch64/target.h"
#include "backends/codegen/select/address_matcher.h"
#include "backends/codegen/select/selector.h"
#include "backends/codegen/select/upper_halves.h"

namespace prism::aarch64 {

using codegen::AddressSum;
using codegen::SymbolReference;
using ir::MemoryOrder;
using ir::Opcode;
using ir::Predicate;
using ir::ValueId;

class Selector final : public codegen::Selector {
 public:
  explicit Selector(MachineFunction& function) : codegen::Selector(function), addresses_(ir), upper_halves_(ir) {}

 private:
  bool select_by_rule(ValueId root) override;
  ValueId holder_of(ValueId value) override { return upper_halves_.holder_of(value); }
  /// The rule set that emits a comparison.
  Condition flags(ValueId root);

  /// For a field in which number 31 is zero.
  Operand or_zero(ValueId value) { return ir.as_constant(value) == 0 ? zero_register : use(value); }
  /// The amount of a shift of `width` bits, less a mask that the instruction applies itself.
  Operand shift_amount(ValueId amount, int64_t width);

  /// The address as a base and an index, if an access of `1 << size_log` bytes can add the two itself.
  std::optional<AddressSum> as_indexed(ValueId address, unsigned size_log) const;
  std::array<Operand, 3> indexed(AddressSum sum);
  std::array<Operand, 2> index_operands(ValueId index, bool is_scaled);
  Extend extension_of(ValueId value) const;
  /// The base and the offset for such an access.
  std::array<Operand, 2> address(ValueId value, unsigned size_log);

  void load_symbol_address(const SymbolReference& symbol);
  void load_thread_local_address(Operand result, const SymbolReference& symbol);
  void load_float_constant(ValueId constant);
  void jump_through_table(ValueId index);
  void count_ones(Operand bits);

  codegen::AddressMatcher addresses_;
  codegen::UpperHalves upper_halves_;
};

}  // namespace prism::aarch64
