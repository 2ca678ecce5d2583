#include "support/spelling.h"

#include <strings.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace prism {
namespace {

/// Comparing two words takes the product of their lengths.
constexpr size_t longest_word = 100;

}  // namespace

size_t edit_distance(std::string_view from, std::string_view to) {
  // Entry j of a row is the distance from a prefix of `from` to the first j characters of `to`.
  std::vector<size_t> row(to.size() + 1), previous(row), before_previous(row);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= from.size(); ++i) {
    before_previous.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min({previous[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1), previous[j] + 1, row[j - 1] + 1});
      const bool are_swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
      if (are_swapped) row[j] = std::min(row[j], before_previous[j - 2] + 1);
    }
  }
  return row.back();
}

void Speller::consider(std::string_view candidate) {
  const size_t shorter = std::min(written_.size(), candidate.size());
  const size_t longer = std::max(written_.size(), candidate.size());
  const size_t limit = best_.empty() ? longer / 3 : best_distance_;
  if (candidate == written_ || longer > longest_word || longer - shorter > limit) return;
  const bool differs_in_case = shorter == longer && strncasecmp(written_.data(), candidate.data(), longer) == 0;
  const size_t distance = differs_in_case ? 0 : edit_distance(written_, candidate);
  if (distance > limit || (distance == limit && !best_.empty())) return;
  best_ = candidate;
  best_distance_ = distance;
}

}  // namespace prism
