// Chooses and numbers the symbols of the file, and encodes .symtab and .strtab.
#pragma once

#include <string_view>
#include <vector>

#include "assembler/elf/placement.h"
#include "assembler/elf/symbols.h"

namespace prism::assembler {

/// From this index on, a section's number does not fit the 16-bit fields of ELF (SHN_LORESERVE).
constexpr uint32_t first_reserved_section = 0xff00;
/// Stands in such a field for a number that is stored elsewhere (SHN_XINDEX).
constexpr uint32_t extended_section = 0xffff;

/// The file's section 0 is the null section; those of the placement follow in order.
inline uint32_t section_index(SectionId id) { return id.index + 1; }

struct SymbolTable {
  std::vector<uint8_t> entries;
  std::vector<uint8_t> names;
  std::vector<uint8_t> section_indices;  ///< .symtab_shndx, or empty if no section needs it.
  uint32_t first_global = 0;
  std::vector<uint32_t> signatures;  ///< The symbol that names each group.
};

/// It also replaces the tagged target of each relocation by its index in the table.
SymbolTable make_symbol_table(const Machine& machine, std::string_view source_name, const ResolvedSymbols& symbols,
                              Placement& placement);

}  // namespace prism::assembler
