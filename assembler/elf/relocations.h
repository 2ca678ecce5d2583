// Settles the fixups that chunks left open: each is filled in, or becomes a relocation for the linker.
#pragma once

#include "assembler/elf/placement.h"
#include "assembler/elf/symbols.h"

namespace prism::assembler {

/// What `Relocation::symbol` holds until the symbol table is numbered: one of these tags and an index.
struct TargetTag {
  enum : uint32_t {
    Symbol = 0,
    Section = 1U << 30,
    Label = 2U << 30,  ///< Of the piece's chunk. It gets a symbol of its own.
    Mask = 3U << 30,
  };
};

/// Patches the piece's bytes and fills `placed.relocations`. It writes nothing else, so pieces can be done at once.
/// Returns the message for a reference that the file format cannot express, or nothing.
std::string relocate_piece(PlacedPiece& placed, const Placement& placement, const ResolvedSymbols& symbols);

}  // namespace prism::assembler
