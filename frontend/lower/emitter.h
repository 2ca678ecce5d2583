// An IR builder that knows whether control can reach the place where it is adding code.
//
// A Target gets its block at the first jump to it, so a join that nothing reaches never exists, and one that is only
// fallen into costs no block. Code that cannot be reached is still lowered where skipping it would be awkward, as in
// the rest of an expression after a call that does not return: it goes into one block that is thrown away.
#pragma once

#include "frontend/lower/passing.h"
#include "middle/ir/rewriter.h"

namespace prism::frontend {

using ir::ValueId;

/// The value of an expression: a simple one, the two parts of a complex one, or the address of any other.
struct Value {
  ValueId first, second;

  Value() = default;
  Value(ValueId first, ValueId second = {}) : first(first), second(second) {}  // NOLINT(google-explicit-constructor)
};

struct Target {
  ir::BlockId block;
};

class Emitter : public ir::Rewriter {
 public:
  explicit Emitter(ir::Function& function);

  bool is_reachable() const { return current_block() != discarded_; }
  /// The block of a target that is about to be jumped to.
  ir::BlockId block_of(Target& target);

  void go_to(Target& target, Value arguments = {});
  void branch_to(ValueId condition, Target& if_true, Target& if_false,
                 ir::Likelihood likelihood = ir::Likelihood::Unknown);
  /// Falls into a target, and gives the values that arrive there.
  Value arrive(Target& target, Value arguments = {});
  /// The same, for a target that later code may jump back to.
  void arrive_before_jumps(Target& target);
  /// Goes on in a block that exists, after the current one was ended.
  void start(ir::BlockId block);
  /// Says that a terminator was just added.
  void end_block() { append_to(discarded_); }
  /// Ends the block with `unreachable`.
  void stop();

  /// Ends the discarded block, so that the function is well formed.
  void close();
  void remove_unreachable_blocks();

 private:
  ir::BlockId discarded_;
  ir::BlockId latest_;  ///< The last in the order of the source.
};

}  // namespace prism::frontend
