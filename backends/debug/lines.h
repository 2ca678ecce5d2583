#pragma once

#include "backends/debug/code_map.h"
#include "support/source_manager.h"

namespace prism::debug {

/// The number of a file in the line table. Version 5 has a file 0 as well, but valgrind takes that for none.
inline uint32_t file_number(FileId file) { return file.index + 1; }

/// Adds the function's sequence of the line table to its chunk.
void add_lines(const CodeMap& code, const SourceManager& sources);

}  // namespace prism::debug
