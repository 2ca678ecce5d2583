// Changes to a function's control flow and debug records that several passes make.
#pragma once

#include "middle/analysis/analyses.h"
#include "middle/ir/rewriter.h"

namespace prism::ir {

bool remove_unreachable_blocks(Function& function, Analyses& analyses);

/// Ends the block with a jump along one of its edges.
void keep_only_edge(Function& function, BlockId block, uint32_t edge);

/// Takes the parameters that were replaced or forgotten out of their lists, and their arguments off all edges.
void drop_forgotten_parameters(Function& function);

/// Gives each loop a block that is its only way in and does nothing else but jump to the header.
bool add_preheaders(Function& function, Analyses& analyses);
BlockId preheader_of(Analyses& analyses, LoopId loop);

/// For a block that control no longer passes through on its way to `join`: the variables that it assigns become
/// unknown there, until one of `join`'s own records says more.
void forget_assignments(Function& function, BlockId bypassed, BlockId join);

/// For slots that no longer hold what the program put there: they take no room, and no debug record leads to them.
void forget_slots(Function& function, const IdVector<SlotId, bool>& is_gone);

}  // namespace prism::ir
