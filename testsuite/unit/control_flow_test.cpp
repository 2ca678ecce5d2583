// Holds the analyses to their definitions, on random graphs of which most are irreducible.
#include <doctest/doctest.h>

#include <random>

#include "middle/analysis/analyses.h"
#include "middle/analysis/conditions.h"
#include "middle/ir/builder.h"
#include "middle/ir/evaluate.h"

namespace prism::ir {
namespace {

constexpr unsigned block_count = 14;

void make_random_graph(Function& function, unsigned seed) {
  std::mt19937 random(seed);
  Builder builder(function);
  for (unsigned index = 0; index < block_count; ++index) builder.add_block();
  const auto any_edge = [&] { return Edge{BlockId(1 + random() % (block_count - 1))}; };
  for (BlockId block : function.blocks()) {
    builder.append_to(block);
    const Edge first = any_edge();
    random() % 3 ? builder.branch(function.undefined(Type::I32), first, any_edge()) : builder.jump(first.target);
  }
}

bool reaches(const Function& function, BlockId from, BlockId to, BlockId avoided) {
  IdVector<BlockId, bool> is_seen(block_count);
  for (std::vector<BlockId> pending{from}; !pending.empty();) {
    const BlockId block = pending.back();
    pending.pop_back();
    if (block == avoided || is_seen[block]) continue;
    is_seen[block] = true;
    for (const Edge& edge : function[block].edges) pending.push_back(edge.target);
  }
  return is_seen[to];
}

TEST_CASE("a dominator is on every path, and a loop holds what reaches its latches") {
  const TargetFacts target;
  for (unsigned seed = 0; seed < 300; ++seed) {
    Function function({}, target);
    make_random_graph(function, seed);
    Analyses analyses(function);
    const Dominators& dominators = analyses.dominators();
    const Loops& loops = analyses.loops();
    for (BlockId above : analyses.flow().reverse_postorder()) {
      for (BlockId below : analyses.flow().reverse_postorder()) {
        REQUIRE(dominators.dominates(above, below) == !reaches(function, function.entry(), below, above));
        bool is_in_loop = false;
        for (const Predecessor& latch : analyses.flow().predecessors(above)) {
          is_in_loop |= dominators.dominates(above, latch.block) &&
                        (below == above || reaches(function, below, latch.block, above));
        }
        REQUIRE(is_in_loop == (loops.is_header(above) && loops.contains(loops.loop_of(above), below)));
      }
    }
  }
}

TEST_CASE("a range decides a comparison just where all its values agree") {
  constexpr unsigned bits = 3, count = 1 << bits;
  for (unsigned index = 0; index < count * count * count; ++index) {
    const Range range{index % count, index / count % count, bits};
    const unsigned constant = index / count / count;
    for (auto kind = 0; kind <= static_cast<int>(Predicate::BelowEqual); ++kind) {
      const auto predicate = static_cast<Predicate>(kind);
      unsigned holding = 0;
      for (uint64_t step = 0; step <= range.span; ++step)
        holding += evaluate_comparison(predicate, range.low + step, constant, bits);
      const auto expected = holding == 0 || holding == range.span + 1 ? std::optional(holding != 0) : std::nullopt;
      REQUIRE(range.decide(predicate, constant) == expected);
    }
  }
}

}  // namespace
}  // namespace prism::ir
