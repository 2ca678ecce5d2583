#include "backends/codegen/allocate/parallel_moves.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <vector>

namespace prism::codegen {
namespace {

/// As on ARM, a register is one unit or an aligned pair of them.
constexpr unsigned unit_count = 12;
using Units = std::array<unsigned, unit_count>;

struct Move {
  unsigned to, from, width;

  void copy(const Units& source, Units& target) const { std::copy_n(&source[from], width, &target[to]); }
};

std::vector<Move> random_moves(std::mt19937& random) {
  std::vector<Move> moves;
  for (unsigned to = 0, width = 0; to < unit_count; to += width) {
    width = to % 2 == 0 && random() % 3 == 0 ? 2 : 1;
    const unsigned from = random() % unit_count / width * width;
    if (from != to && random() % 8 != 0) moves.push_back({to, from, width});
  }
  std::shuffle(moves.begin(), moves.end(), random);
  return moves;
}

SmallVector<MoveStep, 8> order(const std::vector<Move>& moves) {
  std::vector<ParallelMove> by_units;
  for (const Move& move : moves) {
    by_units.push_back({assembler::RegisterSet::range(move.to, move.to + move.width - 1),
                        assembler::RegisterSet::range(move.from, move.from + move.width - 1)});
  }
  return order_moves(by_units);
}

TEST_CASE("ordered moves do what the same moves do at once") {
  std::mt19937 random(1);
  for (int round = 0; round < 20000; ++round) {
    const std::vector<Move> moves = random_moves(random);
    Units first;
    std::iota(first.begin(), first.end(), 1);
    Units expected = first, registers = first, memory{};
    for (const Move& move : moves) move.copy(first, expected);
    for (const MoveStep& step : order(moves)) {
      const Move& move = moves[step.move];
      if (step.kind == MoveStep::Kind::Restore) {
        Move{move.to, move.to, move.width}.copy(memory, registers);
      } else {
        move.copy(registers, step.kind == MoveStep::Kind::Save ? memory : registers);
      }
    }
    REQUIRE(registers == expected);
  }
}

TEST_CASE("only a cycle goes through memory") {
  CHECK(order({{0, 1, 1}, {1, 2, 1}, {3, 0, 1}}).size() == 3);
  CHECK(order({{0, 1, 1}, {1, 2, 1}, {2, 0, 1}}).size() == 4);
}

}  // namespace
}  // namespace prism::codegen
