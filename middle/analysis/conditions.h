// Comparisons as facts: what one says about another, and which values it leaves possible.
#pragma once

#include <optional>

#include "middle/ir/function.h"

namespace prism::ir {

struct Condition {
  Predicate predicate = Predicate::NotEqual;
  ValueId left, right;

  Condition inverted() const { return {inverse(predicate), left, right}; }
};

/// What holds where `value`, an i32, is not 0.
Condition condition_of(Function& function, ValueId value);
/// What holds on an edge of a branch, or on the edge of a small switch's only case that takes it.
std::optional<Condition> condition_on_edge(Function& function, BlockId block, uint32_t edge);
/// The edge that a branch or a switch takes for this value of its operand.
uint32_t edge_taken(const Function& function, ValueId terminator, int64_t operand);

/// The numbers from `low` to `low + span`, modulo 2 to the `bits`. So it serves signed and unsigned comparisons alike:
/// of 8 bits, `x < 3` is 128 to 2, and `x != 7` is 8 to 6. It is never empty.
struct Range {
  uint64_t low = 0;
  uint64_t span = 0;
  unsigned bits = 64;

  static Range between(uint64_t low, uint64_t high, unsigned bits) {
    return {zero_extend(low, bits), zero_extend(high - low, bits), bits};
  }
  /// The values of `x` for which `x predicate constant` holds, if there are any.
  static std::optional<Range> where(Predicate predicate, int64_t constant, unsigned bits);

  uint64_t high() const { return zero_extend(low + span, bits); }
  bool is_full() const { return span == low_mask(bits); }
  bool contains(const Range& other) const;
  /// The rest, of a range that is not full.
  Range complement() const { return between(high() + 1, low - 1, bits); }
  /// Nothing where the common values are none, or not one range.
  std::optional<Range> intersection(const Range& other) const;
  /// Whether `x predicate constant` holds for all values in the range, or for none.
  std::optional<bool> decide(Predicate predicate, int64_t constant) const;
};

/// The relations that the operands of a question may still stand in, as facts rule them out one by one. So `x <= y`
/// and `x != y` together answer `x < y`.
class Relations {
 public:
  explicit Relations(const Condition& question) : question_(question) {}

  void narrow(const Condition& fact);
  std::optional<bool> answer() const;

 private:
  Condition question_;
  unsigned possible_ = ~0U;
  bool left_is_number_ = false, right_is_number_ = false;  ///< And so no NaN.
};

/// The answer to `question` wherever `fact` holds, if that settles it.
std::optional<bool> implication(const Function& function, const Condition& fact, const Condition& question);

}  // namespace prism::ir
