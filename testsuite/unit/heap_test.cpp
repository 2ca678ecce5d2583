// The tests run on the compiler's own `operator new`.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <random>
#include <thread>
#include <vector>

namespace prism::driver {
namespace {

using Bytes = std::vector<uint8_t>;

bool is_intact(const Bytes& bytes) {
  return reinterpret_cast<uintptr_t>(bytes.data()) % __STDCPP_DEFAULT_NEW_ALIGNMENT__ == 0 &&
         std::ranges::all_of(bytes, [&](uint8_t byte) { return byte == bytes.size() % 251; });
}

/// Replaces blocks at random with others of 1 byte to 4 MiB, and counts those that were found damaged.
unsigned churn(std::vector<Bytes>& blocks, unsigned seed) {
  std::minstd_rand random(seed);
  unsigned damaged = 0;
  for (unsigned round = 0; round < 4000; ++round) {
    Bytes& block = blocks[random() % blocks.size()];
    damaged += is_intact(block) ? 0 : 1;
    const size_t bits = random() % (round % 16 == 0 ? 23 : 14);
    const size_t size = 1 + random() % (size_t{1} << bits);
    block = Bytes(size, size % 251);
  }
  return damaged;
}

TEST_CASE("heap: blocks are aligned and apart, also when other threads free them") {
  std::vector<std::vector<Bytes>> blocks(4, std::vector<Bytes>(300));
  std::vector<unsigned> damaged(blocks.size());
  for (unsigned generation = 0; generation < 3; ++generation) {
    std::vector<std::jthread> threads;
    for (unsigned index = 0; index < blocks.size(); ++index)
      threads.emplace_back([&, index, generation] { damaged[index] += churn(blocks[index], 4 * generation + index); });
  }
  CHECK(damaged == std::vector<unsigned>(blocks.size(), 0));
}

TEST_CASE("heap: a block holds every byte that was asked for, on both sides of each boundary") {
  std::vector<Bytes> blocks;
  for (size_t boundary = 32; boundary <= size_t{4} << 20; boundary *= 2) {
    for (const size_t size : {boundary - 16, boundary - 9, boundary - 8, boundary - 7, boundary, boundary + 1})
      blocks.emplace_back(size, size % 251);
  }
  CHECK(std::ranges::all_of(blocks, is_intact));
}

TEST_CASE("heap: a large alignment is kept") {
  struct alignas(4096) Page {
    uint8_t first;
  };
  const std::vector<Page> pages(3);
  CHECK(reinterpret_cast<uintptr_t>(pages.data()) % alignof(Page) == 0);
}

}  // namespace
}  // namespace prism::driver
