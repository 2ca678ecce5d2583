// A hash table from words to lists of numbers, which tablegen fills at build time.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace prism::assembler {

/// FNV-1a.
constexpr uint32_t hash_word(std::string_view word) {
  uint32_t hash = 2166136261U;
  for (char character : word) hash = (hash ^ static_cast<uint8_t>(character)) * 16777619U;
  return hash;
}

struct WordIndex {
  struct Slot {
    uint32_t word;  ///< The offset of a string.
    uint16_t first_item;
    uint8_t length;
    uint8_t item_count;  ///< 0 in an empty slot.
  };
  std::span<const Slot> slots;  ///< A power of two of them. A word lies in the first free one from its hash on.
  const uint16_t* items;

  std::span<const uint16_t> find(std::string_view word, const char* strings) const {
    for (uint32_t index = hash_word(word);; ++index) {
      const Slot& slot = slots[index & (slots.size() - 1)];
      if (slot.item_count == 0 || std::string_view(strings + slot.word, slot.length) == word) {
        return {items + slot.first_item, slot.item_count};
      }
    }
  }
};

}  // namespace prism::assembler
