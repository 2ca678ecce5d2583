// What each register unit holds at each position.
#pragma once

#include <cstdint>
#include <vector>

#include "backends/codegen/allocate/live_set.h"
#include "backends/codegen/machine/function.h"

namespace prism::codegen {

using PieceId = Id<struct PieceTag>;

/// A bitmap for each unit, in the same words as a LiveSet, and for each word the pieces that have set its bits.
class Occupancy {
 public:
  Occupancy(Position end, unsigned unit_count)
      : unit_count_(unit_count),
        calls_(end / LiveSet::word_size + 1),
        taken_(calls_.size() * unit_count),
        holders_(taken_.size()) {}

  /// For a register that the code names. Nothing can evict it.
  void fix(unsigned unit, Position start, Position end) {
    for (uint32_t word = start / LiveSet::word_size; word * LiveSet::word_size < end; ++word) {
      taken_[cell(word, unit)] |= LiveSet::mask(word, start, end);
    }
  }
  void add_call(uint32_t instruction) {
    const Position position = write_position(instruction);
    calls_[position / LiveSet::word_size] |= uint64_t{1} << position % LiveSet::word_size;
  }

  uint64_t calls(uint32_t word) const { return calls_[word]; }
  uint64_t taken(uint32_t word, RegisterSet units) const {
    uint64_t bits = 0;
    for (unsigned unit : units) bits |= taken_[cell(word, unit)];
    return bits;
  }
  bool is_free(const LiveSet& live, RegisterSet units) const {
    for (unsigned unit : units) {
      for (const LiveSet::Word& word : live.words()) {
        if ((taken_[cell(word.index, unit)] & word.bits) != 0) return false;
      }
    }
    return true;
  }

  void add(PieceId piece, const LiveSet& live, RegisterSet units) {
    for (unsigned unit : units) {
      for (const LiveSet::Word& word : live.words()) {
        const size_t index = cell(word.index, unit);
        taken_[index] |= word.bits;
        holders_[index] = links_.add({word.bits, piece, holders_[index]});
      }
    }
  }
  void remove(PieceId piece, const LiveSet& live, RegisterSet units) {
    for (unsigned unit : units) {
      for (const LiveSet::Word& word : live.words()) {
        const size_t index = cell(word.index, unit);
        taken_[index] &= ~word.bits;
        LinkId* link = &holders_[index];
        while (links_[*link].piece != piece) link = &links_[*link].next;
        *link = links_[*link].next;
      }
    }
  }

  /// Whether all that is in the way of `live` is pieces for which `test` holds. It may be asked twice about one.
  template <class Test>
  bool all_conflicts(const LiveSet& live, RegisterSet units, Test test) const {
    for (unsigned unit : units) {
      for (const LiveSet::Word& word : live.words()) {
        const size_t index = cell(word.index, unit);
        uint64_t unexplained = taken_[index] & word.bits;
        for (LinkId link = holders_[index]; link && unexplained != 0; link = links_[link].next) {
          if ((links_[link].bits & unexplained) != 0 && !test(links_[link].piece)) return false;
          unexplained &= ~links_[link].bits;
        }
        if (unexplained != 0) return false;
      }
    }
    return true;
  }

 private:
  using LinkId = Id<struct LinkTag>;
  struct Link {
    uint64_t bits;
    PieceId piece;
    LinkId next;
  };

  size_t cell(uint32_t word, unsigned unit) const { return size_t{word} * unit_count_ + unit; }

  unsigned unit_count_;
  std::vector<uint64_t> calls_;
  std::vector<uint64_t> taken_;
  std::vector<LinkId> holders_;
  IdVector<LinkId, Link> links_;
};

}  // namespace prism::codegen
