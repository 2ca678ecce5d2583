// Typed 32-bit indices, and the arrays that they index.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace prism {

/// An index that only fits arrays of its own kind. A default id is "none" and tests false.
template <class Tag>
struct Id {
  static constexpr uint32_t none = UINT32_MAX;
  uint32_t index = none;

  constexpr Id() = default;
  constexpr explicit Id(size_t position) : index(static_cast<uint32_t>(position)) {}
  constexpr explicit operator bool() const { return index != none; }
  friend constexpr auto operator<=>(Id, Id) = default;
  friend constexpr size_t hash_value(Id id) { return id.index; }
};

/// The ids from 0 up to a count, for range-based loops.
template <class IdType>
struct IdRange {
  struct Iterator {
    uint32_t index;
    IdType operator*() const { return IdType(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };
  uint32_t count = 0;
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count}; }
};

/// A vector indexed by one kind of id. Adding an element may move the others.
template <class IdType, class T>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(size_t count, const T& value = T()) : items_(count, value) {}

  decltype(auto) operator[](IdType id) { return items_[id.index]; }
  decltype(auto) operator[](IdType id) const { return items_[id.index]; }
  IdType add(T item) {
    items_.push_back(std::move(item));
    return IdType(items_.size() - 1);
  }
  /// Makes the element in its place, for those that are costly to move.
  IdType add() {
    items_.emplace_back();
    return IdType(items_.size() - 1);
  }

  uint32_t size() const { return static_cast<uint32_t>(items_.size()); }
  bool empty() const { return items_.empty(); }
  bool contains(IdType id) const { return id.index < items_.size(); }
  IdRange<IdType> ids() const { return {size()}; }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

  void assign(size_t count, const T& value) { items_.assign(count, value); }
  void resize(size_t count) { items_.resize(count); }
  void resize(size_t count, const T& value) { items_.resize(count, value); }
  void reserve(size_t count) { items_.reserve(count); }
  void clear() { items_.clear(); }

 private:
  std::vector<T> items_;
};

/// A name in the object file. The IR and the assembler number symbols alike.
using SymbolId = Id<struct SymbolTag>;

}  // namespace prism
