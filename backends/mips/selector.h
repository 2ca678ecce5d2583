// Instruction selection for MIPS: what the rules in this folder's *.rules files call.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>

#include "backends/codegen/select/address_matcher.h"
#include "backends/codegen/select/patterns.h"
#include "backends/mips/target.h"

namespace prism::mips {

using assembler::is_short;
using assembler::is_unsigned_short;
using codegen::SymbolReference;
using ir::Opcode;
using ir::Predicate;

using Address = std::array<Operand, 2>;

/// A condition that holds when a register is not zero or, if `is_inverted`, when it is.
struct Test {
  Operand value;
  bool is_inverted = false;
};

/// Each value of `is_inverted` has its own instruction.
constexpr RowId pick(bool is_inverted, RowId plain, RowId inverted) { return is_inverted ? inverted : plain; }

class Selector final : public codegen::Selector {
 public:
  Selector(MachineFunction& function, const Target& target);

 private:
  bool select_by_rule(ValueId root) override;
  Test test(ValueId root);
  /// Sets the FPU's condition bit. Returns whether the comparison holds when the bit is clear.
  bool float_test(ValueId root);

  ValueId holder_of(ValueId value) override;
  /// Like `use`, but zero needs no register of its own.
  Operand or_zero(ValueId value) { return ir.as_constant(value) == 0 ? reg(Reg::zero) : use(value); }

  bool is_misaligned(ValueId access) const { return node(access).alignment() < ir.access_size(access); }

  // addresses.cpp

  /// The linker gives a local symbol no entry of its own in the global offset table.
  bool has_got_entry(const SymbolReference& symbol) const;
  bool is_small(const SymbolReference& symbol) const;
  bool is_within_jump(const SymbolReference& callee) const;
  bool is_called_by_got(const SymbolReference& callee) const;
  /// Accesses to a symbol that has such an entry share a register: that of the nearest anchor, which is the symbol plus
  /// a multiple of 64 KiB. Anchors are values of the IR, so they must be made before selection begins.
  void make_anchors(ir::Function& function);
  /// A base and an offset, which stays a number and leaves room for `span` bytes.
  Address plain_address(ValueId value, int span = 0);
  /// Part of a symbol's address can be the offset. In a loop it is better to have the whole address moved out.
  Address address(ValueId value);
  /// Entries of the global offset table hold the symbol itself, so an offset is added afterwards.
  void symbol_address(const SymbolReference& symbol);
  /// Older processors trap on rdhwr, and the kernel is quick to emulate it only for v1.
  Operand thread_pointer();
  /// Calls __tls_get_addr with the address of a pair of entries in the global offset table.
  void ask_for_thread_local(Operand result, Operand entries);
  void thread_local_address(Operand result, const SymbolReference& symbol);
  /// Puts a function's address in t9. An entry made by %call16 leads to the dynamic linker at first, which needs the
  /// caller's `gp`; a tail call in n64 has given that up.
  Operand callee(const SymbolReference& symbol, bool is_tail);

  // selector.cpp

  void trap_if_zero(ValueId divisor);
  /// A multiplication or a division fills both hi and lo. If `opcode` was applied to the same operands shortly
  /// before, its result is fetched here with `move`, and needs no instruction of its own.
  void take_other_half(Opcode opcode, ValueId x, ValueId y, RowId move);
  /// `x < y`, for the signedness of the predicate.
  Operand less(Predicate predicate, Operand x, Operand y);
  void branch_on(const Test& test);
  void branch_on_flag(bool is_inverted) { make(pick(is_inverted, Row::bc1t, Row::bc1f), edge(0)); }

  /// Starts from 1, and clears it where the comparison fails.
  void flag_as_integer(bool is_inverted);
  /// `when_set` overwrites its destination if the condition is not inverted and holds; `when_clear` is its opposite.
  /// Zero is better moved in than overwritten.
  template <class... Condition>
  void choose(ValueId if_true, ValueId if_false, bool is_inverted, RowId when_set, RowId when_clear,
              const Condition&... condition) {
    const bool is_integer = ir::is_integer(type_of(if_true));
    if (is_integer && ir.as_constant(if_false) == 0) {
      std::swap(if_true, if_false);
      is_inverted = !is_inverted;
    }
    make_into(destination(), pick(is_inverted, when_set, when_clear), if_false,
              is_integer ? or_zero(if_true) : use(if_true), condition...);
  }

  const Target& mips_;
  const Settings& settings_;
  const WordForms& word_;
  const codegen::AddressMatcher matcher_;
  boost::unordered_flat_map<std::pair<uint32_t, int64_t>, ValueId> anchors_;  ///< By symbol and multiple.
};

}  // namespace prism::mips
