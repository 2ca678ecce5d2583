// Gives each symbol its address, joins those of one name, and follows aliases.
#pragma once

#include <string>
#include <vector>

#include "assembler/elf/placement.h"
#include "assembler/object.h"

namespace prism::assembler {

struct ResolvedSymbol : Symbol {
  /// The symbol that references to this one mean: itself, another of its name, or the undefined target of an alias.
  SymbolId stands_for;
  Address address;
  uint64_t size = 0;
  uint8_t other = 0;
  bool is_odd = false;  ///< Whether its value has bit 0 set, as for a Thumb function.

  bool is_defined() const { return address.section || common_alignment != 0; }
  bool is_local() const { return binding == Binding::Local && address.section; }
  bool is_temporary() const { return is_local() && (name.empty() || name.starts_with(".L")); }
};

using ResolvedSymbols = IdVector<SymbolId, ResolvedSymbol>;

ResolvedSymbols resolve_symbols(const IdVector<SymbolId, Symbol>& declared, const Placement& placement,
                                std::vector<std::string>& errors);

}  // namespace prism::assembler
