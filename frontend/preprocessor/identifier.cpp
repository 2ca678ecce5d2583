// The table of identifiers: open addressing with linear probing, at most half full.
#include "frontend/preprocessor/identifier.h"

#include <cstring>

#include "support/bits.h"

namespace prism::frontend {
namespace {

enum class Dialects : uint8_t { All, Gnu, C99, C99OrGnu, C23, C23OrGnu };

bool includes(Dialects dialects, const LanguageOptions& language) {
  const bool is_gnu = language.gnu_keywords;
  switch (dialects) {
    case Dialects::All: return true;
    case Dialects::Gnu: return is_gnu;
    case Dialects::C99: return language.at_least(Standard::C99);
    case Dialects::C99OrGnu: return language.at_least(Standard::C99) || is_gnu;
    case Dialects::C23: return language.at_least(Standard::C23);
    case Dialects::C23OrGnu: return language.at_least(Standard::C23) || is_gnu;
  }
  return false;
}

struct Keyword {
  std::string_view spelling;
  TokenKind kind;
  Dialects dialects;
};

constexpr Keyword keywords[] = {
#define KEYWORD(kind, spelling, dialects) {spelling, TokenKind::kind, Dialects::dialects},
#define ALIAS(kind, spelling, dialects) {spelling, TokenKind::kind, Dialects::dialects},
#include "frontend/preprocessor/token_kinds.def"
};

constexpr size_t initial_slots = 4096;

template <class Word>
uint64_t load(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

uint64_t mix(uint64_t state, uint64_t word) {
  const Uint128 product = Uint128{state ^ word} * 0x9e3779b97f4a7c15;
  return static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product);
}

/// Most names are short, so those are read in overlapping pieces without a loop.
uint32_t hash_name(std::string_view name) {
  const char* bytes = name.data();
  const size_t size = name.size();
  uint64_t state = size;
  uint64_t last = 0;
  if (size >= 8) {
    for (size_t offset = 0; offset + 8 < size; offset += 8) state = mix(state, load<uint64_t>(bytes + offset));
    last = load<uint64_t>(bytes + size - 8);
  } else if (size >= 4) {
    last = load<uint32_t>(bytes) << 32 | load<uint32_t>(bytes + size - 4);
  } else if (size > 0) {
    last = load<uint8_t>(bytes) << 24 | load<uint8_t>(bytes + size / 2) << 16 | load<uint8_t>(bytes + size - 1) << 8;
  }
  return static_cast<uint32_t>(mix(state, last));
}

/// The same pieces spare a call of `memcmp`.
bool is_same(std::string_view one, std::string_view other) {
  const size_t size = one.size();
  if (size != other.size() || size == 0) return size == other.size();
  const auto agree = [&]<class Word>(Word, size_t offset) {
    return load<Word>(&one[offset]) == load<Word>(&other[offset]);
  };
  if (size < 4) return one[0] == other[0] && one[size / 2] == other[size / 2] && one[size - 1] == other[size - 1];
  if (size < 8) return agree(uint32_t(), 0) && agree(uint32_t(), size - 4);
  return size <= 16 ? agree(uint64_t(), 0) && agree(uint64_t(), size - 8) : one == other;
}

}  // namespace

std::string_view describe(TokenKind kind) {
  static constexpr std::string_view descriptions[] = {
#define TOKEN(kind, description) description,
#include "frontend/preprocessor/token_kinds.def"
  };
  return descriptions[static_cast<size_t>(kind)];
}

IdentifierTable::IdentifierTable(const LanguageOptions& language) : slots_(initial_slots) {
  for (const Keyword& keyword : keywords) {
    if (includes(keyword.dialects, language)) intern(keyword.spelling)->kind = keyword.kind;
  }
}

Identifier* IdentifierTable::intern(std::string_view name) {
  const uint32_t hash = hash_name(name);
  const size_t mask = slots_.size() - 1;
  for (size_t index = hash & mask;; index = (index + 1) & mask) {
    Slot& slot = slots_[index];
    if (!slot.identifier) return add(slot, hash, name);
    if (slot.hash == hash && is_same(slot.identifier->name, name)) return slot.identifier;
  }
}

[[gnu::noinline]] Identifier* IdentifierTable::add(Slot& slot, uint32_t hash, std::string_view name) {
  auto* identifier = arena_.make<Identifier>(arena_.copy(name));
  slot = {hash, identifier};
  if (++count_ * 2 <= slots_.size()) return identifier;

  std::vector<Slot> larger(slots_.size() * (slots_.size() == initial_slots ? 4 : 2));
  const size_t mask = larger.size() - 1;
  for (const Slot& old : slots_) {
    if (!old.identifier) continue;
    size_t index = old.hash & mask;
    while (larger[index].identifier) index = (index + 1) & mask;
    larger[index] = old;
  }
  slots_ = std::move(larger);
  return identifier;
}

}  // namespace prism::frontend
