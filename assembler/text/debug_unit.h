// The one DWARF entry that describes an assembly file, through which a debugger finds its line table.
#pragma once

#include <string_view>
#include <vector>

#include "assembler/chunk.h"

namespace prism::assembler {

struct DebugUnit {
  struct Range {
    LabelId start, end;
  };
  unsigned version = 5;
  std::string_view name, directory, producer;
  std::vector<Range> ranges;  ///< They are laid out.
};

void add_debug_unit(Chunk& chunk, const DebugUnit& unit);

}  // namespace prism::assembler
