#include "backends/arm/peephole.h"

#include <algorithm>

#include "backends/arm/conditions.h"
#include "backends/arm/forms.h"
#include "backends/codegen/emit/repeated_comparisons.h"
#include "backends/codegen/machine/peephole.h"

namespace prism::arm {
namespace {

using codegen::same_place;

constexpr RowId comparisons[] = {Row::cmp, Row::cmp_imm, Row::cmn_imm, Row::tst, Row::tst_imm};

class Peepholes : codegen::Peephole {
 public:
  Peepholes(MachineFunction& function, std::span<Instruction> code)
      : Peephole(function, code), machine_(machine_of(function)) {}

  void run(const IdVector<MachineBlockId, bool>& is_behind) {
    for (size_t index = 0; index < code_.size(); ++index) {
      const Instruction& instruction = code_[index];
      if (predicate_of(function_, instruction) != Condition::Always) continue;
      if (instruction.is(Row::cmp_imm) && operand(index, 1).value == 0) {
        if (!branch_on_zero(index, is_behind)) reuse_flags(index);
      } else if (instruction.is(Row::add_imm) || instruction.is(Row::sub_imm)) {
        advance_in_access(index);
      } else if ((instruction.is(Row::ldr) || instruction.is(Row::str)) && machine_.has(Feature::v7)) {
        // Earlier processors want a pair to be aligned to eight bytes.
        pair_accesses(index);
      }
    }
  }

 private:
  std::optional<size_t> next(size_t from) const {
    return search(from, 1, [](size_t) { return true; });
  }

  /// Unless the operands do not fit.
  bool join(size_t kept, size_t gone, RowId row, std::initializer_list<Operand> operands) {
    if (machine_.form_for(row, operands) == 0) return false;
    merge(kept, gone, row, operands);
    return true;
  }

  bool branch_on_zero(size_t compare, const IdVector<MachineBlockId, bool>& is_behind) {
    const std::optional<size_t> branch = next(compare);
    if (!branch || !code_[*branch].is(Row::b_if) || is_behind[MachineBlockId(operand(*branch, 1).id)]) return false;
    const Condition condition = condition_of(operand(*branch, 0));
    if (condition != Condition::Equal && condition != Condition::NotEqual) return false;
    const RowId row = condition == Condition::Equal ? Row::cbz : Row::cbnz;
    const Operand value = operand(compare, 0);
    if (!machine_.has(Feature::thumb | Feature::baseline) || !function_.set.members(RegClass::low).contains(value.id) ||
        find_setter(compare))
      return false;
    const codegen::NoteId notes = code_[*branch].before;
    code_[*branch] = function_.make(row, std::array{value, operand(*branch, 1)}, code_[*branch].source);
    code_[*branch].before = notes;
    remove(compare);
    return true;
  }

  /// The instruction that computes the operand of a comparison with zero, if it could set the flags in its stead.
  std::optional<size_t> find_setter(size_t compare) const {
    const Operand value = operand(compare, 0);
    // What stands between the two loses its narrow form.
    unsigned between = 0;
    const unsigned most_between = function_.target.options.optimize_size || settings_of(function_).is_thumb1() ? 0 : 2;
    const std::optional<size_t> found = search(compare, -1, [&](size_t index) {
      return writes(index, value) || function_.has(code_[index], Property::SetsFlags) ||
             reads_flags(function_, code_[index]) || ++between > most_between;
    });
    if (!found || !writes(*found, value) || reads_flags(function_, code_[*found])) return std::nullopt;
    const RowId row = flag_setting_form(code_[*found].row);
    const auto is_sp = [](const Operand& each) { return same_place(each, reg(Reg::sp)); };
    const Operands operands = function_.operands(code_[*found]);
    return row != 0 && can_encode(machine_, row, operands) && std::ranges::none_of(operands, is_sp) ? found
                                                                                                    : std::nullopt;
  }

  /// The condition that an instruction tests, if that is all that it does with the flags.
  Operand* tested_condition(size_t index) const {
    const std::span<Operand> operands = function_.operands(code_[index]);
    if (code_[index].is(Row::b_if)) return &operands[0];
    if (function_.has(code_[index], Property::ReadsFlags | Property::SetsFlags)) return nullptr;
    return &operands[function_.set.row(code_[index].row).operand_count - 1];
  }

  /// Only N and Z are what the comparison would have made them.
  void reuse_flags(size_t compare) {
    const std::optional<size_t> setter = find_setter(compare);
    if (!setter) return;
    SmallVector<std::pair<Operand*, Condition>, 4> readers;
    for (size_t index = compare + 1; index < code_.size(); ++index) {
      if (!reads_flags(function_, code_[index])) {
        if (function_.has(code_[index], Property::SetsFlags)) break;
        continue;
      }
      Operand* tested = tested_condition(index);
      if (!tested) return;
      switch (const Condition condition = condition_of(*tested)) {
        case Condition::Equal:
        case Condition::NotEqual: readers.emplace_back(tested, condition); break;
        case Condition::Less: readers.emplace_back(tested, Condition::Minus); break;
        case Condition::GreaterEqual: readers.emplace_back(tested, Condition::Plus); break;
        default: return;
      }
    }
    for (const auto& [tested, condition] : readers) tested->value = condition_operand(condition).value;
    code_[*setter].row = flag_setting_form(code_[*setter].row);
    remove(compare);
  }

