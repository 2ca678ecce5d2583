// Instruction selection: turns legalized IR into machine instructions on virtual registers.
//
// Each family derives from Selector, and rulegen writes its `select_by_rule` from the rule file. The rules' guards and
// operands are C++ within that class, so all that is protected here is theirs to use.
//
// Instructions are visited last to first, and a pure one is selected only if something asked for its register. A rule
// therefore folds an operand's instruction by simply not asking: after `(add (mul x y) z) => (madd x y z)` nobody
// wants the product. A constant or an address is made where it is asked for, ahead of all that the rule emits; a later
// use in the block may share it, and one in a loop may be moved out.
//
// The selector itself deals with parameters, edges, the registers of calls and returns, and `asm`.
#pragma once

#include <array>
#include <concepts>
#include <memory>
#include <type_traits>

#include "backends/codegen/target.h"

namespace prism::codegen {

/// What the pattern `(symbol s)` binds.
struct SymbolReference {
  SymbolId symbol;
  int64_t offset = 0;
  ir::SymbolFacts facts;

  static SymbolReference of(const ir::Instruction& address) {
    return {address.symbol(), address.symbol_offset(), address.symbol_facts()};
  }
  bool has(uint8_t flag) const { return facts.flags & flag; }
  bool binds_locally() const { return has(ir::flag::BindsLocally); }
  bool is_thread_local() const { return facts.tls_model != ir::TlsModel::None; }
  Operand operand(assembler::ModifierId modifier = 0) const { return Operand::symbol(symbol, offset, modifier); }
  SymbolReference start() const { return {symbol, 0, facts}; }  ///< Without the offset.
};

/// A value as `base + offset`.
struct BaseAndOffset {
  ValueId base;
  int64_t offset = 0;
};

/// An operand list under construction. A rule's operand may be a value, a number, an Operand or an array of them.
class OperandList {
 public:
  void add(const Operand& operand) { operands_[size_++] = operand; }
  operator Operands() const { return {operands_.data(), size_}; }  // NOLINT(google-explicit-constructor)

 private:
  union {
    std::array<Operand, assembler::max_operands> operands_;  // In a union so that it is not cleared.
  };
  unsigned size_ = 0;

 public:
  OperandList() {}  // NOLINT(modernize-use-equals-default)
};

template <class T>
inline constexpr unsigned operand_width = 1;
template <size_t Count>
inline constexpr unsigned operand_width<std::array<Operand, Count>> = Count;

class Walk;

class Selector : public MachineBuilder {
 public:
  explicit Selector(MachineFunction& function);
  virtual ~Selector();

  /// Fills the machine function. Throws a CodeError for an `asm` statement that cannot be compiled.
  void run();

 protected:
  /// Emits the code for `root` and returns true, if a rule matches it.
  virtual bool select_by_rule(ValueId root) = 0;
  /// Is called last. What it emits comes first in the function, such as the base of the global offset table.
  virtual void select_entry() {}
  /// The value whose register serves for `value` too, where no instruction parts them, as for a truncation.
  virtual ValueId holder_of(ValueId value) { return value; }

  const ir::Function& ir;
  const Target& target;

  // Asking about the IR.

  const ir::Instruction& node(ValueId value) const { return ir[value]; }
  Type type_of(ValueId value) const { return ir.type_of(value); }
  /// Whether the instruction being selected may compute `value` itself and no work is done twice: it is the only user,
  /// runs no more often and, for a load, sees the same memory.
  bool can_fold(ValueId value) const;
  bool has_one_use(ValueId value) const { return use_counts_[value] == 1; }
  bool is_in_loop() const { return ir[ir.block_of(source)].loop_depth > 0; }
  /// Looks through additions of constants, as long as the sum stays within 32 bits.
  BaseAndOffset split_offset(ValueId value) const;
  const ir::Signature& signature_of(ValueId call) const { return ir.signatures[ir[call].signature()]; }
  /// Whether the call is to be a jump. Its row then has the property Return, and not Call.
  bool is_tail_call(ValueId call) const { return ir[call].has(ir::flag::Tail); }

