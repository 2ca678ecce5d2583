// What memory is known to hold, for a walk in dominator order.
//
// Each write makes a new version of memory, which points to the one before it. A join makes one that points to its
// dominator's last, and stands for all writes on the paths between the two. A load or a store that dominates is found
// by its address; what it saw still holds if none of the versions since then may have touched the place.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "middle/analysis/analyses.h"
#include "middle/analysis/effects.h"

namespace prism::ir {

class KnownMemory {
 public:
  KnownMemory(const Function& function, Analyses& analyses, const Module* module);

  /// `only_predecessor` is none for a join.
  void enter(BlockId block, BlockId only_predecessor);
  void add_write(const Place& place);
  /// Remembers a load or a store, after its write was added.
  void add_access(const Place& place, ValueId access);
  /// An earlier load or store that starts at the place, covers it, and still tells what it holds.
  ValueId find(const Place& place) { return find_at_end(place, block_); }
  /// The same at the end of a block that was entered before.
  ValueId find_at_end(const Place& place, BlockId block);
  /// Whether nothing in the current block has written to the place so far.
  bool is_untouched_in_block(const Place& place);

 private:
  using VersionId = Id<struct VersionTag>;
  using EntryId = Id<struct EntryTag>;

  struct Version {
    VersionId previous;
    BlockId join;  ///< Until its writes are collected.
    uint32_t first_write = 0, write_count = 0;
  };

  struct Entry {
    ValueId access;
    BlockId block;
    VersionId version;
    EntryId earlier;  ///< At the same address.
  };

  using Key = std::pair<uint64_t, int64_t>;
  struct Hash {
    size_t operator()(const Key& key) const { return key.first * 0x9e3779b97f4a7c15 + key.second; }
  };
  static Key key_of(const Place& place);
  void collect_writes(Version& version);
  bool is_untouched(const Place& place, VersionId from, VersionId back_to);

  const Function& function_;
  const ControlFlow& flow_;
  const Dominators& dominators_;
  Effects effects_;
  BlockId block_;
  VersionId block_start_;
  IdVector<BlockId, VersionId> last_versions_;
  IdVector<BlockId, BlockId> collected_for_;
  IdVector<VersionId, Version> versions_;
  std::vector<Place> writes_;
  IdVector<EntryId, Entry> entries_;
  boost::unordered_flat_map<Key, EntryId, Hash> latest_;
};

}  // namespace prism::ir
