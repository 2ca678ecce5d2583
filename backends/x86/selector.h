// Instruction selection for x86: what the rules in this folder's *.rules files call.
#pragma once

#include <optional>

#include "backends/codegen/select/address_matcher.h"
#include "backends/codegen/select/patterns.h"
#include "backends/codegen/select/selector.h"
#include "backends/codegen/select/upper_halves.h"
#include "backends/x86/target.h"

namespace prism::x86 {

using codegen::AddressSum;
using codegen::SymbolReference;
using ir::MemoryOrder;
using ir::Opcode;
using ir::Predicate;

class Selector final : public codegen::Selector {
 public:
  Selector(MachineFunction& function, const Target& x86)
      : codegen::Selector(function), x86_(x86), addresses_(ir), upper_halves_(ir) {}

 private:
  using Group = Address::Group;

  struct WaitingChoice {
    ValueId select;
    Operand result;
  };

  bool select_by_rule(ValueId root) override;
  void select_entry() override;
  ValueId holder_of(ValueId value) override { return upper_halves_.holder_of(value); }

  bool is_64_bit() const { return x86_.is_64_bit(); }
  bool is_static() const { return target.relocation_model == ir::RelocationModel::Static; }
  Type word() const { return ir.word_type(); }

  // Addresses, in addresses.cpp.

  /// The operands with which an instruction reaches the memory `offset` bytes from `value`.
  Group address(ValueId value, int64_t offset = 0);
  Group at(Operand base, int64_t offset = 0) const { return x86_.at(base, offset).group(); }
  /// A label or a symbol that lies in this executable or library.
  Address nearby(Operand reference);
  /// A constant in read-only data.
  Group constant_in_memory(ValueId constant) { return nearby(pooled(constant)).group(); }
  /// The addition as a sum, if one `lea` does the work of two instructions or more.
  std::optional<AddressSum> as_lea(ValueId addition) const;
  /// For `lea`, which ignores segments.
  Group lea_operands(const AddressSum& sum) { return to_address(sum, false).group(); }
  /// `(value << shift) + value`
  Group times(ValueId value, unsigned shift);
  void load_address(Operand result, const Address& address);
  void load_symbol_address(const SymbolReference& symbol);
  /// The address of the global offset table on i686.
  Operand got();

  Address to_address(const AddressSum& sum, bool allows_segment);
  bool add_symbol(Address& address, SymbolReference symbol, bool allows_segment);
  Address got_entry(SymbolId symbol, assembler::ModifierId modifier);
  Address thread_address(Operand displacement) const;
  Operand thread_pointer();
  Operand thread_local_base(const SymbolReference& symbol);
  Operand call_tls_get_address(Operand argument);

  // Conditions, in conditions.cpp.

  /// The rule set that emits a comparison.
  Condition flags(ValueId root);
  static Condition condition_for(Predicate predicate);
  /// For operands that are known not to be negative, and are compared in fewer bits.
  static Condition unsigned_condition_for(Predicate predicate);
  /// After a test of a value against itself. The sign flag is preferred, since arithmetic sets it too.
  static Condition condition_against_zero(Predicate predicate);
  /// After `bt`, for a comparison of the bit with zero.
  static Condition bit_condition(Predicate predicate) {
    return predicate == Predicate::Equal ? Condition::AboveEqual : Condition::Below;
  }
  Condition compare_floats(Predicate predicate, ValueId left, ValueId right);
  void branch_if(Condition condition);
  void set_if(ValueId comparison);
  void choose(ValueId comparison);
  bool can_share_flags(ValueId earlier) const;
  void move_if(Condition condition, ValueId select, Operand result);
  /// By a comparison of floats of the same type, without the flags.
  void choose_float(ValueId comparison, ValueId if_true, ValueId if_false);

  // The x87, in x87.cpp.

  bool is_on_x87(Type type) const {
    return target.registers.class_for(type) == assembler::no_class && ir::is_float(type);
  }
  bool is_on_x87(ValueId value) const { return is_on_x87(type_of(value)); }
  /// Leaves a value of any float type on top of the stack, using at most `room` of its registers.
  void push(ValueId value, unsigned room = 8);
  /// Likewise, but it computes the value whether or not anything else does.
  void compute_on_x87(ValueId value, unsigned room = 8);
  void pop_to(const Group& memory, Type type);
  void pop_result(Type type);
  void pop_truncated_result(Type type);
  void push_constant(ValueId constant);
  /// Sixteen bytes of the frame, for one rule at a time.
  Operand scratch();

  // Vectors, in select_vectors.cpp.

  void select_intrinsic();
  bool is_aligned_load(ValueId value) const;
  /// A register whose lowest lane is the one that is being extracted.
  Operand lowered_lane(ValueId vector);
  /// The other lanes are zero, unless the scalar is a float that is in a register already.
  Operand in_lowest_lane(ValueId scalar);
  Operand replace_lane(Operand vector, unsigned size, unsigned index, Operand scalar);
  /// For an insertion of 32 or 64 bits, and those before it.
  Operand insert_lanes();

  // The rest, in selector.cpp.

  bool is_adjacent(ValueId value) const { return has_one_use(value) && ir.block_of(value) == ir.block_of(source); }
  /// The two steps of a wide sum or difference. The first leaves `carry` in the flags.
  void add_low_halves(Opcode opcode, ValueId left, ValueId right, ValueId carry);
  void add_high_halves(RowId with_register, RowId with_immediate, ValueId left, ValueId right);
  /// After a wide multiplication, spares the one that computes its low half.
  void keep_low_product(ValueId left, ValueId right) {
    copy(claim(Opcode::Multiply, left, right), Operand::reg(Reg::rax));
  }
  /// One instruction gives a quotient and its remainder. The later of the two is selected first: it finds its twin
  /// shortly before, and leaves a register for that one's rule to fill.
  ValueId find_twin_division(ValueId division) const;
  Operand share_division(ValueId earlier);
  void serve_twin_division(RegisterId other_result);
  /// Puts the count of a shift of `width` bits in %cl.
  void count_in_cl(ValueId count, int64_t width) { in(Reg::rcx, codegen::unmasked_amount(ir, count, width)); }
  void call_symbol(const SymbolReference& callee);
  void jump_through_table(ValueId index);
  void allocate_on_stack(ValueId size);
  Operand negated(ValueId value) { return make(type_of(value) == Type::I64 ? Row::neg64_r : Row::neg32_r, value); }
  /// A new register with what an instruction has left in a physical one.
  Operand result_in(RegisterId reg);
  void extend_atomic_result(Operand old_value);
  void load_pair(ValueId place);
  void compare_exchange_pair(std::span<const ValueId> operands);
  /// Once the four registers of `cmpxchg8b` are filled.
  void exchange_pair(ValueId place);
  /// Sixteen aligned bytes whose first float has only its sign bit set, or all but that.
  Group sign_mask(Type type, bool is_inverted);

  const Target& x86_;
  codegen::AddressMatcher addresses_;
  codegen::UpperHalves upper_halves_;
  Operand got_;
  Operand scratch_;
  ValueId shared_division_;  ///< None once it is selected.
  Operand twin_result_;
  SmallVector<WaitingChoice, 4> waiting_choices_;
};

}  // namespace prism::x86