  // Operands.

  /// The register that holds `value`, or its slot if the type has no registers.
  Operand use(ValueId value);
  /// Where the value being selected goes.
  Operand destination() const { return destination_; }
  /// Where an address goes to which `offset` is yet to be added, to give the value being selected.
  Operand place_before(int64_t offset) { return offset == 0 ? destination_ : temporary(ir.word_type()); }
  /// What an integer register held when the function was entered, such as the return address.
  Operand on_entry(RegisterId reg);
  /// For an instruction with two results, such as a long multiply or an addition in a carry chain: finds the pure
  /// operation on `left` and `right` that stands shortly before the value being selected, provided that nothing in
  /// between needs it but `folded`, and gives its register for this rule to fill. Otherwise gives a new register.
  Operand claim(ir::Opcode opcode, ValueId left, ValueId right, ValueId folded = {});
  Operand temporary(Type type);
  Operand temporary_of_class(RegisterClassId register_class);
  /// The block that edge number `index` of the terminator being selected leads to. A jump to the second edge of a
  /// branch is added after what its rule emits.
  Operand edge(unsigned index);
  /// The label of the table for the switch being selected.
  Operand jump_table();
  /// The label of read-only data that holds a Constant or a WideConstant, or `size` bytes with these bits.
  Operand pooled(ValueId constant);
  Operand pooled(Uint128 bits, unsigned size);

  // Emitting. `inputs` are the row's operands but for its defs.

  /// The first def is `result` and any others are new registers.
  Operand build_into(Operand result, RowId row, Operands inputs);
  /// All defs are new registers. Gives the first.
  Operand build(RowId row, Operands inputs) { return build_into(Operand::none(), row, inputs); }
  template <class... Inputs>
  Operand make(RowId row, const Inputs&... inputs) {
    return build(row, list(inputs...));
  }
  template <class... Inputs>
  Operand make_into(Operand result, RowId row, const Inputs&... inputs) {
    return build_into(result, row, list(inputs...));
  }
  /// Copies as much as the virtual register or the slot among the two holds.
  void copy(Operand to, Operand from);
  /// Puts a value in a physical register for the next instruction, and gives the register.
  template <class Input>
  Operand in(RegisterId reg, const Input& input) {
    copy(Operand::reg(reg), as_operand(input));
    return Operand::reg(reg);
  }

  /// Copies what `step` returns to the destination, if there are both.
  template <class Step>
  void give(Step step) {
    if constexpr (std::is_void_v<decltype(step())>) {
      step();
    } else if (const Operand result = as_operand(step());
               !destination_.is_none() && !same_place(destination_, result)) {
      copy(destination_, result);
    }
  }
  [[noreturn]] void fail_to_select(ValueId value) const;

  Operand as_operand(ValueId value) { return use(value); }
  static Operand as_operand(const Operand& operand) { return operand; }
  static Operand as_operand(const SymbolReference& reference) { return reference.operand(); }
  template <class Number>
  requires std::integral<Number> || std::is_enum_v<Number>
  static Operand as_operand(Number number) { return Operand::immediate(static_cast<int64_t>(number)); }
  template <size_t Count>
  static const std::array<Operand, Count>& as_operand(const std::array<Operand, Count>& operands) {
    return operands;
  }

  template <class... Inputs>
  OperandList list(const Inputs&... inputs) {
    OperandList operands;
    (add_to(operands, as_operand(inputs)), ...);
    return operands;
  }

 private:
  friend class Walk;
  friend class AssemblySelector;

  static void add_to(OperandList& operands, const Operand& operand) { operands.add(operand); }
  static void add_to(OperandList& operands, Operands group) {
    for (const Operand& operand : group) operands.add(operand);
  }

  std::unique_ptr<Walk> walk_;
  IdVector<ValueId, uint32_t> use_counts_;
  Operand destination_;
  SmallVector<std::pair<RegisterId, Operand>, 1> entry_values_;
};

}  // namespace prism::codegen
