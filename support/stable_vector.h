#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <utility>

#include "support/id.h"

namespace prism {

/// An array whose elements never move. One thread appends while others read the elements they were told about.
/// Each chunk is twice as large as the one before it, so the table of chunks has a fixed size.
template <class IdType, class T>
class StableVector {
 public:
  StableVector() = default;
  StableVector(const StableVector&) = delete;
  StableVector& operator=(const StableVector&) = delete;
  ~StableVector() {
    for (IdType id : ids()) std::destroy_at(address(id.index));
    for (unsigned chunk = 0; chunk < chunks_.size() && chunks_[chunk]; ++chunk) {
      std::allocator<T>().deallocate(chunks_[chunk], capacity(chunk));
    }
  }

  T& operator[](IdType id) { return *address(id.index); }
  const T& operator[](IdType id) const { return *address(id.index); }
  uint32_t size() const { return size_.load(std::memory_order_acquire); }
  IdRange<IdType> ids() const { return {size()}; }

  IdType add(T item) {
    const uint32_t index = size();
    const unsigned chunk = chunk_of(index);
    if (!chunks_[chunk]) chunks_[chunk] = std::allocator<T>().allocate(capacity(chunk));
    std::construct_at(address(index), std::move(item));
    size_.store(index + 1, std::memory_order_release);
    return IdType(index);
  }

 private:
  static constexpr unsigned first_chunk_bits = 6;
  static constexpr size_t capacity(unsigned chunk) { return size_t{1} << (chunk + first_chunk_bits); }
  static unsigned chunk_of(uint32_t index) { return std::bit_width(index + capacity(0)) - 1 - first_chunk_bits; }
  T* address(uint32_t index) const {
    const unsigned chunk = chunk_of(index);
    return chunks_[chunk] + (index + capacity(0) - capacity(chunk));
  }

  std::array<T*, 33 - first_chunk_bits> chunks_{};
  std::atomic<uint32_t> size_ = 0;
};

}  // namespace prism
