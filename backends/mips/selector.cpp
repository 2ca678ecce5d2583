// The helpers of the selection rules: addresses, calls, thread-local variables and conditions.
#include "backends/codegen/select/selector.h"

#include <algorithm>
#include <bit>

#include "backends/codegen/select/address_matcher.h"
#include "backends/mips/target.h"
#include "middle/ir/small_data.h"

namespace prism::mips {
namespace {

using codegen::SymbolReference;
using ir::Opcode;
using ir::Predicate;
using ir::ValueId;

using Address = std::array<Operand, 2>;

/// A condition that holds when a register is not zero or, if `is_inverted`, when it is.
struct Test {
  Operand value;
  bool is_inverted = false;
};

/// The low bits of `value`, moved to the bits from `first` to `last`.
struct Field {
  ValueId value;
  int first, last;
};

/// Each value of `is_inverted` has its own instruction.
constexpr RowId pick(bool is_inverted, RowId plain, RowId inverted) { return is_inverted ? inverted : plain; }

constexpr bool is_short(int64_t value) { return fits_signed(value, 16); }
constexpr bool is_unsigned_short(int64_t value) { return fits_unsigned(value, 16); }
constexpr bool is_equality(Predicate predicate) {
  return predicate == Predicate::Equal || predicate == Predicate::NotEqual;
}
constexpr bool is_less(Predicate predicate) { return predicate == Predicate::Less || predicate == Predicate::Below; }
/// Whether the predicate is `<` or its inverse, rather than `>` or its inverse.
constexpr bool asks_if_less(Predicate predicate) { return is_less(predicate) || is_less(ir::inverse(predicate)); }

/// The number of ones in a constant of the form 0...01...1, or 0 for any other.
constexpr int mask_size(int64_t value) {
  return value > 0 && (value & (static_cast<uint64_t>(value) + 1)) == 0 ? std::popcount(static_cast<uint64_t>(value))
                                                                        : 0;
}

/// The only one of the FPU's condition bits that is used.
constexpr Operand first_condition = immediate(0);
/// The code of the trap that the kernel reports as a division by zero.
constexpr int division_by_zero = 7;

class Selector final : public codegen::Selector {
 public:
  Selector(MachineFunction& function, const Target& target)
      : codegen::Selector(function),
        mips_(target),
        settings_(target.settings),
        word_(target.word),
        matcher_(function.source) {
    // Asking for a thread-local address may add a call, so dynamic allocations leave room for one in any case.
    codegen::Frame& frame = function.frame;
    if (frame.has_dynamic_allocation)
      frame.outgoing_size = std::max<uint64_t>(frame.outgoing_size, target.home_area_size());
  }

 private:
  bool select_by_rule(ValueId root) override;
  Test test(ValueId root);
  /// Sets the FPU's condition bit. Returns whether the comparison holds when the bit is clear.
  bool float_test(ValueId root);

  void select_entry() override {
    if (!return_address_.is_none()) copy(return_address_, reg(Reg::ra));
  }

  ValueId holder_of(ValueId value) override {
    return node(value).is(Opcode::SignExtend) ? node(value).operands[0] : value;
  }

  Operand return_address() {
    if (return_address_.is_none()) return_address_ = temporary(ir.word_type());
    return return_address_;
  }

  /// Like `use`, but zero needs no register of its own.
  Operand input(ValueId value) { return ir.as_constant(value) == 0 ? reg(Reg::zero) : use(value); }

  bool is_in_loop() const { return ir[ir.block_of(source)].loop_depth > 0; }
  bool is_misaligned(ValueId access) const { return node(access).alignment() < ir.access_size(access); }
  /// The linker gives a local symbol no entry of its own in the global offset table.
  bool has_got_entry(const SymbolReference& symbol) const {
    return settings_.is_position_independent() && !symbol.has(ir::flag::Internal);
  }
  bool is_small(const SymbolReference& symbol) const {
    return symbol.has(ir::flag::SmallData) && settings_.addresses_small_data && symbol.offset >= 0 &&
           symbol.offset < int64_t{settings_.small_data_limit};
  }
  bool is_within_jump(const SymbolReference& callee) const {
    const bool is_long =
        callee.has(ir::flag::LongCall) || (settings_.has_long_calls && !callee.has(ir::flag::ShortCall));
    return !settings_.is_position_independent() && !is_long && callee.offset == 0 && !callee.is_thread_local();
  }
  bool is_called_by_got(const SymbolReference& callee) const {
    return settings_.is_position_independent() && callee.offset == 0 && !callee.is_thread_local();
  }

