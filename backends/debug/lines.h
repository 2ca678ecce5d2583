#pragma once

#include "backends/debug/code_map.h"
#include "support/source_manager.h"

namespace prism::debug {

/// The number of a file in the line table. Number 0 repeats the main file, which older readers expect as number 1.
inline uint32_t file_number(FileId file) { return file.index + 1; }

/// Adds the function's sequence of the line table to its chunk.
void add_lines(const CodeMap& code, const SourceManager& sources);

}  // namespace prism::debug
