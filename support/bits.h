// Arithmetic on the target's integers, which never leans on the width of the host's.
#pragma once

#include <bit>
#include <cstdint>

namespace prism {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

/// The lowest `bits` bits set, for 0 to 64 bits.
constexpr uint64_t low_mask(unsigned bits) { return bits >= 64 ? ~uint64_t{0} : (uint64_t{1} << bits) - 1; }

constexpr uint64_t zero_extend(uint64_t value, unsigned bits) { return value & low_mask(bits); }

/// For 1 to 64 bits.
constexpr int64_t sign_extend(uint64_t value, unsigned bits) {
  return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
}

constexpr bool fits_signed(int64_t value, unsigned bits) { return value == sign_extend(value, bits); }
constexpr bool fits_unsigned(uint64_t value, unsigned bits) { return value == zero_extend(value, bits); }

/// `alignment` is a power of two.
constexpr uint64_t align_up(uint64_t value, uint64_t alignment) { return (value + alignment - 1) & ~(alignment - 1); }

/// The alignment of an address that lies `offset` bytes from one with `alignment`.
constexpr uint64_t alignment_at(uint64_t alignment, uint64_t offset) {
  return uint64_t{1} << std::countr_zero(alignment | offset);
}

}  // namespace prism
