#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace prism {

/// A list for each id, all in one array, made by a counting sort. Each list keeps the order in which it was given.
template <class IdType, class T>
class Buckets {
 public:
  Buckets() = default;
  Buckets(size_t id_count, const std::vector<std::pair<IdType, T>>& entries)
      : starts_(id_count + 2), items_(entries.size()) {
    // Counted two places up, so that filling a list moves its start to where the next one's is read.
    for (const auto& entry : entries) ++starts_[entry.first.index + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [id, item] : entries) items_[starts_[id.index + 1]++] = item;
  }

  std::span<const T> operator[](IdType id) const {
    return {items_.data() + starts_[id.index], items_.data() + starts_[id.index + 1]};
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<T> items_;
};

}  // namespace prism
