#include "backends/codegen/allocate/live_set.h"

namespace prism::codegen {

uint32_t LiveSet::size() const {
  uint32_t count = 0;
  for (const Word& word : words_) count += std::popcount(word.bits);
  return count;
}

bool LiveSet::contains(Position position) const {
  const auto rest = from(words(), position / word_size);
  return !rest.empty() && rest.front().index == position / word_size &&
         (rest.front().bits >> position % word_size & 1) != 0;
}

void LiveSet::append(Position start, Position end) {
  if (!empty()) start = std::max(start, last() + 1);
  if (start >= end) return;
  for (uint32_t index = start / word_size; index * word_size < end; ++index) add_last(index, mask(index, start, end));
}

void LiveSet::add(const LiveSet& other) {
  size_t missing = 0;
  std::span<const Word> rest = words();
  for (const Word& word : other.words_) {
    rest = from(rest, word.index);
    if (!rest.empty() && rest.front().index == word.index) {
      words_[words_.size() - rest.size()].bits |= word.bits;
    } else {
      ++missing;
    }
  }
  // Merges from the top down, until the last gap is closed.
  words_.resize(words_.size() + missing);
  Word* const first = words_.data();
  Word* unmoved_end = first + words_.size() - missing;
  for (auto word = other.words_.rbegin(); missing != 0; ++word) {
    Word* const above =
        std::partition_point(first, unmoved_end, [&](const Word& own) { return own.index <= word->index; });
    std::copy_backward(above, unmoved_end, unmoved_end + missing);
    unmoved_end = above;
    if (above == first || above[-1].index != word->index) above[--missing] = *word;
  }
}

LiveSet LiveSet::operator&(const LiveSet& other) const {
  LiveSet result;
  any_common(other, [&](Word word) {
    result.words_.push_back(word);
    return false;
  });
  return result;
}

LiveSet LiveSet::operator-(const LiveSet& other) const {
  LiveSet result;
  std::span<const Word> rest = other.words();
  for (Word word : words_) {
    rest = from(rest, word.index);
    if (!rest.empty() && rest.front().index == word.index) word.bits &= ~rest.front().bits;
    if (word.bits != 0) result.words_.push_back(word);
  }
  return result;
}

}  // namespace prism::codegen
