#include "backends/x86/selector.h"

#include <bit>

#include "middle/ir/vector.h"

namespace prism::x86 {
namespace {

using codegen::is_equality;
using codegen::is_one_bit;
using codegen::lowest_bit;

constexpr bool is_imm32(int64_t value) { return fits_signed(value, 32); }
constexpr Condition overflow_if(bool overflows) { return overflows ? Condition::Overflow : Condition::NoOverflow; }

/// N, where the factor is a power of two times `(1 << N) + 1`, which `lea` can multiply by; else 0.
constexpr unsigned lea_shift(int64_t factor) {
  const int64_t odd = factor > 0 ? factor >> lowest_bit(factor) : 0;
  return odd == 3 ? 1 : odd == 5 ? 2 : odd == 9 ? 3 : 0;
}

/// Whether all of the mask's bits lie in one byte, and which.
constexpr std::optional<int> only_byte(uint64_t mask) {
  const int byte = mask == 0 ? 0 : std::countr_zero(mask) / 8;
  return mask >> 8 * byte <= UINT8_MAX ? std::optional(byte) : std::nullopt;
}

}  // namespace

#include "backends/x86/rules.inc"

void Selector::select_entry() {
  if (!got_.is_none()) make_into(got_, Row::load_got);
}

void Selector::add_low_halves(Opcode opcode, ValueId left, ValueId right, ValueId carry) {
  const bool adds = opcode == Opcode::Add;
  const Operand low = claim(opcode, left, right, carry);
  const bool is_wide = type_of(left) == Type::I64;
  if (const std::optional<int64_t> constant = ir.as_constant(right); constant && is_imm32(*constant)) {
    make_into(low, is_wide ? (adds ? Row::add64_ri : Row::sub64_ri) : (adds ? Row::add32_ri : Row::sub32_ri), left,
              *constant);
  } else {
    make_into(low, is_wide ? (adds ? Row::add64_rr : Row::sub64_rr) : (adds ? Row::add32_rr : Row::sub32_rr), left,
              right);
  }
}

void Selector::add_high_halves(RowId with_register, RowId with_immediate, ValueId left, ValueId right) {
  if (const std::optional<int64_t> constant = ir.as_constant(right); constant && is_imm32(*constant)) {
    make_into(destination(), with_immediate, left, *constant);
  } else {
    make_into(destination(), with_register, left, right);
  }
}

ValueId Selector::find_twin_division(ValueId division) const {
  constexpr unsigned farthest = 16;
  ir::Instruction twin = node(division);
  switch (twin.opcode) {
    case Opcode::DivideSigned: twin.opcode = Opcode::RemainderSigned; break;
    case Opcode::DivideUnsigned: twin.opcode = Opcode::RemainderUnsigned; break;
    case Opcode::RemainderSigned: twin.opcode = Opcode::DivideSigned; break;
    default: twin.opcode = Opcode::DivideUnsigned;
  }
  ValueId earlier = shared_division_ ? ValueId() : ir.previous(division);
  for (unsigned steps = 0; earlier && steps < farthest; ++steps, earlier = ir.previous(earlier)) {
    if (node(earlier) == twin) return earlier;
  }
  return {};
}

Operand Selector::share_division(ValueId earlier) {
  use(shared_division_ = earlier);
  return twin_result_ = temporary(word());
}

void Selector::serve_twin_division(RegisterId other_result) {
  if (source != shared_division_) return;
  copy(twin_result_, Operand::reg(other_result));
  shared_division_ = {};
}

void Selector::call_symbol(const SymbolReference& callee) {
  if (!is_64_bit() && !is_static() && !callee.binds_locally()) {
    PRISM_CHECK(!is_tail_call(source));
    in(Reg::rbx, got());
    make(Row::call_plt, callee.operand(Modifier::plt));
  } else {
    // A call of a global symbol is left to the linker in any case, but a jump only if it says so.
    const bool may_be_replaced = is_tail_call(source) && is_64_bit() && !is_static() && !callee.binds_locally();
    make(is_tail_call(source) ? Row::tail_call : Row::call, callee.operand(may_be_replaced ? +Modifier::plt : 0));
  }
}

void Selector::jump_through_table(ValueId index) {
  const Operand table = temporary(word());
  load_address(table, nearby(jump_table()));
  Address entry = x86_.at(table);
  entry.index = use(index);
  entry.mode |= 2;
  const Operand distance = make(x86_.for_word(Row::mov32_rm, Row::movslq_rm), entry.group());
  make(x86_.for_word(Row::jmp32_r, Row::jmp64_r), make(x86_.for_word(Row::add32_rr, Row::add64_rr), distance, table));
}

void Selector::allocate_on_stack(ValueId size) {
  const Operand stack = Operand::reg(Reg::rsp);
  make_into(stack, x86_.for_word(Row::sub32_rr, Row::sub64_rr), stack, size);
  load_address(destination(), x86_.at(stack, static_cast<int64_t>(function().frame.outgoing_size)));
}

Operand Selector::result_in(RegisterId reg) {
  const Operand result = temporary(word());
  copy(result, Operand::reg(reg));
  return result;
}

void Selector::extend_atomic_result(Operand old_value) {
  switch (node(source).atomic_size()) {
    case 1: make_into(destination(), Row::movzbl_rr, old_value); break;
    case 2: make_into(destination(), Row::movzwl_rr, old_value); break;
    default: copy(destination(), old_value);
  }
}

// The x87 reads an aligned integer at once and exactly. Unlike cmpxchg8b, it can read memory that is not writable.
void Selector::load_pair(ValueId place) {
  if (!x86_.settings.has_x87) {
    // Where the memory holds zero, that is written again.
    for (RegisterId reg : {Reg::rax, Reg::rdx, Reg::rbx, Reg::rcx}) in(reg, make(Row::mov32_ri, 0));
    return exchange_pair(place);
  }
  make(Row::fild64, address(place));
  make(Row::fistp64, at(scratch()));
  for (ValueId result : ir.results(source)) {
    make_into(use(result), Row::mov32_rm, at(scratch(), int64_t{4} * node(result).detail));
  }
}

void Selector::compare_exchange_pair(std::span<const ValueId> operands) {
  constexpr std::array<RegisterId, 4> registers = {Reg::rax, Reg::rdx, Reg::rbx, Reg::rcx};
  for (size_t index = 0; index < registers.size(); ++index) in(registers[index], operands[index + 1]);
  exchange_pair(operands[0]);
}

void Selector::exchange_pair(ValueId place) {
  // Few registers are left, so the address gets just one.
  make(Row::lock_cmpxchg8b, at(use(place)));
  for (ValueId result : ir.results(source)) {
    copy(use(result), Operand::reg(node(result).detail == 0 ? Reg::rax : Reg::rdx));
  }
}

Selector::Group Selector::sign_mask(Type type, bool is_inverted) {
  const Uint128 sign = Uint128{1} << (ir.bits_of(type) - 1);
  return nearby(pooled(is_inverted ? sign - 1 : sign, 16)).group();
}

}  // namespace prism::x86
