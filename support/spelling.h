// Finds the name that a misspelled one was probably meant to be.
#pragma once

#include <string_view>

namespace prism {

/// How many characters must be added, removed, changed or swapped with the next to turn one word into the other.
size_t edit_distance(std::string_view from, std::string_view to);

class Speller {
 public:
  explicit Speller(std::string_view written) : written_(written) {}

  /// The candidate must outlive the speller. Of two that are equally near, the first wins.
  void consider(std::string_view candidate);
  /// Empty if none is near enough to be worth a mention.
  std::string_view best() const { return best_; }

 private:
  std::string_view written_;
  std::string_view best_;
  size_t best_distance_ = 0;
};

}  // namespace prism
