// Copies blocks, with their debug records, within a function or from another one.
#pragma once

#include <span>
#include <vector>

#include "middle/ir/rewriter.h"

namespace prism::ir {

class Cloner {
 public:
  Cloner(const Function& source, Function& target) : source_(source), target_(target), rewriter_(target) {}

  /// What is copied from another function is marked as inlined at this call.
  void inline_at(const Position& call);
  /// Copies `blocks`, in which definitions come before uses, to follow `previous`. Edges among them lead to the copies,
  /// except those to the first block. Forgets what an earlier call copied. Returns the copy of the first block.
  BlockId clone(std::span<const BlockId> blocks, BlockId previous);
  void clone_homes();

  BlockId copy_of(BlockId block) const { return blocks_[block]; }
  /// Within one function, what was not copied stands for itself.
  ValueId copy_of(ValueId value);
  /// The slots that copying from another function has made.
  const IdVector<SlotId, SlotId>& slots() const { return slots_; }

 private:
  bool is_inlining() const { return &source_ != &target_; }
  void map(ValueId value, ValueId copy);
  Position copy_of(Position position) const;
  void clone_instruction(ValueId value);
  ValueId copy_for_debugger(ValueId value, unsigned depth);

  const Function& source_;
  Function& target_;
  Rewriter rewriter_;
  IdVector<ValueId, ValueId> values_;
  IdVector<BlockId, BlockId> blocks_;
  IdVector<SlotId, SlotId> slots_;
  std::vector<ValueId> mapped_values_;
  std::vector<BlockId> mapped_blocks_;
  InlineId site_;  ///< The source's own sites follow it.
};

}  // namespace prism::ir
