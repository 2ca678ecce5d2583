#pragma once

#include <cstring>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace prism {

/// Allocates by bumping a pointer, and frees everything at once. Objects never move, and no destructor runs.
class Arena {
 public:
  template <class T, class... Arguments>
  T* make(Arguments&&... arguments) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (memory_.allocate(sizeof(T), alignof(T))) T{std::forward<Arguments>(arguments)...};
  }

  template <class T>
  std::span<T> copy(const T* items, size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (count == 0) return {};
    T* copied = static_cast<T*>(memory_.allocate(count * sizeof(T), alignof(T)));  // NOLINT(bugprone-sizeof-expression)
    std::uninitialized_copy_n(items, count, copied);
    return {copied, count};
  }

  std::string_view copy(std::string_view text) { return {copy(text.data(), text.size()).data(), text.size()}; }

 private:
  std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace prism