  /// Whether the instruction is a plain access through `base`, which is not also its value.
  bool is_access_through(size_t index, const Operand& base) const {
    return access_forms(code_[index].row).advancing_before != 0 && same_place(operand(index, 1), base) &&
           !same_place(operand(index, 0), base) && operand(index, 3).is_none();
  }

  void advance_in_access(size_t addition) {
    const Operand base = operand(addition, 0);
    if (!same_place(base, operand(addition, 1)) || base.id == Reg::sp) return;
    const int64_t step = code_[addition].is(Row::add_imm) ? operand(addition, 2).value : -operand(addition, 2).value;
    for (int direction : {-1, 1}) {
      const std::optional<size_t> access =
          search(addition, direction, [&](size_t index) { return mentions(index, base); });
      if (!access || !is_access_through(*access, base)) continue;
      // The offset from the base as it was before the addition.
      const int64_t offset = operand(*access, 2).value + (direction > 0 ? step : 0);
      if (offset != 0 && offset != step) continue;
      const AccessForms forms = access_forms(code_[*access].row);
      const RowId row = offset == 0 ? forms.advancing_after : forms.advancing_before;
      if (join(*access, addition, row, {operand(*access, 0), base, base, immediate(step)})) return;
    }
  }

  /// Unlike a single access, a pair faults unless it is aligned.
  bool may_pair(size_t index) const {
    const ValueId source = code_[index].source;
    const bool is_access =
        source && function_.source[source].is(code_[index].is(Row::ldr) ? ir::Opcode::Load : ir::Opcode::Store);
    if (is_access && function_.source[source].has(ir::flag::Volatile)) return false;
    if (operand(index, 1).id == Reg::sp) return operand(index, 2).value % 4 == 0;
    // The other accesses that carry its position are spills, whose base is the frame pointer here.
    return is_access && function_.source[source].alignment() >= 4;
  }

  /// The next access after `first`, if it is of the same sort and the two can meet: at the first load or the last
  /// store.
  std::optional<size_t> find_neighbour(size_t first) const {
    const Operand base = operand(first, 1);
    const bool loads = code_[first].is(Row::ldr);
    const std::optional<size_t> second = search(first, 1, [&](size_t index) {
      return function_.has(code_[index], Property::Loads | Property::Stores) || writes(index, base) ||
             (!loads && writes(index, operand(first, 0)));
    });
    if (!second || code_[*second].row != code_[first].row || !same_place(operand(*second, 1), base))
      return std::nullopt;
    for (size_t between = first + 1; loads && between < *second; ++between) {
      if (mentions(between, operand(*second, 0))) return std::nullopt;
    }
    return second;
  }

  void pair_accesses(size_t first) {
    const std::optional<size_t> second = find_neighbour(first);
    if (!second) return;
    const Operand base = operand(first, 1);
    const int64_t distance = operand(*second, 2).value - operand(first, 2).value;
    if ((distance != 4 && distance != -4) || !operand(*second, 3).is_none() || !may_pair(first) || !may_pair(*second))
      return;
    const size_t lower = distance > 0 ? first : *second, upper = distance > 0 ? *second : first;
    const Operand low = operand(lower, 0), high = operand(upper, 0);
    const bool loads = code_[first].is(Row::ldr);
    if (loads && (same_place(low, high) || writes(first, base))) return;
    // A Cortex-M3 that is interrupted between the two words starts again with the base that it has just loaded.
    if (loads && same_place(low, base) && machine_.has(Feature::microcontroller) && !machine_.has(Feature::dsp)) return;
    if (!machine_.is_thumb() && (low.id % 2 != 0 || high.id != low.id + 1)) return;
    join(loads ? first : *second, loads ? *second : first, loads ? Row::ldrd : Row::strd,
         {low, high, base, operand(lower, 2)});
  }

  const Machine& machine_;
};

}  // namespace

void apply_peepholes(MachineFunction& function) {
  IdVector<MachineBlockId, bool> is_behind(function.blocks.size());
  for (MachineBlockId block : function.order) {
    is_behind[block] = true;
    Peepholes(function, function.blocks[block].instructions).run(is_behind);
  }
  // Thumb-1 has yet to expand what sets the flags wherever they look free.
  if (!settings_of(function).is_thumb1()) codegen::drop_repeated_comparisons(function, comparisons);
}

}  // namespace prism::arm
