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

  /// Holdings are sorted by this.
  uint64_t key() const { return uint64_t{value.index} << 32 | place.number; }
  bool operator==(const Holding&) const = default;
};

/// A set of values that may hold more than was put in, and in return takes one word.
class ValueFilter {
 public:
  void add(ir::ValueId value) { bits_ |= uint64_t{1} << value.index % 64; }
  bool may_intersect(ValueFilter other) const { return bits_ & other.bits_; }
  bool empty() const { return bits_ == 0; }

 private:
  uint64_t bits_ = 0;
};

/// A place holds several values where they are equal, as a block's parameter is to its argument.
class Holdings {
 public:
  /// The values that have left a place, and those that have come to one, since the reader last emptied these.
  ValueFilter lost, gained;

  /// Sorted.
  const std::vector<Holding>& all() const { return sorted_; }

  void assign(std::span<const Holding> sorted) {
    sorted_.assign(sorted.begin(), sorted.end());
    occupied_ = {};
    for (const Holding& holding : sorted_) occupy(holding.place);
  }

  /// The same, and notes the difference in `lost` and `gained`.
  void change_to(std::span<const Holding> sorted) {
    auto old = sorted_.begin();
    for (const Holding& holding : sorted) {
      for (; old != sorted_.end() && old->key() < holding.key(); ++old) lost.add(old->value);
      if (old != sorted_.end() && *old == holding) {
        ++old;
      } else {
        gained.add(holding.value);
      }
    }
    for (; old != sorted_.end(); ++old) lost.add(old->value);
    assign(sorted);
  }

  std::span<const Holding> of(ir::ValueId value) const {
    const auto first = find({value, {}});
    auto last = first;
    while (last != sorted_.end() && last->value == value) ++last;
    return {first, last};
  }
  bool contains(const Holding& holding) const {
    const auto position = find(holding);
    return position != sorted_.end() && *position == holding;
  }
  /// Every register that holds something, and perhaps some that no longer do.
  assembler::RegisterSet occupied() const { return occupied_; }

  void add(const Holding& holding) {
    const auto position = find(holding);
    if (sorted_.size() >= limit || (position != sorted_.end() && *position == holding)) return;
    sorted_.insert(position, holding);
    gained.add(holding.value);
    occupy(holding.place);
  }

  void remove(ir::ValueId value) {
    const std::span<const Holding> gone = of(value);
    if (gone.empty()) return;
    lost.add(value);
    const auto first = sorted_.begin() + (gone.data() - sorted_.data());
    sorted_.erase(first, first + std::ssize(gone));
  }

  void remove(Place place) {
    if (place.is_register()) {
      if (!occupied_.contains(place.reg())) return;
      occupied_.erase(place.reg());
    }
    auto kept = sorted_.begin();
    for (const Holding holding : sorted_) {
      if (holding.place == place) {
        lost.add(holding.value);
      } else {
        *kept++ = holding;
      }
    }
    sorted_.erase(kept, sorted_.end());
  }

  template <class Predicate>
  void remove_if(Predicate predicate) {
    occupied_ = {};
    std::erase_if(sorted_, [&](const Holding& holding) {
      const bool goes = predicate(holding);
      goes ? lost.add(holding.value) : occupy(holding.place);
      return goes;
    });
  }

 private:
  /// Keeps the cost of each step bounded, in a function with thousands of values in slots.
  static constexpr size_t limit = 256;

  std::vector<Holding>::const_iterator find(const Holding& holding) const {
    return std::partition_point(sorted_.begin(), sorted_.end(),
                                [key = holding.key()](const Holding& other) { return other.key() < key; });
  }

  void occupy(Place place) {
    if (place.is_register()) occupied_.insert(place.reg());
  }

  std::vector<Holding> sorted_;
  assembler::RegisterSet occupied_;
};

}  // namespace prism::debug
