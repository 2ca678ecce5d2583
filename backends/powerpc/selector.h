// The helpers of PowerPC's selection rules.
#pragma once

#include "backends/codegen/select/address_matcher.h"
#include "backends/codegen/select/selector.h"
#include "backends/powerpc/target.h"

namespace prism::powerpc {

using assembler::is_short;
using assembler::is_unsigned_short;
using codegen::SymbolReference;

/// A run of ones, by its first bit and its last. Bit 0 is the most significant.
struct Mask {
  int first = 0, last = 0;
};

std::optional<Mask> doubleword_mask(uint64_t bits);
/// The run may wrap round from the last bit to the first.
std::optional<Mask> word_mask(uint64_t bits);

class Selector final : public codegen::Selector {
 public:
  Selector(MachineFunction& function, const Target& target);

 private:
  bool select_by_rule(ValueId root) override;
  Condition flags(ValueId root);
  void select_entry() override;
  ValueId holder_of(ValueId value) override;

  // bits.cpp
  /// `source`, rotated left, and masked with `bits`.
  struct Field {
    ValueId source;
    int rotation = 0;
    uint32_t bits = UINT32_MAX;
  };
  /// As far as the operation itself says.
  uint32_t possible_bits(ValueId value) const;
  std::optional<Field> field_of(ValueId value, bool is_root = false) const;
  /// The field shifted left, if none of it leaves the lower half of the register.
  std::optional<Field> scaled_field(ValueId value, int64_t shift) const;
  /// The field, if it lies apart from the bits that are `kept`.
  std::optional<Field> inserted_field(ValueId value, uint32_t kept) const;
  std::array<Operand, 4> operands_of(const Field& field);
  /// The ways in which the i32's register holds it extended to 64 bits.
  static constexpr uint8_t with_zeros = 1, with_sign = 2;
  uint8_t extensions_of(ValueId value, unsigned depth = 2) const;
  bool is_extended(ValueId value, bool is_signed) const {
    return extensions_of(value) & (is_signed ? with_sign : with_zeros);
  }

  // selector.cpp
  bool may_fuse(ValueId product) const { return node(product).has(ir::flag::Fusable) && !target.options.keeps_slots; }
  /// Makes `eq` tell whether either of two bits is set.
  Condition either(Condition one, Condition other);
  void condition_as_integer(Condition condition);
  void choose(Condition condition, ValueId if_true, ValueId if_false);
  Operand swap_bytes(Operand result, Operand word);
  Operand compared_value(ValueId value, unsigned size);
  void truncate_through_memory(ValueId number);
  void read_time(bool is_upper);
  void call(ValueId callee);

  // addresses.cpp

  /// The operands of a load or a store: a base, then an offset or an index.
  struct Address {
    Operand base, second;
    bool is_indexed = false;
  };
  /// `row` is the form with an offset.
  Address address(ValueId value, RowId row);
  Operand load_into(Operand result, RowId row, ValueId from);
  void load(RowId row, ValueId from) { load_into(destination(), row, from); }
  void store(RowId row, ValueId to, ValueId value);
  /// For the rows that have only an indexed form.
  std::array<Operand, 2> two_registers(ValueId address);

  /// The register that a label or a local symbol is reached from, if any, and the halves of its distance from there.
  std::array<Operand, 3> halves_of(Operand reference);
  /// Computes the high half, and leaves the low one as an offset.
  Address near_address(Operand reference);
  void load_pooled(RowId row, ValueId constant);
  bool is_near(const SymbolReference& symbol) const;
  void symbol_address(const SymbolReference& symbol);
  void thread_local_address(Operand result, SymbolId symbol, ir::TlsModel model);
  /// Calls __tls_get_addr with the address of a pair of `entries` in the global offset table.
  void ask_for_thread_local(Operand result, Operand entries, Operand marker);
  void add_offset(Operand from, int64_t offset);
  /// Whether the global offset table may outgrow one offset: with 32 bits, that of a shared library.
  bool has_large_table() const { return powerpc_.is_64_bit || powerpc_.relocation_model == ir::RelocationModel::Pic; }
  Operand table_pointer() const { return reg(powerpc_.word.table_pointer); }
  Operand return_address_slot();

  const Target& powerpc_;
  codegen::AddressMatcher matcher_;
  /// In 32-bit position-independent code: a place near the function's start, and the register with its address.
  LabelId anchor_label_;
  Operand anchor_;
};

/// Whether `addis` and `addi` can add it.
constexpr bool has_two_halves(int64_t value) { return fits_signed(value, 32) && is_short(adjusted_high_half(value)); }

}  // namespace prism::powerpc
