// Two forward problems over finished machine code, solved together: which values each register and slot holds, and
// which value each variable has. A value stays in its place until that is overwritten, not until its last use, and a
// join keeps only what all its predecessors agree on.
#pragma once

#include <cstring>
#include <type_traits>
#include <vector>

#include "backends/debug/events.h"

namespace prism::debug {

/// What is known at one point of the code.
class State {
 public:
  State(const codegen::MachineFunction& function, const Events& events) : function_(function), events_(events) {}

  Holdings holdings;
  std::vector<Binding> bindings;  ///< Sorted.

  void apply(const Event& event);

 private:
  void bind(const Binding& binding);
  void overwrite(Place place);
  void hold(ir::ValueId value, Place place);
  void copy(const Event& event);

  const codegen::MachineFunction& function_;
  const Events& events_;
};

/// A sorted set of facts for each block. Once made, a set only shrinks, so all lie in one array.
template <class Fact>
class BlockFacts {
 public:
  explicit BlockFacts(size_t block_count) : ranges_(block_count) {}

  std::span<const Fact> operator[](codegen::MachineBlockId block) const {
    return {facts_.data() + ranges_[block].first, ranges_[block].count};
  }
  void start(codegen::MachineBlockId block, std::span<const Fact> facts) {
    ranges_[block] = {static_cast<uint32_t>(facts_.size()), static_cast<uint32_t>(facts.size())};
    facts_.insert(facts_.end(), facts.begin(), facts.end());
  }
  /// Keeps only what `other` has too. Returns whether anything went.
  bool intersect(codegen::MachineBlockId block, std::span<const Fact> other) {
    Fact* const first = facts_.data() + ranges_[block].first;
    // On most visits but the first, a block's facts are what they were.
    static_assert(std::has_unique_object_representations_v<Fact>);
    const size_t old_count = ranges_[block].count;
    if (old_count == 0 || (old_count == other.size() && std::memcmp(first, other.data(), other.size_bytes()) == 0))
      return false;
    Fact* kept = first;
    auto candidate = other.begin();
    for (const Fact fact : (*this)[block]) {
      while (candidate != other.end() && candidate->key() < fact.key()) ++candidate;
      if (candidate == other.end()) break;
      if (*candidate != fact) continue;
      *kept++ = fact;
      ++candidate;
    }
    ranges_[block].count = kept - first;
    return ranges_[block].count != old_count;
  }

 private:
  struct Range {
    uint32_t first = 0, count = 0;
  };

  IdVector<codegen::MachineBlockId, Range> ranges_;
  std::vector<Fact> facts_;
};

/// What is known on entry to each block.
struct EntryStates {
  explicit EntryStates(size_t block_count) : holdings(block_count), bindings(block_count) {}

  BlockFacts<Holding> holdings;
  BlockFacts<Binding> bindings;
};

EntryStates solve_flow(const CodeMap& code, const Scopes& scopes, const Events& events, const FunctionInfo& info);

}  // namespace prism::debug
