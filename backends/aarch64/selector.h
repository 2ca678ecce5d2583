// Instruction selection for AArch64: what the rules in this folder's *.rules files call.
#pragma once

#include <array>
#include <optional>
#include <utility>

#include "backends/aarch64/target.h"
#include "backends/codegen/select/address_matcher.h"
#include "backends/codegen/select/patterns.h"
#include "backends/codegen/select/selector.h"
#include "backends/codegen/select/upper_halves.h"
#include "middle/ir/vector.h"

namespace prism::aarch64 {

using codegen::AddressSum;
using codegen::SymbolReference;
using ir::Lane;
using ir::MemoryOrder;
using ir::Opcode;
using ir::Predicate;

class Selector final : public codegen::Selector {
 public:
  explicit Selector(MachineFunction& function) : codegen::Selector(function), addresses_(ir), upper_halves_(ir) {}

 private:
  bool select_by_rule(ValueId root) override;
  ValueId holder_of(ValueId value) override { return upper_halves_.holder_of(value); }
  /// The rule set that emits a comparison.
  Condition flags(ValueId root);
  /// Whether `and` and `or` join comparisons here, in a row that conditional comparisons can follow.
  bool is_chain(ValueId value, unsigned depth = 0) const;
  /// Of the two operands of such an operation, the one that is compared last, and the other.
  std::pair<ValueId, ValueId> last_link(ValueId chain) const;
  Condition compare_in_chain(ValueId chain);
  bool is_fusable(ValueId product) const { return node(product).has(ir::flag::Fusable); }

  /// For a field in which number 31 is zero.
  Operand or_zero(ValueId value) { return ir.as_constant(value) == 0 ? zero_register : use(value); }
  Operand shift_amount(ValueId amount, int64_t width) { return use(codegen::unmasked_amount(ir, amount, width)); }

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

  // Vectors, mostly in select_vectors.cpp.
  bool has_lane(ValueId value, Lane lane) const { return ir::lane_of(node(value)) == lane; }
  unsigned lane_index(ValueId value) const { return ir::lane_index_of(node(value)); }
  bool is_all_ones(ValueId constant) const { return ir.constant_bits(constant) == ~Uint128{0}; }
  Operand vector_constant(Uint128 bits, Operand result = Operand::none());
  void shuffle(ValueId left, ValueId right, Uint128 mask);
  /// Does nothing and returns false, unless one instruction will do.
  bool shuffle_at_once(ValueId left, ValueId right, Uint128 mask);

  codegen::AddressMatcher addresses_;
  codegen::UpperHalves upper_halves_;
};

}  // namespace prism::aarch64