  /// A base and an offset, which stays a number and leaves room for `span` bytes.
  Address plain_address(ValueId value, int span = 0) {
    const auto [base, offset] = matcher_.split(value, source);
    if (node(base).is(Opcode::SlotAddress)) return {codegen::slot_operand(node(base).slot(), offset), immediate(0)};
    if (is_short(offset) && is_short(offset + span)) return {use(base), immediate(offset)};
    return {use(value), immediate(0)};
  }

  /// Part of a symbol's address can be the offset. In a loop it is better to have the whole address moved out.
  Address address(ValueId value) {
    const auto [base, offset] = matcher_.split(value, source);
    if (!node(base).is(Opcode::SymbolAddress)) return plain_address(value);
    SymbolReference symbol = SymbolReference::of(node(base));
    if (symbol.is_thread_local() || (has_got_entry(symbol) && symbol.offset == 0)) return plain_address(value);
    symbol.offset += offset;
    if (is_small(symbol)) return {reg(Reg::gp), symbol.operand(Modifier::gp_rel)};
    if (is_in_loop()) return plain_address(value);
    if (!settings_.is_position_independent()) {
      if (!settings_.has_short_symbols) return plain_address(value);
      return {make(Row::lui, symbol.operand(Modifier::hi)), symbol.operand(Modifier::lo)};
    }
    if (!has_got_entry(symbol))
      return {make(word_.load_got, symbol.operand(word_.got_page)), symbol.operand(word_.page_offset)};
    if (!is_short(symbol.offset)) return plain_address(value);
    return {make(word_.load_got, Operand::symbol(symbol.symbol, 0, word_.got_entry)), immediate(symbol.offset)};
  }

  /// Entries of the global offset table hold the symbol itself, so an offset is added afterwards.
  void symbol_address(const SymbolReference& symbol) {
    const Operand start = symbol.offset == 0 ? destination() : temporary(ir.word_type());
    if (symbol.is_thread_local()) {
      thread_local_address(start, symbol);
    } else {
      make_into(start, word_.load_got, Operand::symbol(symbol.symbol, 0, word_.got_entry));
    }
    if (!is_short(symbol.offset)) {
      make_into(destination(), word_.add, start, make(Row::li, symbol.offset));
    } else if (symbol.offset != 0) {
      make_into(destination(), word_.add_immediate, start, symbol.offset);
    }
  }

  /// Older processors trap on rdhwr, and the kernel is quick to emulate it only for v1.
  Operand thread_pointer() {
    const Operand pointer = temporary(ir.word_type());
    make_into(reg(Reg::v1), Row::read_thread_pointer);
    copy(pointer, reg(Reg::v1));
    return pointer;
  }

  /// Calls __tls_get_addr with the address of a pair of entries in the global offset table.
  void ask_for_thread_local(Operand result, Operand entries) {
    make_into(reg(Reg::t9), word_.load_got, Operand::symbol(mips_.tls_get_address, 0, Modifier::call16));
    make_into(reg(Reg::a0), word_.add_immediate, reg(Reg::gp), entries);
    make(Row::call_tls, reg(Reg::t9), Operand::symbol(mips_.tls_get_address));
    copy(result, reg(Reg::v0));
  }

  void thread_local_address(Operand result, const SymbolReference& symbol) {
    const auto named = [&](assembler::ModifierId modifier) { return Operand::symbol(symbol.symbol, 0, modifier); };
    const auto add_offset = [&](Operand block, assembler::ModifierId high, assembler::ModifierId low) {
      make_into(result, word_.add_immediate, make(word_.add, make(Row::lui, named(high)), block), named(low));
    };
    const ir::TlsModel model = symbol.facts.tls_model;
    const bool has_gp = settings_.is_position_independent();
    if (model == ir::TlsModel::LocalExec || (mips_.facts.is_bare_metal && !has_gp)) {
      add_offset(thread_pointer(), Modifier::tprel_hi, Modifier::tprel_lo);
    } else if (!has_gp) {
      const Operand pointer = thread_pointer();
      const Operand table = make(Row::la, Operand::symbol(mips_.fixed_gp));
      make_into(result, word_.add, make(word_.load, table, named(Modifier::gottprel)), pointer);
    } else if (model == ir::TlsModel::InitialExec) {
      const Operand pointer = thread_pointer();
      make_into(result, word_.add, make(word_.load_got, named(Modifier::gottprel)), pointer);
    } else if (model == ir::TlsModel::LocalDynamic) {
      const Operand block = temporary(ir.word_type());
      ask_for_thread_local(block, named(Modifier::tlsldm));
      add_offset(block, Modifier::dtprel_hi, Modifier::dtprel_lo);
    } else {
      ask_for_thread_local(result, named(Modifier::tlsgd));
    }
  }

