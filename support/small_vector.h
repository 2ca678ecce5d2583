#pragma once

#include <boost/container/small_vector.hpp>
#include <span>

namespace prism {

/// A vector that holds its first `Count` elements without allocating.
template <class T, size_t Count>
using SmallVector = boost::container::small_vector<T, Count>;

/// Boost's iterators do not declare themselves contiguous, so the conversion to a span is spelled out.
template <class Vector>
auto as_span(Vector& vector) {
  return std::span(vector.data(), vector.size());
}

}  // namespace prism
