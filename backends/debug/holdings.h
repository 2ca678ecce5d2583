// Which IR values the registers and spill slots hold at one point of the code.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "backends/codegen/machine/function.h"

namespace prism::debug {

/// A register, or a slot.
struct Place {
  uint32_t number = 0;

  static Place of(const assembler::Operand& operand) {
    return {operand.id + (codegen::is_slot(operand) ? assembler::max_registers : 0)};
  }
  bool is_register() const { return number < assembler::max_registers; }
  assembler::RegisterId reg() const { return number; }
  ir::SlotId slot() const { return ir::SlotId(number - assembler::max_registers); }
  friend auto operator<=>(Place, Place) = default;
};

struct Holding {
  ir::ValueId value;
  Place place;

  friend auto operator<=>(const Holding&, const Holding&) = default;
};

/// A place holds several values where they are equal, as a block's parameter is to its argument.
class Holdings {
 public:
  /// Sorted.
  const std::vector<Holding>& all() const { return sorted_; }

  void assign(std::span<const Holding> sorted) {
    sorted_.assign(sorted.begin(), sorted.end());
    occupied_ = {};
    for (const Holding& holding : sorted_) occupy(holding.place);
  }

  std::span<const Holding> of(ir::ValueId value) const {
    const auto [first, last] = std::ranges::equal_range(sorted_, value, {}, &Holding::value);
    return {first, last};
  }
  bool contains(const Holding& holding) const { return std::ranges::binary_search(sorted_, holding); }
  /// Every register that holds something, and perhaps some that no longer do.
  assembler::RegisterSet occupied() const { return occupied_; }

  void add(const Holding& holding) {
    const auto position = std::ranges::lower_bound(sorted_, holding);
    if (sorted_.size() >= limit || (position != sorted_.end() && *position == holding)) return;
    sorted_.insert(position, holding);
    occupy(holding.place);
  }

  /// Returns whether there was any.
  template <class Predicate>
  bool remove_if(Predicate predicate) {
    occupied_ = {};
    return 0 != std::erase_if(sorted_, [&](const Holding& holding) {
             const bool goes = predicate(holding);
             if (!goes) occupy(holding.place);
             return goes;
           });
  }

 private:
  /// Keeps the cost of each step bounded, in a function with thousands of values in slots.
  static constexpr size_t limit = 256;

  void occupy(Place place) {
    if (place.is_register()) occupied_.insert(place.reg());
  }

  std::vector<Holding> sorted_;
  assembler::RegisterSet occupied_;
};

}  // namespace prism::debug
