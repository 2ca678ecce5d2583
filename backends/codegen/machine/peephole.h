// What a family needs to join neighbouring instructions of one block, after allocation.
#pragma once

#include <algorithm>
#include <optional>

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

/// Instructions are named by their index. One that goes leaves a Nothing, which keeps the notes of its place.
class Peephole {
 public:
  Peephole(MachineFunction& function, std::span<Instruction> code) : function_(function), code_(code) {}

 protected:
  Operand operand(size_t index, size_t number) const { return function_.operands(code_[index])[number]; }
  bool writes(size_t index, const Operand& place) const { return touches(index, place, Role::Def); }
  bool mentions(size_t index, const Operand& place) const { return touches(index, place, Role::Def | Role::Use); }
  /// Whether its operands do not say all that it does to the registers.
  bool is_opaque(size_t index) const {
    return function_.has(code_[index], Property::SideEffects | Property::Call | Property::Branch | Property::Return);
  }

  /// The nearest instruction in a direction, 1 or -1, that `stops`. Only a few are passed over, and no opaque one.
  template <class Stops>
  std::optional<size_t> search(size_t from, int direction, Stops stops) const {
    constexpr size_t window = 8;
    size_t passed = 0;
    for (size_t index = from + direction; index < code_.size() && passed < window; index += direction) {
      if (code_[index].is(Generic::Nothing)) continue;
      if (stops(index)) return index;
      if (is_opaque(index)) break;
      ++passed;
    }
    return std::nullopt;
  }

  /// Makes one instruction at `kept` of two. It gets the notes that tell what they did.
  void merge(size_t kept, size_t gone, RowId row, std::initializer_list<Operand> operands) {
    Instruction joined = function_.make(row, operands, code_[kept].source);
    joined.before = code_[kept].before;
    joined.after = function_.join_notes(code_[std::min(kept, gone)].after, code_[std::max(kept, gone)].after);
    code_[kept] = joined;
    remove(gone);
  }
  void remove(size_t index) { code_[index] = {.source = code_[index].source, .before = code_[index].before}; }

  MachineFunction& function_;
  std::span<Instruction> code_;

 private:
  bool touches(size_t index, const Operand& place, uint8_t roles) const {
    return std::ranges::any_of(function_.operands(code_[index]),
                               [&](const Operand& each) { return each.flags & roles && same_place(each, place); });
  }
};

}  // namespace prism::codegen
