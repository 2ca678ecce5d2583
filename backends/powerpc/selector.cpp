// Masks, conditions and calls, and the selection rules themselves.
#include "backends/powerpc/selector.h"

#include <algorithm>

#include "backends/powerpc/count_register.h"
#include "backends/powerpc/intrinsics.h"

namespace prism::powerpc {
namespace {

using ir::Opcode;
using ir::Predicate;

Condition condition_for(Predicate predicate) {
  switch (predicate) {
    case Predicate::Equal:
    case Predicate::FloatEqual: return Condition::Equal;
    case Predicate::Less:
    case Predicate::Below:
    case Predicate::FloatLess: return Condition::Less;
    case Predicate::Greater:
    case Predicate::Above:
    case Predicate::FloatGreater: return Condition::Greater;
    case Predicate::FloatOrdered: return Condition::Ordered;
    default: return inverse(condition_for(ir::inverse(predicate)));
  }
}

/// The bit of the condition register that tells a 32-bit variadic callee whether to save the float registers.
constexpr int floats_passed_bit = 6;

}  // namespace

Selector::Selector(MachineFunction& function, const Target& target)
    : codegen::Selector(function), powerpc_(target), matcher_(function.source) {
  // Memory from a dynamic allocation lies above the linkage area, even in a leaf.
  Frame& frame = function.frame;
  frame.outgoing_size = std::max(frame.outgoing_size, align_up(target.word.linkage_size, target.stack_alignment));
}

ValueId Selector::holder_of(ValueId value) {
  for (;; value = node(value).operands[0]) {
    const ir::Instruction& instruction = node(value);
    const bool extends = instruction.is(Opcode::SignExtend) || instruction.is(Opcode::ZeroExtend);
    if (!instruction.is(Opcode::Truncate) &&
        !(extends && is_extended(instruction.operands[0], instruction.is(Opcode::SignExtend)))) {
      return value;
    }
  }
}

Condition Selector::either(Condition one, Condition other) {
  make(Row::cror, bit_of(Condition::Equal), bit_of(one), bit_of(other));
  return Condition::Equal;
}

void Selector::condition_as_integer(Condition condition) {
  const int bit = static_cast<int>(bit_of(condition));
  if (powerpc_.is_64_bit && wants_bit_set(condition)) {
    const Operand one = make(Row::li, 1);
    make_into(destination(), Row::isel, one, make(Row::li, 0), bit);
  } else if (powerpc_.is_64_bit) {
    make_into(destination(), Row::isel_zero, make(Row::li, 1), bit);
  } else if (wants_bit_set(condition)) {
    make_into(destination(), Row::rlwinm, make(Row::mfcr), bit + 1, 31, 31);
  } else {
    make_into(destination(), Row::xori, make(Row::rlwinm, make(Row::mfcr), bit + 1, 31, 31), 1);
  }
}

void Selector::choose(Condition condition, ValueId if_true, ValueId if_false) {
  if (!wants_bit_set(condition)) std::swap(if_true, if_false);
  if (ir.as_constant(if_true) == 0) {
    make_into(destination(), Row::isel_zero, if_false, bit_of(condition));
  } else {
    make_into(destination(), Row::isel, if_true, if_false, bit_of(condition));
  }
}

/// Rotating by a byte puts two of the four in their places. The other two are inserted.
Operand Selector::swap_bytes(Operand result, Operand word) {
  const Operand rotated = make(Row::rlwinm, word, 8, 0, 31);
  return make_into(result, Row::rlwimi, make(Row::rlwimi, rotated, word, 24, 0, 7), word, 24, 16, 23);
}

/// A narrow reserving load extends with zeros, and so must what it is compared with.
Operand Selector::compared_value(ValueId value, unsigned size) {
  return size < 4 ? make(Row::rlwinm, value, 0, 32 - 8 * size, 31) : use(value);
}

void Selector::truncate_through_memory(ValueId number) {
  const ir::SlotId slot = function_.add_spill_slot(Type::F64);
  make(Row::stfd, make(Row::fctiwz, number), codegen::slot_operand(slot), 0);
  make_into(destination(), Row::lwz, codegen::slot_operand(slot, target.facts.is_big_endian() ? 4 : 0), 0);
}

void Selector::read_time(bool is_upper) {
  constexpr int time_base_register = 268;
  const bool is_classic = powerpc_.machine().has(instruction_set.row(Row::read_time_base).features);
  make_into(destination(), is_classic ? Row::read_time_base : Row::read_time, time_base_register + (is_upper ? 1 : 0));
}

void Selector::call(ValueId callee) {
  const ir::Signature& signature = signature_of(source);
  if (!powerpc_.is_64_bit && !powerpc_.settings.has_soft_float && (signature.is_variadic || !signature.has_prototype)) {
    const auto& registers = signature.parameter_registers;
    const bool passes_floats = std::any_of(registers.begin(), registers.end(), is_float_register);
    make(passes_floats ? Row::creqv : Row::crxor, floats_passed_bit, floats_passed_bit, floats_passed_bit);
  }

  const ir::Instruction& address = node(callee);
  if (address.is(Opcode::SymbolAddress) && address.has(ir::flag::Code) && address.symbol_offset() == 0) {
    const SymbolReference symbol = SymbolReference::of(address);
    const bool is_direct = powerpc_.is_64_bit ? symbol.has(ir::flag::Internal) && symbol.binds_locally()
                                              : symbol.binds_locally() || !powerpc_.is_position_independent();
    if (is_tail_call(source) || is_direct) {
      make(is_tail_call(source) ? Row::tail_call : Row::bl, symbol);
    } else {
      make(Row::call_far, symbol.operand(powerpc_.is_64_bit ? 0 : assembler::ModifierId{Modifier::plt}),
           table_pointer());
    }
  } else if (powerpc_.is_64_bit) {
    make(Row::mtctr, in(Reg::r12, callee));
    make(Row::std, reg(Reg::r2), reg(Reg::r1), toc_save_offset);
    function_.add_implicit(emit(Row::bctrl), Reg::r12, codegen::Role::Use);
  } else {
    make(Row::mtctr, callee);
    make(is_tail_call(source) ? Row::tail_call_ctr : Row::bctrl);
  }
}

#include "backends/powerpc/rules.inc"

std::unique_ptr<codegen::Selector> Target::make_selector(MachineFunction& function) const {
  if (options.optimizes_speed()) use_count_register(function.source);
  return std::make_unique<Selector>(function, *this);
}

}  // namespace prism::powerpc
