// Compares the allocator's sparse bitmaps with plain ones.
#include "backends/codegen/allocate/live_set.h"

#include <doctest/doctest.h>

#include <bitset>
#include <ostream>
#include <random>

namespace prism::codegen {
namespace {

constexpr Position limit = 1000;
using Plain = std::bitset<limit>;

Plain plain(const LiveSet& set) {
  Plain bits;
  set.for_each_range([&](Position start, Position end) {
    CHECK((start == 0 || !bits[start - 1]));
    for (Position position = start; position < end; ++position) bits.set(position);
  });
  return bits;
}

LiveSet random_set(std::mt19937& random, Plain& bits) {
  LiveSet set;
  for (Position start = random() % 400; start < limit; start += random() % 400) {
    const Position end = std::min<Position>(limit, start + 1 + random() % 150);
    set.append(start, end);
    for (; start < end; ++start) bits.set(start);
  }
  return set;
}

TEST_CASE("Live sets behave as sets") {
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): the samples are to be the same each time.
  for (int round = 0; round < 300; ++round) {
    Plain one_bits;
    Plain other_bits;
    LiveSet one = random_set(random, one_bits);
    const LiveSet other = random_set(random, other_bits);
    const Position probe = random() % limit;
    CHECK(plain(one) == one_bits);
    CHECK(one.size() == one_bits.count());
    CHECK(one.contains(probe) == one_bits[probe]);
    CHECK(one.intersects(other) == (one_bits & other_bits).any());
    CHECK(plain(one & other) == (one_bits & other_bits));
    CHECK(plain(one - other) == (one_bits & ~other_bits));
    one.add(other);
    CHECK(plain(one) == (one_bits | other_bits));
  }
}

}  // namespace
}  // namespace prism::codegen
