#include "assembler/elf/symbols.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "support/text.h"

namespace prism::assembler {
namespace {

void add_definitions(ResolvedSymbols& symbols, const Placement& placement, std::vector<std::string>& errors) {
  for (uint32_t index = 0; index < placement.chunks.size(); ++index) {
    const Chunk& chunk = *placement.chunks[index].chunk;
    for (const Definition& definition : chunk.definitions()) {
      PRISM_CHECK(symbols.contains(definition.symbol));
      ResolvedSymbol& symbol = symbols[definition.symbol];
      if (symbol.address.section) errors.push_back(concat("symbol '", symbol.name, "' is already defined"));
      symbol.address = placement.address(index, definition.start);
      if (definition.end) symbol.size = placement.address(index, definition.end).offset - symbol.address.offset;
      symbol.other = definition.other;
      symbol.size = symbol.stated_size.value_or(symbol.size);
      symbol.is_odd =
          symbol.stated_odd.value_or(chunk.machine().odd_function_addresses && symbol.facts().is_function());
      symbol.common_alignment = 0;
    }
  }
}

bool has_definition(const ResolvedSymbol& symbol) { return symbol.is_defined() || symbol.alias_of; }

/// The one that is defined speaks for both, or else the first.
void join(ResolvedSymbols& symbols, SymbolId& kept_id, SymbolId other_id, std::vector<std::string>& errors) {
  if (has_definition(symbols[kept_id]) && has_definition(symbols[other_id])) {
    const bool both_local = symbols[kept_id].binding == Binding::Local && symbols[other_id].binding == Binding::Local;
    if (!both_local) errors.push_back(concat("symbol '", symbols[kept_id].name, "' is already defined"));
    return;
  }
  if (has_definition(symbols[other_id])) std::swap(kept_id, other_id);
  ResolvedSymbol& kept = symbols[kept_id];
  ResolvedSymbol& other = symbols[other_id];
  other.stands_for = kept_id;
  if (other.binding == Binding::Weak && kept.binding == Binding::Global) kept.binding = Binding::Weak;
  if (other.is_stated && !other.alias_of && kept.binding == Binding::Local) kept.binding = other.binding;
  if (kept.visibility == Visibility::Default) kept.visibility = other.visibility;
  if (kept.type == SymbolType::None) kept.type = other.type;
}

void join_equal_names(ResolvedSymbols& symbols, std::vector<std::string>& errors) {
  boost::unordered_flat_map<std::string_view, SymbolId, std::hash<std::string_view>> by_name(symbols.size());
  for (SymbolId id : symbols.ids()) {
    if (symbols[id].name.empty()) continue;
    const auto [entry, is_new] = by_name.try_emplace(symbols[id].name, id);
    if (!is_new) join(symbols, entry->second, id, errors);
  }
  for (ResolvedSymbol& symbol : symbols) symbol.stands_for = symbols[symbol.stands_for].stands_for;
}

/// A versioned name is a second one for a symbol that is defined, and the only one for any other.
void add_version(ResolvedSymbol& version, ResolvedSymbol& target) {
  if (target.is_defined() && !version.replaces_target) {
    version.binding = target.binding;
    version.visibility = target.visibility;
    return;
  }
  target.name = version.name;
  target.has_strong_alias = true;
}

void copy_definition(ResolvedSymbol& alias, ResolvedSymbol& target, std::vector<std::string>& errors) {
  if (alias.is_version) add_version(alias, target);
  target.has_strong_alias |= alias.is_stated;
  alias.alias_of = {};
  alias.address = target.address;
  alias.absolute_value = target.absolute_value;
  alias.size = alias.stated_size.value_or(target.size);
  alias.other = target.other;
  alias.is_odd = target.is_odd;
  if (alias.type == SymbolType::None || target.type == SymbolType::IndirectFunction) alias.type = target.type;
  if ((target.address.section || target.absolute_value) && alias.name != target.name) return;
  alias.stands_for = target.stands_for;
  if (alias.binding == Binding::Global) {
    errors.push_back(concat("'", alias.name, "' is aliased to the undefined symbol '", target.name, "'"));
  }
}

void follow_aliases(ResolvedSymbols& symbols, std::vector<std::string>& errors) {
  std::vector<SymbolId> chain;
  for (SymbolId target : symbols.ids()) {
    chain.clear();
    for (; symbols[target].alias_of; target = symbols[symbols[target].alias_of].stands_for) {
      if (chain.size() > symbols.size())
        return errors.push_back(concat("'", symbols[target].name, "' is an alias of itself"));
      chain.push_back(target);
    }
    for (SymbolId alias : chain) copy_definition(symbols[alias], symbols[target], errors);
  }
  for (ResolvedSymbol& symbol : symbols) symbol.stands_for = symbols[symbol.stands_for].stands_for;
}

}  // namespace

ResolvedSymbols resolve_symbols(const IdVector<SymbolId, Symbol>& declared, const Placement& placement,
                                std::vector<std::string>& errors) {
  ResolvedSymbols symbols;
  symbols.reserve(declared.size());
  for (SymbolId id : declared.ids()) symbols.add({declared[id], id});
  add_definitions(symbols, placement, errors);
  join_equal_names(symbols, errors);
  follow_aliases(symbols, errors);
  return symbols;
}

}  // namespace prism::assembler
