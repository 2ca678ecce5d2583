#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

namespace prism::assembler {

/// A set of physical registers, or of register units: numbers below 128. It iterates in rising order.
class RegisterSet {
 public:
  constexpr RegisterSet() = default;
  constexpr RegisterSet(std::initializer_list<unsigned> members) {
    for (unsigned member : members) insert(member);
  }
  static constexpr RegisterSet from_words(uint64_t low, uint64_t high) {
    RegisterSet set;
    set.low_ = low;
    set.high_ = high;
    return set;
  }
  /// From `first` to `last`, both included.
  static constexpr RegisterSet range(unsigned first, unsigned last) {
    RegisterSet set;
    for (unsigned member = first; member <= last; ++member) set.insert(member);
    return set;
  }

  constexpr bool contains(unsigned member) const { return ((member < 64 ? low_ : high_) & bit(member)) != 0; }
  constexpr bool intersects(RegisterSet other) const { return !(*this & other).empty(); }
  constexpr bool empty() const { return (low_ | high_) == 0; }
  constexpr unsigned size() const { return std::popcount(low_) + std::popcount(high_); }
  /// The lowest member of a set that is not empty.
  constexpr uint8_t first() const { return low_ != 0 ? std::countr_zero(low_) : 64 + std::countr_zero(high_); }
  constexpr void insert(unsigned member) { (member < 64 ? low_ : high_) |= bit(member); }
  constexpr void erase(unsigned member) { (member < 64 ? low_ : high_) &= ~bit(member); }

  constexpr RegisterSet operator|(RegisterSet other) const {
    return from_words(low_ | other.low_, high_ | other.high_);
  }
  constexpr RegisterSet operator&(RegisterSet other) const {
    return from_words(low_ & other.low_, high_ & other.high_);
  }
  constexpr RegisterSet operator-(RegisterSet other) const { return *this & ~other; }
  constexpr RegisterSet operator~() const { return from_words(~low_, ~high_); }
  constexpr RegisterSet& operator|=(RegisterSet other) { return *this = *this | other; }
  constexpr RegisterSet& operator&=(RegisterSet other) { return *this = *this & other; }
  constexpr RegisterSet& operator-=(RegisterSet other) { return *this = *this - other; }
  friend constexpr bool operator==(RegisterSet, RegisterSet) = default;

  // A set is its own iterator: the members that are still to come.
  constexpr RegisterSet begin() const { return *this; }
  static constexpr RegisterSet end() { return {}; }
  constexpr uint8_t operator*() const { return first(); }
  constexpr void operator++() {
    uint64_t& word = low_ != 0 ? low_ : high_;
    word &= word - 1;
  }

 private:
  static constexpr uint64_t bit(unsigned member) { return uint64_t{1} << (member % 64); }

  uint64_t low_ = 0;
  uint64_t high_ = 0;
};

}  // namespace prism::assembler
