// Comparisons, and the three things that are done with their flags: branch, set and choose.
#include <algorithm>
#include <utility>

#include "assembler/x86/form.h"
#include "backends/x86/selector.h"

namespace prism::x86 {
namespace {

Relation relation_for(Predicate predicate) {
  switch (predicate) {
    case Predicate::FloatEqual: return Relation::Equal;
    case Predicate::FloatLess: return Relation::Less;
    case Predicate::FloatLessEqual: return Relation::LessEqual;
    case Predicate::FloatOrdered: return Relation::Ordered;
    default: PRISM_UNREACHABLE();
  }
}

}  // namespace

Condition Selector::condition_for(Predicate predicate) {
  switch (predicate) {
    case Predicate::Less: return Condition::Less;
    case Predicate::GreaterEqual: return Condition::GreaterEqual;
    case Predicate::Greater: return Condition::Greater;
    case Predicate::LessEqual: return Condition::LessEqual;
    default: return unsigned_condition_for(predicate);
  }
}

Condition Selector::condition_against_zero(Predicate predicate) {
  if (predicate == Predicate::Less) return Condition::Sign;
  return predicate == Predicate::GreaterEqual ? Condition::NoSign : condition_for(predicate);
}

// A comparison of floats sets the flags as one of unsigned integers does. A NaN sets zero, carry and parity.
Condition Selector::unsigned_condition_for(Predicate predicate) {
  switch (predicate) {
    case Predicate::Equal:
    case Predicate::FloatNotLessGreater: return Condition::Equal;
    case Predicate::NotEqual:
    case Predicate::FloatLessGreater: return Condition::NotEqual;
    case Predicate::Less:
    case Predicate::Below:
    case Predicate::FloatNotGreaterEqual: return Condition::Below;
    case Predicate::GreaterEqual:
    case Predicate::AboveEqual:
    case Predicate::FloatGreaterEqual: return Condition::AboveEqual;
    case Predicate::Greater:
    case Predicate::Above:
    case Predicate::FloatGreater: return Condition::Above;
    case Predicate::LessEqual:
    case Predicate::BelowEqual:
    case Predicate::FloatNotGreater: return Condition::BelowEqual;
    case Predicate::FloatEqual: return Condition::FloatEqual;
    case Predicate::FloatNotEqual: return Condition::FloatNotEqual;
    case Predicate::FloatOrdered: return Condition::NoParity;
    case Predicate::FloatNotOrdered: return Condition::Parity;
    default: PRISM_UNREACHABLE();
  }
}

/// It raises no exception for a quiet NaN, since `isless` and `isfinite` come here too.
Condition Selector::compare_floats(Predicate predicate, ValueId left, ValueId right) {
  // "Below" would also hold for a NaN.
  if (predicate >= Predicate::FloatLess && predicate <= Predicate::FloatNotLessEqual) {
    std::swap(left, right);
    predicate = ir::swapped(predicate);
  }

  if (is_on_x87(left)) {
    push(right);
    push(left, 7);
    make(Row::fucomip);
    make(Row::fpop);
    return condition_for(predicate);
  }

  const RowId row = type_of(left) == Type::F32 ? Row::ucomiss_rr : Row::ucomisd_rr;
  const RowId from_memory = form_of(row).in_memory[0];
  if (ir.as_constant(right).value_or(0) != 0) {
    make(from_memory, left, constant_in_memory(right));
  } else if (node(right).is(Opcode::Load) && can_fold(right)) {
    make(from_memory, left, address(node(right).operands[0]));
  } else {
    make(row, left, right);
  }
  return condition_for(predicate);
}

void Selector::branch_if(Condition condition) {
  make(condition >= Condition::FloatEqual ? Row::jcc_float : Row::jcc, condition, edge(0));
}

void Selector::set_if(ValueId comparison) {
  // A register that is cleared ahead of the comparison needs no extension, and waits for no earlier value.
  const Operand zero = make(Row::mov32_ri, 0);
  const Condition condition = flags(comparison);
  if (condition < Condition::FloatEqual) {
    make_into(destination(), Row::set_r, zero, condition);
    return;
  }
  const bool is_equal = condition == Condition::FloatEqual;
  const Operand ordered = make(Row::set_r, zero, is_equal ? Condition::Equal : Condition::NotEqual);
  make_into(destination(), Row::cmov32_rr, ordered, make(Row::mov32_ri, is_equal ? 0 : 1), Condition::Parity);
}

bool Selector::can_share_flags(ValueId earlier) const {
  constexpr size_t longest_run = 8;
  if (waiting_choices_.size() == longest_run) return false;
  if (!earlier || !node(earlier).is(Opcode::Select) || !ir::is_integer(type_of(earlier))) return false;
  // The result of `earlier` may not be in its register until its own place in the code.
  const auto is_independent = [&](ValueId later) { return std::ranges::count(ir.operands(later), earlier) == 0; };
  return node(earlier).operands[0] == node(source).operands[0] && is_independent(source) &&
         std::ranges::all_of(waiting_choices_, is_independent, &WaitingChoice::select);
}

// Of a run of selects on one condition, the last is seen first. Each waits for the one before it, and the first emits
// the comparison and all the moves.
void Selector::choose(ValueId comparison) {
  if (const ValueId earlier = ir.previous(source); can_share_flags(earlier)) {
    use(earlier);
    copy(destination(), waiting_choices_.emplace_back(WaitingChoice{source, temporary(word())}).result);
    return;
  }
  const Condition condition = flags(comparison);
  move_if(condition, source, destination());
  for (; !waiting_choices_.empty(); waiting_choices_.pop_back()) {
    move_if(condition, waiting_choices_.back().select, waiting_choices_.back().result);
  }
}

void Selector::move_if(Condition condition, ValueId select, Operand result) {
  auto [_, if_true, if_false] = node(select).operands;
  const RowId row = type_of(select) == Type::I64 ? Row::cmov64_rr : Row::cmov32_rr;
  // The operand that is overwritten had better not be needed afterwards.
  const bool spares_false = !ir.is_floating(if_false) && !has_one_use(if_false) && has_one_use(if_true);
  if (condition == Condition::FloatEqual || (condition != Condition::FloatNotEqual && spares_false)) {
    std::swap(if_true, if_false);
    condition = inverse(condition);
  }
  if (condition == Condition::FloatNotEqual) {
    make_into(result, row, make(row, if_false, if_true, Condition::NotEqual), if_true, Condition::Parity);
  } else {
    make_into(result, row, if_false, if_true, condition);
  }
}

void Selector::choose_float(ValueId comparison, ValueId if_true, ValueId if_false) {
  auto [left, right, _] = node(comparison).operands;
  Predicate predicate = node(comparison).predicate();
  const bool is_negated = static_cast<unsigned>(predicate) % 2 != 0;
  if (is_negated) {
    std::swap(if_true, if_false);
    predicate = ir::inverse(predicate);
  }
  if (predicate == Predicate::FloatGreater || predicate == Predicate::FloatGreaterEqual) {
    std::swap(left, right);
    predicate = ir::swapped(predicate);
  }

  // minsd is exactly `a < b ? a : b`, also for zeros and NaNs, and maxsd is `a > b ? a : b`.
  const bool is_single = type_of(left) == Type::F32;
  if (predicate == Predicate::FloatLess && left == if_true && right == if_false) {
    make_into(destination(), is_single ? Row::minss_rr : Row::minsd_rr, if_true, if_false);
  } else if (predicate == Predicate::FloatLess && left == if_false && right == if_true) {
    make_into(destination(), is_single ? Row::maxss_rr : Row::maxsd_rr, if_true, if_false);
  } else {
    const Operand mask = make(is_single ? Row::cmpss : Row::cmpsd, left, right, relation_for(predicate));
    const Operand chosen = make(Row::andps_rr, if_true, mask);
    make_into(destination(), Row::orps_rr, make(Row::andnps_rr, mask, if_false), chosen);
  }
}

}  // namespace prism::x86
