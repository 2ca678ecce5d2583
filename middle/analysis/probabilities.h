// Guesses how likely each edge is, from hints, loops and the kind of comparison, and from that how often blocks run.
#pragma once

#include <vector>

#include "middle/analysis/analyses.h"

namespace prism::ir {

class Probabilities {
 public:
  Probabilities(const Function& function, Analyses& analyses);

  float of_edge(BlockId block, uint32_t edge) const { return edges_[nodes_[block].first_edge + edge]; }
  /// Runs for each call of the function.
  float frequency(BlockId block) const { return nodes_[block].frequency; }
  /// Whether the block is only reached against a hint, or leads only to a cold call or the program's end.
  bool is_cold(BlockId block) const { return nodes_[block].is_cold; }

 private:
  struct Node {
    uint32_t first_edge = 0;
    float frequency = 0;
    bool is_cold = false;
    bool has_call = false;
  };

  void find_cold_blocks();
  float guess_first_edge(BlockId block) const;
  void weigh_edges(BlockId block);
  void spread_frequencies();

  const Function& function_;
  const ControlFlow& flow_;
  const Loops& loops_;
  IdVector<BlockId, Node> nodes_;
  std::vector<float> edges_;
};

}  // namespace prism::ir
