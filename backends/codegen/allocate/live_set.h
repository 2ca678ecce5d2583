// Sets of positions in a function's code.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "support/bits.h"
#include "support/small_vector.h"

namespace prism::codegen {

/// Instruction number N reads at position 2N and writes at 2N + 1. Copies can be added just before an even position.
using Position = uint32_t;

constexpr Position read_position(uint32_t instruction) { return 2 * instruction; }
constexpr Position write_position(uint32_t instruction) { return 2 * instruction + 1; }
constexpr uint32_t instruction_at(Position position) { return position / 2; }

/// A bitmap of which only the words that are not zero are kept. Most values fit one word, and whether they meet
/// another value, a call or a register's other holders is then a single `and`.
class LiveSet {
 public:
  static constexpr unsigned word_size = 64;

  struct Word {
    uint32_t index;
    uint64_t bits;

    Position first() const { return index * word_size + std::countr_zero(bits); }
    Position last() const { return index * word_size + std::bit_width(bits) - 1; }
  };

  /// The bits of word `index` that lie from `start` up to `end`. The range must reach into the word.
  static uint64_t mask(uint32_t index, Position start, Position end) {
    const Position base = index * word_size;
    return low_mask(end - base) & ~low_mask(start > base ? start - base : 0);
  }

  std::span<const Word> words() const { return as_span(words_); }
  bool empty() const { return words_.empty(); }
  Position first() const { return words_.front().first(); }
  Position last() const { return words_.back().last(); }
  uint32_t size() const;
  bool contains(Position position) const;

  /// Adds a range that starts at or after all others.
  void append(Position start, Position end);
  /// For building from the end: adds a range that starts at or before all others. `finish_prepending` must follow.
  void prepend(Position start, Position end) {
    for (uint32_t index = (end - 1) / word_size + 1; index-- > start / word_size;)
      add_last(index, mask(index, start, end));
  }
  void finish_prepending() { std::reverse(words_.begin(), words_.end()); }

  /// Takes time by the size of `other`, but for the words that are new.
  void add(const LiveSet& other);
  LiveSet operator&(const LiveSet& other) const;
  LiveSet operator-(const LiveSet& other) const;

  /// Whether `test` holds for a word of the intersection. Takes time by the smaller set.
  template <class Test>
  bool any_common(const LiveSet& other, Test test) const {
    const bool is_smaller = words_.size() <= other.words_.size();
    std::span<const Word> rest = is_smaller ? other.words() : words();
    for (const Word& word : is_smaller ? words() : other.words()) {
      rest = from(rest, word.index);
      if (rest.empty()) break;
      const uint64_t common = rest.front().index == word.index ? rest.front().bits & word.bits : 0;
      if (common != 0 && test(Word{word.index, common})) return true;
    }
    return false;
  }
  bool intersects(const LiveSet& other) const {
    return any_common(other, [](Word) { return true; });
  }

  /// Visits each longest range, as its start and its end.
  template <class Visitor>
  void for_each_range(Visitor visit) const {
    Position start = 0;
    Position end = 0;
    for (Word word : words_) {
      while (word.bits != 0) {
        const Position next = word.first();
        if (next != end) {
          if (start != end) visit(start, end);
          start = next;
        }
        end = next + std::countr_one(word.bits >> next % word_size);
        word.bits &= ~low_mask(end - word.index * word_size);
      }
    }
    if (start != end) visit(start, end);
  }

 private:
  /// The words whose index is not below `index`.
  static std::span<const Word> from(std::span<const Word> words, uint32_t index) {
    if (words.empty() || words.front().index >= index) return words;
    if (words.size() > 1 && words[1].index >= index) return words.subspan(1);
    if (words.back().index < index) return {};
    // No two words have one index, so a set with few gaps leaves little to search.
    const auto first = words.end() - 1 - std::min<ptrdiff_t>(words.back().index - index, std::ssize(words) - 1);
    const auto last = words.begin() + std::min<ptrdiff_t>(index - words.front().index, std::ssize(words));
    return {std::partition_point(first, last, [&](const Word& word) { return word.index < index; }), words.end()};
  }
  void add_last(uint32_t index, uint64_t bits) {
    if (!words_.empty() && words_.back().index == index) {
      words_.back().bits |= bits;
    } else {
      words_.push_back({index, bits});
    }
  }

  SmallVector<Word, 2> words_;
};

}  // namespace prism::codegen
