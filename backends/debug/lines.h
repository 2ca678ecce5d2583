#pragma once

#include "backends/codegen/options.h"
#include "backends/debug/code_map.h"
#include "support/source_manager.h"

namespace prism::debug {

/// The number of a file in the line table, which counts from 1 before version 5, and in assembly text.
inline uint32_t file_number(FileId file, const codegen::Options& options) {
  return file.index + (options.dwarf_version < 5 || options.writes_text);
}

/// Adds the function's sequence of the line table to its chunk.
void add_lines(const CodeMap& code, const SourceManager& sources);

}  // namespace prism::debug
