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

  bool has_strong_alias = false;  ///< Whether a reference through another name is as good as one to itself.

  bool is_defined() const { return address.section || common_alignment != 0 || absolute_value; }
  bool is_local() const { return binding == Binding::Local && (address.section || absolute_value); }
  bool is_temporary() const {
    return is_local() && !is_listed && (is_unlisted || name.empty() || name.starts_with(".L"));
  }
  SymbolFacts facts() const {
    return {binding == Binding::Local && !is_local() ? Binding::Global : binding, type, visibility, other, is_odd};
  }
};

using ResolvedSymbols = IdVector<SymbolId, ResolvedSymbol>;

ResolvedSymbols resolve_symbols(const IdVector<SymbolId, Symbol>& declared, const Placement& placement,
                                std::vector<std::string>& errors);

}  // namespace prism::assembler
