#include "backends/codegen/select/address_matcher.h"

#include <utility>

namespace prism::codegen {

using ir::Opcode;
using ir::ValueId;

AddressMatcher::AddressMatcher(const ir::Function& function) : function_(function), uses_(function.value_count()) {
  uint32_t countdown = 0;
  // Backwards, so that the users of a sum are mostly seen before it.
  for (ir::BlockId block = function.last_block(); block; block = function[block].previous) {
    for (const ir::Edge& edge : function[block].edges) {
      for (ValueId argument : edge.arguments) {
        note_use(argument, false);
        uses_[argument].is_carried = true;
      }
    }
    for (ValueId value : function.reversed(block)) {
      const Opcode opcode = function[value].opcode;
      uses_[value].countdown = ++countdown;
      if (opcode == Opcode::Add && uses_[value].is_carried && function.is_constant(function[value].operands[1])) {
        uses_[function[value].operands[0]].stepped = value;
      }
      const bool is_address_sum = opcode == Opcode::Add && !uses_[value].is_needed;
      bool is_address = is_address_sum || ir::is_load(opcode) || ir::is_store(opcode);
      for (ValueId operand : function.operands(value)) {
        note_use(operand, is_address && function.block_of(operand) == block);
        is_address = is_address_sum;
      }
    }
  }
}

void AddressMatcher::note_use(ValueId value, bool is_address) {
  Uses& uses = uses_[value];
  uses.is_used_again = uses.is_used;
  uses.is_used = true;
  uses.is_needed = uses.is_needed || !is_address;
}

/// Adds one term after another to the sum, and backs out of an addition whose terms do not all fit.
struct AddressMatcher::Search {
  static constexpr unsigned max_depth = 4;

  const AddressMatcher& matcher;
  const ir::Function& function;
  ValueId user;
  unsigned shifts;
  AddressSum sum;

  bool is_near(ValueId value) const { return function.block_of(value) == function.block_of(user); }

  bool dissolves(ValueId value) const {
    const Uses uses = matcher.uses_[value];
    return value == user || (is_near(value) && !(uses.is_used_again && uses.is_needed));
  }

  /// Going back from a carried value to its predecessor would keep both alive.
  bool has_constant_term(ValueId value) const {
    const ir::Instruction& addition = function[value];
    if (!addition.is(Opcode::Add) || !function[addition.operands[1]].is(Opcode::Constant)) return false;
    return !matcher.uses_[value].is_carried || function.is_floating(addition.operands[0]);
  }

  bool add_offset(int64_t amount, unsigned shift) {
    if (!fits_signed(amount, 32) || !fits_signed(sum.offset + (amount << shift), 32)) return false;
    sum.offset += amount << shift;
    return true;
  }

  bool add_scaled(ValueId value) {
    const auto& operands = function[value].operands;
    const std::optional<int64_t> shift = function.as_constant(operands[1]);
    if (sum.index || !shift || !fits_unsigned(*shift, 3) || (shifts >> *shift & 1) == 0) return false;
    sum.index = operands[0];
    sum.shift = *shift;
    if (has_constant_term(sum.index) && dissolves(sum.index)) {
      const auto& terms = function[sum.index].operands;
      if (add_offset(function[terms[1]].constant(), sum.shift)) sum.index = terms[0];
    }
    return true;
  }

  /// Replaces the base with its stepped value, if that is computed by now.
  void follow_step() {
    const ValueId stepped = sum.base && !function.is_floating(sum.base) ? matcher.uses_[sum.base].stepped : ValueId();
    if (!stepped || !is_near(stepped) || matcher.uses_[stepped].countdown <= matcher.uses_[user].countdown) return;
    const int64_t step = function[function[stepped].operands[1]].constant();
    if (fits_signed(step, 8) && add_offset(-step, 0)) sum.base = stepped;
  }

  bool add_register(ValueId value) {
    if (!sum.base) {
      sum.base = value;
      return true;
    }
    if (sum.index || (shifts & 1) == 0) return false;
    sum.index = function.is_floating(value) ? std::exchange(sum.base, value) : value;
    return true;
  }

  bool add(ValueId value, unsigned depth) {
    const ir::Instruction& term = function[value];
    if (term.is(Opcode::Constant) && add_offset(term.constant(), 0)) return true;
    if (term.is(Opcode::ShiftLeft) && add_scaled(value)) return true;
    if (term.is(Opcode::Add) && depth < max_depth && (has_constant_term(value) || dissolves(value))) {
      const AddressSum before = sum;
      if (add(term.operands[0], depth + 1) && add(term.operands[1], depth + 1)) return true;
      sum = before;
      if (add_register(term.operands[0]) && add(term.operands[1], depth + 1)) return true;
      sum = before;
      if (add_register(term.operands[0]) && add_register(term.operands[1])) return true;
      sum = before;
    }
    return add_register(value);
  }
};

AddressSum AddressMatcher::match(ValueId address, ValueId user, unsigned shifts) const {
  Search search{*this, function_, user, shifts};
  search.add(address, 0);
  if (address != user) search.follow_step();
  return search.sum;
}

}  // namespace prism::codegen
