#include "backends/codegen/allocate/parallel_moves.h"

#include <algorithm>
#include <numeric>

namespace prism::codegen {

SmallVector<MoveStep, 8> order_moves(std::span<const ParallelMove> moves) {
  SmallVector<uint32_t, 8> pending(moves.size());
  std::iota(pending.begin(), pending.end(), 0);
  const auto may_go = [&](uint32_t move) {
    return std::none_of(pending.begin(), pending.end(),
                        [&](uint32_t other) { return moves[other].from.intersects(moves[move].to); });
  };

  SmallVector<MoveStep, 8> steps, restores;
  while (!pending.empty()) {
    auto next = std::find_if(pending.begin(), pending.end(), may_go);
    if (next != pending.end()) {
      steps.push_back({MoveStep::Kind::Copy, *next});
    } else {
      next = pending.begin();
      steps.push_back({MoveStep::Kind::Save, *next});
      restores.push_back({MoveStep::Kind::Restore, *next});
    }
    pending.erase(next);
  }
  steps.insert(steps.end(), restores.begin(), restores.end());
  return steps;
}

}  // namespace prism::codegen
