#include "assembler/elf/placement.h"

#include <algorithm>
#include <unordered_map>

#include "support/text.h"

namespace prism::assembler {
namespace {

/// A section that is named in the source may hold code, constants and variables: it gets the flags of them all.
bool merge_attributes(Section& merged, const Section& added) {
  const bool conflicts = merged.has(SectionFlag::ThreadLocal) != added.has(SectionFlag::ThreadLocal);
  if (merged.type == SectionType::NoBits) merged.type = added.type;
  merged.flags |= added.flags;
  if (merged.entry_size != added.entry_size) {
    merged.flags &= ~(SectionFlag::Merge | SectionFlag::Strings);
    merged.entry_size = 0;
  }
  return !conflicts;
}

bool holds_only_zeros(const Piece& piece) {
  return piece.fixups.empty() &&
         std::all_of(piece.bytes.begin(), piece.bytes.end(), [](uint8_t byte) { return byte == 0; });
}

void append_piece(PlacedPiece& placed, OutputSection& section, std::vector<std::string>& errors) {
  const Piece& piece = *placed.piece;
  if (!merge_attributes(section.attributes, piece.section)) {
    errors.push_back(concat("section '", piece.section.name, "' holds both thread-local and other data"));
  }
  if (piece.section.type == SectionType::NoBits && !holds_only_zeros(piece)) {
    errors.push_back(concat("only zero initializers are allowed in section '", piece.section.name, "'"));
  }
  placed.address.offset = align_up(section.size, piece.alignment);
  placed.padding = placed.address.offset - section.size;
  section.size = placed.address.offset + piece.size();
  section.alignment = std::max(section.alignment, piece.alignment);
}

}  // namespace

Address Placement::address(uint32_t chunk, LabelId label_id) const {
  const Label& label = chunks[chunk].chunk->label(label_id);
  PRISM_CHECK(label.anchor != Label::Anchor::Unbound && label.anchor != Label::Anchor::Symbol);
  const Address start = pieces[chunks[chunk].first_piece + label.piece.index].address;
  switch (label.anchor) {
    case Label::Anchor::SectionStart: return {start.section, 0};
    case Label::Anchor::SectionEnd: return {start.section, sections[start.section].size};
    default: return {start.section, start.offset + label.offset};
  }
}

Placement place_chunks(std::span<Chunk* const> chunks, std::vector<std::string>& errors) {
  Placement placement;
  std::unordered_map<std::string_view, SectionId> groups;
  std::vector<uint32_t> later_pieces;
  for (uint32_t index = 0; index < chunks.size(); ++index) {
    placement.chunks.push_back({chunks[index], static_cast<uint32_t>(placement.pieces.size())});
    for (Piece& piece : chunks[index]->pieces()) {
      const Section& section = piece.section;
      if (section.subsection != 0) later_pieces.push_back(placement.pieces.size());
      placement.pieces.push_back({index, &piece, {}, 0});
      if (section.group.empty() || !groups.try_emplace(section.group, SectionId(placement.sections.size())).second)
        continue;
      placement.sections.add(
          {{.name = ".group", .type = group_section_type, .group = section.group, .is_comdat = section.is_comdat}});
    }
  }

  std::unordered_map<std::string, SectionId> by_key;
  for (PlacedPiece& placed : placement.pieces) {
    const Section& section = placed.piece->section;
    const auto [entry, is_new] = by_key.try_emplace(section.key(), SectionId(placement.sections.size()));
    if (is_new)
      placement.sections.add(
          {.attributes = section, .group = section.group.empty() ? SectionId() : groups[section.group]});
    placed.address.section = entry->second;
    if (section.subsection == 0) append_piece(placed, placement.sections[entry->second], errors);
  }
  std::ranges::stable_sort(later_pieces, {},
                           [&](uint32_t index) { return placement.pieces[index].piece->section.subsection; });
  for (uint32_t index : later_pieces) {
    append_piece(placement.pieces[index], placement.sections[placement.pieces[index].address.section], errors);
  }
  return placement;
}

}  // namespace prism::assembler
