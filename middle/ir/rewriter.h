// The one way in which passes remove, replace and move things. It keeps the debug records where they stand.
//
// Operands, flags and edges may be changed in place, as long as each value stays the same value.
#pragma once

#include "middle/ir/builder.h"

namespace prism::ir {

class Rewriter : public Builder {
 public:
  using Builder::Builder;

  /// Takes an instruction out of its block. A terminator's edges stay until a new one sets them.
  /// If the insertion point was before it, set the point again.
  void remove(ValueId value);
  /// Removes `value`, and makes it forward to `replacement`. A parameter stays in its block's list, for the caller to
  /// drop. Uses still name the old value until `resolve_operands` or `resolve_all` reaches them; between passes none
  /// does.
  void replace(ValueId value, ValueId replacement);
  /// Moves an instruction to the insertion point.
  void move_here(ValueId value);

  /// Brings one instruction's operands up to date, and a terminator's edge arguments.
  void resolve_operands(ValueId value);
  void resolve_all();

  /// Moves `value`, its records and all after it, edges included, to a new block, which is next in the order.
  /// The old block is left without a terminator. Takes time for each instruction that is moved.
  BlockId split_before(ValueId value);
  /// Puts a new block on an edge, right after `block` in the order. The new block passes the arguments.
  BlockId split_edge(BlockId block, unsigned edge_index);
  /// Replaces the jump that ends `block` with the contents of its target, which has no other predecessor.
  void merge_successor(BlockId block);
  /// Moves the records that stand before `value` to the insertion point, which is not ahead of records.
  void move_records_here(ValueId value);
  /// Removes a block that nothing reaches, with its instructions and records.
  void remove_block(BlockId block);
  /// Takes a parameter's block away, once the caller has dropped it from the list and its arguments from the edges.
  void forget_parameter(ValueId parameter) { function_.links_[parameter].block = {}; }

 private:
  /// Appends `first` and the instructions after it to `block`.
  void move_tail(ValueId first, BlockId block);
};

}  // namespace prism::ir
