// A function's location lists and range lists. Functions make theirs side by side.
#pragma once

#include <functional>
#include <span>

#include "assembler/dwarf.h"
#include "assembler/object.h"
#include "backends/debug/function_info.h"
#include "middle/ir/debug_info.h"

namespace prism::debug {

/// Whether debug information may give a symbol's address. One that the code does not need may be nowhere.
using SymbolTest = std::function<bool(SymbolId)>;

struct FunctionLists {
  static constexpr uint32_t no_list = UINT32_MAX;

  // Offsets from `locations_start` and `ranges_start`.
  std::vector<uint32_t> locations;                 ///< For each of the function's variables.
  IdVector<InstanceId, uint32_t> ranges;           ///< For each of its scopes that has several.
  uint64_t locations_start = 0, ranges_start = 0;  ///< Within their sections.
};

struct PlacedFunction {
  SymbolId symbol;
  SymbolId start;  ///< A symbol for its first instruction, which nothing can interpose.
  FunctionInfo* info;
};

/// Appends the lists to the object, with the range list of the whole unit first. The whereabouts are spent afterwards.
std::vector<FunctionLists> add_lists(std::span<const PlacedFunction> functions, const ir::DebugInfo& debug,
                                     const SymbolTest& exists, const Dialect& dialect, assembler::Object& object,
                                     const assembler::ParallelFor& parallel_for);

}  // namespace prism::debug
