// Writes a relocatable ELF file, of either class and byte order.
#pragma once

#include <span>
#include <string_view>

#include "assembler/object.h"

namespace prism::assembler {

/// The chunks are laid out and in their final order. Their bytes are patched in place.
ObjectFile write_elf(const Machine& machine, std::string_view source_name, const IdVector<SymbolId, Symbol>& symbols,
                     std::span<Chunk* const> chunks, const ParallelFor& parallel_for);

}  // namespace prism::assembler
