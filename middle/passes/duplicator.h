// Copies parts of a function, and afterwards repairs SSA form for all copies at once: a value that was copied is a
// variable with several assignments, and each use outside its block reads that variable.
#pragma once

#include "middle/analysis/analyses.h"
#include "middle/ir/ssa_builder.h"
#include "middle/passes/cloner.h"

namespace prism::ir {

class Duplicator {
 public:
  explicit Duplicator(Function& function) : function_(function), cloner_(function, function), ssa_(function) {}

  /// As `Cloner::clone`. The blocks are originals, entered only through the first. The caller leads edges to the copy.
  BlockId copy(std::span<const BlockId> blocks, BlockId previous);
  BlockId copy_of(BlockId block) const { return cloner_.copy_of(block); }
  /// Returns whether anything was copied.
  bool finish(Analyses& analyses);

 private:
  using CopyId = Id<struct CopyTag>;

  struct Copy {
    ValueId value;
    BlockId block;
    CopyId earlier;  ///< Of the same original.
  };

  struct Original {
    CopyId latest;
    SsaVariableId variable;
  };

  bool is_copied_elsewhere(ValueId value, BlockId block) const;
  bool depends_on_copies(ValueId removed, BlockId block, unsigned depth) const;
  SsaVariableId variable_of(ValueId original);
  void repeat_records(BlockId original, const ControlFlow& flow);
  void repair_record(RecordId record, BlockId block);

  Function& function_;
  Cloner cloner_;
  SsaBuilder ssa_;
  IdVector<ValueId, Original> originals_;
  IdVector<CopyId, Copy> copies_;
  IdVector<BlockId, BlockId> original_blocks_;  ///< A block that was copied is its own.
};

}  // namespace prism::ir
