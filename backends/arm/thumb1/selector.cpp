#include "backends/arm/thumb1/selector.h"

#include <cstdlib>

#include "backends/arm/patterns.h"

namespace prism::arm {
namespace {

using ir::Opcode;
using ir::Predicate;

bool is_byte(int64_t value) { return value >= 0 && value <= UINT8_MAX; }
bool is_step(int64_t value) { return is_byte(std::abs(value)); }

/// Whether it holds of `x` and `c` just where the other sort holds of `x` and `c - 1`.
bool excludes_bound(Predicate predicate) {
  return predicate == Predicate::Less || predicate == Predicate::GreaterEqual || predicate == Predicate::Below ||
         predicate == Predicate::AboveEqual;
}

/// Turns < into <=, and >= into >.
Predicate including_bound(Predicate predicate) { return inverse(swapped(predicate)); }

class CompleteSelector final : public Thumb1Selector {
 public:
  using Thumb1Selector::Thumb1Selector;

 private:
  bool select_by_rule(ValueId root) override {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): each of the two has its own rules.
    return Thumb1Selector::select_by_rule(root) || arm::Selector::select_by_rule(root);
  }
};

}  // namespace

#include "backends/arm/thumb1_rules.inc"

Operand Thumb1Selector::add_byte(Operand result, Operand value, int64_t amount) {
  const bool is_tied = std::abs(amount) > 7;
  const RowId row = amount < 0 ? (is_tied ? Row::subs_imm_narrow : Row::subs_imm3_narrow)
                               : (is_tied ? Row::adds_imm_narrow : Row::adds_imm3_narrow);
  return make_into(result, row, value, std::abs(amount));
}

Operand Thumb1Selector::difference(ValueId left, ValueId right) {
  const std::optional<int64_t> number = ir.as_constant(right);
  if (number == 0) return use(left);
  return number && is_step(*number) ? add_byte(use(left), -*number) : make(Row::subs_narrow, left, right);
}

void Thumb1Selector::chain_carry(Opcode opcode, Halves left, Halves right, ValueId carry) {
  const bool adds = opcode == Opcode::Add;
  const Operand low = claim(opcode, left.low, right.low, carry);
  const Operand high = right.high ? use(right.high) : make(Row::load_constant, 0);
  // Adding a constant other than 0 leaves the carry that subtracting its negative does.
  if (const std::optional<int64_t> number = ir.as_constant(right.low); number && *number != 0 && is_step(*number)) {
    add_byte(low, use(left.low), adds ? *number : -*number);
  } else {
    make_into(low, adds ? Row::adds_narrow : Row::subs_narrow, left.low, right.low);
  }
  make_into(destination(), adds ? Row::adcs_narrow : Row::sbcs_narrow, left.high, high);
}

// A wide subtraction leaves N, C and V right, but Z tells only of the high word.
Condition Thumb1Selector::subtract_wide(WideComparison comparison) {
  auto& [predicate, left, right] = comparison;
  if (!excludes_bound(predicate)) {
    std::swap(left, right);
    predicate = swapped(predicate);
  }
  make(Row::cmp_narrow, left.low, right.low);
  make(Row::sbcs_narrow, left.high, right.high);
  return condition_for(predicate);
}

std::unique_ptr<codegen::Selector> make_thumb1_selector(MachineFunction& function, const Target& target) {
  return std::make_unique<CompleteSelector>(function, target);
}

}  // namespace prism::arm
