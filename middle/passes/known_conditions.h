// What the branches above a block say, for a walk in dominator order.
#pragma once

#include "middle/analysis/conditions.h"
#include "middle/analysis/dominators.h"

namespace prism::ir {

class KnownConditions {
 public:
  KnownConditions(const Function& function, const Dominators& dominators)
      : function_(function), dominators_(dominators), latest_(function.value_count()) {}

  /// Forgets what held only in blocks that do not dominate this one.
  void enter(BlockId block);
  /// The condition holds in the current block and those that it dominates.
  void add(const Condition& condition);

  std::optional<bool> decide(const Condition& question) const;
  /// `range`, less what the conditions on the value rule out.
  Range narrow(ValueId value, Range range) const;
  /// The constant that an integer is known to equal, or itself.
  ValueId substitute(ValueId value) const;

 private:
  using FactId = Id<struct FactTag>;
  static constexpr unsigned most_consulted = 8;

  struct Fact {
    Condition condition;
    BlockId block;
    FactId earlier;  ///< About the same left operand.
  };

  FactId latest(ValueId value) const { return latest_.contains(value) ? latest_[value] : FactId(); }

  const Function& function_;
  const Dominators& dominators_;
  BlockId block_;
  std::vector<Fact> facts_;
  IdVector<ValueId, FactId> latest_;
};

}  // namespace prism::ir
