// What directives say about symbols, and how names become the symbols of an object.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/text/names.h"

namespace prism::assembler {

struct Symbols {
  /// What few symbols have.
  struct Details {
    std::optional<uint64_t> size;
    uint64_t common_alignment = 0;
    NameId weak_target;  ///< Of `.weakref`.
  };
  struct LateSize {
    NameId name;
    Value value;
    PlaceId place;
  };
  struct Version {
    NameId name;
    std::string_view versioned_name;
    bool removes_name;
  };
  std::map<NameId, Details> details;
  std::vector<LateSize> sizes;
  std::vector<Version> versions;
  std::set<std::string, std::less<>> pinned;  ///< The names in the expressions of `.eqv`.
  std::string source_name;
};

/// `.eqv` and `==`. GNU as computes the expression anew at each use. Here it is computed once, so what could make a
/// difference is refused.
void define_equivalent(Assembly& assembly, std::string_view name, Parser& expression);

/// Makes a label of each name of the chunk that is equated to a place in it, as far as that is known by now.
void place_aliases(Assembly& assembly);
/// After layout.
void settle_symbol_sizes(Assembly& assembly);
/// The number of a name's symbol, which `declare_symbols` describes later.
SymbolId symbol_for(Assembly& assembly, NameId id, Object& object);
/// Whether it has a symbol, or is in the file even if nothing refers to it.
bool wants_symbol(const Assembly& assembly, const Name& name);
void declare_symbols(Assembly& assembly, Object& object);

}  // namespace prism::assembler
