#include "middle/passes/known_memory.h"

#include <utility>

namespace prism::ir {
namespace {

constexpr unsigned most_steps = 100;         ///< Versions and writes that one question may look at.
constexpr unsigned most_instructions = 300;  ///< Between a join and its dominator.
constexpr unsigned most_entries = 6;

}  // namespace

KnownMemory::KnownMemory(const Function& function, Analyses& analyses, const Module* module)
    : function_(function),
      flow_(analyses.flow()),
      dominators_(analyses.dominators()),
      effects_(function, module),
      last_versions_(function.block_count()),
      collected_for_(function.block_count()) {
  versions_.reserve(function.block_count());
}

KnownMemory::Key KnownMemory::key_of(const Place& place) {
  const uint64_t object = uint64_t{static_cast<uint8_t>(place.object.kind)} << 32 | place.object.index;
  return {place.base ? place.base.index : object, place.offset};
}

void KnownMemory::enter(BlockId block, BlockId only_predecessor) {
  block_ = block;
  if (only_predecessor) {
    block_start_ = last_versions_[only_predecessor];
  } else {
    const BlockId dominator = dominators_.parent(block);
    block_start_ = versions_.add(dominator ? Version{last_versions_[dominator], block} : Version());
  }
  last_versions_[block] = block_start_;
}

void KnownMemory::add_write(const Place& place) {
  last_versions_[block_] = versions_.add({last_versions_[block_], {}, static_cast<uint32_t>(writes_.size()), 1});
  writes_.push_back(place);
}

void KnownMemory::add_access(const Place& place, ValueId access) {
  EntryId& latest = latest_[key_of(place)];
  latest = entries_.add({access, block_, last_versions_[block_], latest});
}

void KnownMemory::collect_writes(Version& version) {
  const BlockId join = std::exchange(version.join, {});
  const BlockId dominator = dominators_.parent(join);
  version.first_write = writes_.size();
  unsigned budget = most_instructions;
  SmallVector<BlockId, 16> pending{join};
  while (!pending.empty() && budget > 0) {
    const auto predecessors = flow_.predecessors(pending.back());
    pending.pop_back();
    if (predecessors.size() >= budget) budget = 0;
    for (const Predecessor& predecessor : budget ? predecessors : predecessors.first(0)) {
      const BlockId block = predecessor.block;
      if (block == dominator || std::exchange(collected_for_[block], join) == join) continue;
      pending.push_back(block);
      for (ValueId value = function_[block].first; value && budget > 0; value = function_.next(value), --budget) {
        if (const auto place = place_written(function_, value)) writes_.push_back(*place);
      }
    }
  }
  if (budget == 0) {
    writes_.resize(version.first_write);
    writes_.push_back({.object = {Object::Kind::Anything}});
  }
  version.write_count = writes_.size() - version.first_write;
}

bool KnownMemory::is_untouched(const Place& place, VersionId from, VersionId back_to) {
  unsigned steps = 0;
  for (VersionId id = from; id != back_to; id = versions_[id].previous) {
    if (!id) return false;
    Version& version = versions_[id];
    if (version.join) collect_writes(version);
    steps += 1 + version.write_count;
    if (steps > most_steps) return false;
    for (uint32_t index = 0; index < version.write_count; ++index) {
      if (effects_.may_overlap(writes_[version.first_write + index], place)) return false;
    }
  }
  return true;
}

bool KnownMemory::is_untouched_in_block(const Place& place) {
  return is_untouched(place, last_versions_[block_], block_start_);
}

ValueId KnownMemory::find_at_end(const Place& place, BlockId block) {
  const auto found = latest_.find(key_of(place));
  if (found == latest_.end()) return {};
  EntryId id = found->second;
  for (unsigned count = 0; id && count < most_entries; ++count, id = entries_[id].earlier) {
    const Entry entry = entries_[id];
    if (!dominators_.dominates(entry.block, block)) continue;
    const bool holds =
        function_.access_size(entry.access) >= place.size && is_untouched(place, last_versions_[block], entry.version);
    return holds ? entry.access : ValueId();
  }
  return {};
}

}  // namespace prism::ir
