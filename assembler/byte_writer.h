// Integers as bytes, in the target's byte order.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "support/target_facts.h"

namespace prism::assembler {

/// Stores the low `size` bytes of `value`, for sizes up to 8.
inline void store_integer(uint8_t* bytes, uint64_t value, unsigned size, ByteOrder order) {
  if (order == ByteOrder::Big) value = __builtin_bswap64(value) >> (64 - 8 * size);
  for (unsigned index = 0; index < size; ++index) bytes[index] = static_cast<uint8_t>(value >> (8 * index));
}

inline uint64_t load_integer(const uint8_t* bytes, unsigned size, ByteOrder order) {
  uint64_t value = 0;
  for (unsigned index = 0; index < size; ++index) value |= uint64_t{bytes[index]} << (8 * index);
  return order == ByteOrder::Big ? __builtin_bswap64(value) >> (64 - 8 * size) : value;
}

/// Replaces the bits of `mask` in the integer at `bytes` with those of `value`.
inline void store_bits(uint8_t* bytes, uint64_t value, uint64_t mask, unsigned size, ByteOrder order) {
  store_integer(bytes, (load_integer(bytes, size, order) & ~mask) | (value & mask), size, order);
}

/// Appends to a vector of bytes that it does not own.
class ByteWriter {
 public:
  ByteWriter(std::vector<uint8_t>& bytes, ByteOrder order) : bytes_(&bytes), order_(order) {}

  size_t size() const { return bytes_->size(); }
  ByteOrder order() const { return order_; }

  void u8(uint8_t value) { bytes_->push_back(value); }
  void u16(uint16_t value) { integer(value, 2); }
  void u32(uint32_t value) { integer(value, 4); }
  void u64(uint64_t value) { integer(value, 8); }
  void integer(uint64_t value, unsigned width);
  void uleb128(uint64_t value) { value < 0x80 ? u8(static_cast<uint8_t>(value)) : long_uleb128(value); }
  void sleb128(int64_t value);
  void bytes(std::span<const uint8_t> values) { bytes_->insert(bytes_->end(), values.begin(), values.end()); }
  void zeros(size_t count) { bytes_->resize(size() + count); }
  /// Writes the text and a terminating zero.
  void string(std::string_view text);
  /// Overwrites an integer written earlier, such as a length.
  void patch(size_t offset, uint64_t value, unsigned width) { store_integer(&(*bytes_)[offset], value, width, order_); }

 private:
  void long_uleb128(uint64_t value);

  std::vector<uint8_t>* bytes_;
  ByteOrder order_;
};

unsigned uleb128_size(uint64_t value);

}  // namespace prism::assembler