  /// Puts a function's address in t9. An entry made by %call16 leads to the dynamic linker at first, which needs the
  /// caller's `gp`; a tail call in n64 has given that up.
  Operand callee(const SymbolReference& symbol, bool is_tail) {
    if (!has_got_entry(symbol)) return make_into(reg(Reg::t9), Row::la, symbol);
    const bool is_lazy = !(is_tail && mips_.is_n64);
    return make_into(reg(Reg::t9), word_.load_got,
                     symbol.operand(is_lazy ? assembler::ModifierId{Modifier::call16} : word_.got_entry));
  }

  void trap_if_zero(ValueId divisor) {
    if (settings_.checks_division && ir.as_constant(divisor).value_or(0) == 0)
      make(Row::teq, divisor, reg(Reg::zero), division_by_zero);
  }

  /// A multiplication or a division fills both hi and lo. If `opcode` was applied to the same operands shortly
  /// before, its result is fetched here with `move`, and needs no instruction of its own.
  void take_other_half(Opcode opcode, ValueId x, ValueId y, RowId move) {
    constexpr unsigned farthest = 4;
    ValueId earlier = ir.previous(source);
    for (unsigned steps = 0; earlier && steps < farthest; ++steps, earlier = ir.previous(earlier)) {
      if (!node(earlier).is(opcode) || node(earlier).operands[0] != x || node(earlier).operands[1] != y) continue;
      make_into(claim(opcode, x, y), move);
      return;
    }
  }

  /// Looks through `value & constant` or `value << constant`, and gives the constant.
  std::optional<int64_t> peel(ValueId& value, Opcode opcode) const {
    if (!node(value).is(opcode)) return std::nullopt;
    const std::optional<int64_t> constant = ir.as_constant(node(value).operands[1]);
    if (constant) value = node(value).operands[0];
    return constant;
  }

  /// Recognizes a value that is shifted and masked, in either order, so that it just fills the gap in `kept`.
  std::optional<Field> inserted_field(int64_t kept, ValueId value) const {
    const auto gap = static_cast<uint32_t>(~kept);
    const int first = std::countr_zero(gap);
    if (!settings_.has_release2() || gap == 0 || mask_size(gap >> first) == 0) return std::nullopt;
    uint64_t filled = peel(value, Opcode::And).value_or(-1);
    if (first != 0) {
      if (peel(value, Opcode::ShiftLeft) != first) return std::nullopt;
      filled &= static_cast<uint64_t>(peel(value, Opcode::And).value_or(-1)) << first;
    }
    if (static_cast<uint32_t>(filled) != gap) return std::nullopt;
    return Field{value, first, first + mask_size(gap >> first) - 1};
  }

  /// `x < y`, for the signedness of the predicate.
  Operand less(Predicate predicate, Operand x, Operand y) {
    const bool is_signed = ir::is_signed(predicate);
    if (y.is_immediate()) return make(is_signed ? Row::slti : Row::sltiu, x, y);
    return make(is_signed ? Row::slt : Row::sltu, x, y);
  }

  void branch_on(const Test& test) {
    make(pick(test.is_inverted, Row::bne, Row::beq), test.value, reg(Reg::zero), edge(0));
  }
  void branch_on_flag(bool is_inverted) { make(pick(is_inverted, Row::bc1t, Row::bc1f), edge(0)); }

  /// Starts from 1, and clears it where the comparison fails.
  void flag_as_integer(bool is_inverted) {
    make_into(destination(), pick(is_inverted, Row::movf, Row::movt), make(Row::li, 1), reg(Reg::zero),
              first_condition);
  }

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
              is_integer ? input(if_true) : use(if_true), condition...);
  }

  const Target& mips_;
  const Settings& settings_;
  const WordForms& word_;
  const codegen::AddressMatcher matcher_;
  Operand return_address_;
};

#include "backends/mips/rules.inc"

}  // namespace

std::unique_ptr<codegen::Selector> Target::make_selector(MachineFunction& function) const {
  return std::make_unique<Selector>(function, *this);
}

}  // namespace prism::mips
