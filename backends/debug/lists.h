// A function's location lists and range lists. Functions make theirs side by side.
#pragma once

#include <functional>
#include <optional>

#include "assembler/object.h"
#include "backends/debug/function_info.h"
#include "middle/ir/module.h"

namespace prism::debug {

inline constexpr std::string_view location_lists_name = ".debug_loclists", range_lists_name = ".debug_rnglists";
/// What stands before the first list of each section.
inline constexpr uint32_t lists_header_size = 12;

/// Whether debug information may give a symbol's address. One that the code does not need may be nowhere.
using SymbolTest = std::function<bool(SymbolId)>;

struct FunctionLists {
  static constexpr uint32_t no_list = UINT32_MAX;

  std::optional<assembler::Chunk> chunk;
  // Offsets from the function's first list in each section.
  std::vector<uint32_t> locations;        ///< For each of the function's variables.
  IdVector<InstanceId, uint32_t> ranges;  ///< For each of its scopes that has several.
  uint32_t locations_size = 0, ranges_size = 0;
};

/// `start` is the function's address.
FunctionLists make_lists(const FunctionInfo& function, SymbolId start, const ir::Module& module,
                         const SymbolTest& exists, const assembler::Machine& machine);

/// Starts a section whose lists take `size` bytes in all.
void add_lists_header(assembler::Chunk& chunk, std::string_view section, uint64_t size);

}  // namespace prism::debug
