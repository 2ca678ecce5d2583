// Gathers the pieces of all chunks into sections, and gives each its offset.
#pragma once

#include <string>
#include <vector>

#include "assembler/chunk.h"

namespace prism::assembler {

using SectionId = Id<struct SectionTag>;

/// A place in the object. Without a section, it is undefined.
struct Address {
  SectionId section;
  uint64_t offset = 0;
};

/// sh_type of the section that lists the members of a group. These come before all others, and have no pieces.
constexpr uint32_t group_section_type = 17;

struct OutputSection {
  Section attributes;
  uint64_t size = 0;
  uint64_t alignment = 1;
  size_t relocation_count = 0;
  SectionId group;  ///< The section that lists it, if it is in a group.
};

struct PlacedPiece {
  uint32_t chunk;  ///< An index into `Placement::chunks`.
  Piece* piece;
  Address address;
  uint64_t padding;  ///< Between the piece before and this one.
  std::vector<Relocation> relocations;
  size_t first_relocation = 0;  ///< Among those of its section.
};

struct PlacedChunk {
  const Chunk* chunk;
  uint32_t first_piece;  ///< An index into `Placement::pieces`.
};

struct Placement {
  IdVector<SectionId, OutputSection> sections;
  std::vector<PlacedChunk> chunks;
  std::vector<PlacedPiece> pieces;

  /// Of a label that is bound and does not stand for a symbol.
  Address address(uint32_t chunk, LabelId label) const;
};

Placement place_chunks(std::span<Chunk* const> chunks, std::vector<std::string>& errors);

}  // namespace prism::assembler
