#include "backends/x86/peephole.h"

#include <algorithm>

#include "assembler/x86/form.h"
#include "backends/codegen/machine/peephole.h"
#include "backends/codegen/machine/utilities.h"

namespace prism::x86 {
namespace {

enum class WantedFlags : uint8_t { None, ZeroAndSign, All };

class Peepholes : codegen::Peephole {
 public:
  Peepholes(const Target& target, MachineFunction& function, std::span<Instruction> code)
      : Peephole(function, code), target_(target) {}

  void run() {
    for (size_t position = code_.size(); position-- > 0;) {
      improve(position);
      step_over(position);
    }
  }

 private:
  void step_over(size_t position) {
    const Instruction& instruction = code_[position];
    if (function_.has(instruction, Property::SetsFlags)) wanted_ = WantedFlags::None;
    if (function_.has(instruction, Property::ReadsFlags)) wanted_ = std::max(wanted_, flags_read_by(position));
  }

  WantedFlags flags_read_by(size_t position) const {
    const unsigned index = form_of(code_[position].row).plus;
    if (index == Form::absent) return WantedFlags::All;
    switch (static_cast<Condition>(operand(position, index).value)) {
      case Condition::Equal:
      case Condition::NotEqual:
      case Condition::Sign:
      case Condition::NoSign: return WantedFlags::ZeroAndSign;
      default: return WantedFlags::All;
    }
  }

  void improve(size_t position) {
    Instruction& instruction = code_[position];
    switch (instruction.row) {
      case Row::test32_rr:
      case Row::test64_rr:
        if (repeats_flags(position)) {
          remove(position);
        } else {
          replace_with_step(position);
        }
        break;
      case Row::mov32_ri:
        if (wanted_ == WantedFlags::None && operand(position, 1).is_immediate() && operand(position, 1).value == 0) {
          change_form(function_, instruction, Row::zero32, std::array{operand(position, 0)});
        }
        break;
      case Row::add32_rr:
      case Row::add32_ri:
      case Row::shl32_ri: absorb_move(position, Row::lea32); break;
      case Row::add64_rr:
      case Row::add64_ri:
      case Row::shl64_ri: absorb_move(position, Row::lea64); break;
      default: break;
    }
  }

  /// Whether this test of a register finds the flags that it would set.
  bool repeats_flags(size_t position) const {
    const Instruction& test = code_[position];
    const Operand tested = operand(position, 0);
    if (!codegen::same_place(tested, operand(position, 1))) return false;
    for (size_t index = position; index-- > 0;) {
      const Instruction& earlier = code_[index];
      if (earlier.is(Generic::Label)) return false;
      if (!writes(index, tested)) {
        if (function_.has(earlier, Property::SetsFlags)) return false;
        continue;
      }
      const uint32_t enough = wanted_ == WantedFlags::All ? Trait::logical : Trait::logical | Trait::arithmetic;
      return function_.has(earlier, enough) && form_of(earlier.row).size == form_of(test.row).size;
    }
    return false;
  }

  /// Where other instructions set the flags between a counter's step and its test, the step takes the test's place.
  void replace_with_step(size_t position) {
    constexpr unsigned window = 6;
    Instruction& test = code_[position];
    const Operand tested = operand(position, 0);
    if (wanted_ != WantedFlags::ZeroAndSign || !codegen::same_place(tested, operand(position, 1))) return;
    const bool is_wide = test.is(Row::test64_rr);
    for (size_t index = position, passed = 0; index-- > 0 && passed < window;) {
      const Instruction& earlier = code_[index];
      if (earlier.is(Generic::Nothing)) continue;
      if (function_.has(earlier, Property::ReadsFlags | Property::SideEffects | Property::Call)) return;
      ++passed;
      if (!mentions(index, tested)) continue;
      if (!earlier.is(is_wide ? Row::add64_ri : Row::add32_ri) && !earlier.is(is_wide ? Row::sub64_ri : Row::sub32_ri))
        return;
      const codegen::NoteId notes = test.before;
      test = earlier;
      test.before = notes;
      return remove(index);
    }
  }

  /// Makes a move and the addition or shift that follows it one `lea`.
  void absorb_move(size_t position, RowId lea) {
    Instruction& instruction = code_[position];
    if (wanted_ != WantedFlags::None) return;
    const std::optional<size_t> move = search(position, -1, [](size_t) { return true; });
    const Operand result = operand(position, 0);
    if (!move || !code_[*move].is(target_.for_word(Row::mov32_rr, Row::mov64_rr)) || !writes(*move, result)) return;

    const Operand left = operand(*move, 1);
    const Operand right = operand(position, 2);
    Address sum = target_.at(left);
    if (instruction.is(Row::shl32_ri) || instruction.is(Row::shl64_ri)) {
      if (right.value < 1 || right.value > 3) return;
      sum.index = left;
      if (right.value > 1) sum = {.index = left, .mode = static_cast<uint8_t>(sum.mode | right.value)};
    } else if (right.is_register()) {
      sum.index = codegen::same_place(right, result) ? left : right;
    } else {
      sum.displacement = right;
    }
    const Address::Group group = sum.group();
    if (!Memory::fits(group)) return;
    change_form(function_, instruction, lea, std::array{result, group[0], group[1], group[2], group[3]});
    remove(*move);
  }

  const Target& target_;
  WantedFlags wanted_ = WantedFlags::None;  ///< After the instruction at hand.
};

}  // namespace

void apply_peepholes(const Target& target, MachineFunction& function, std::span<Instruction> code) {
  Peepholes(target, function, code).run();
}

}  // namespace prism::x86
