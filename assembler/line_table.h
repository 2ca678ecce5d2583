// The DWARF line table. Each function's sequence is encoded in its own chunk; the header comes last.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "assembler/chunk.h"

namespace prism::assembler {

class Object;

struct LineEntry {
  LabelId label;
  uint32_t file = 0;  ///< An index into the header's files.
  uint32_t line = 0;
  uint32_t column = 0;
  bool is_statement = true;
  bool prologue_end = false;
  bool epilogue_begin = false;
  bool starts_block = false;
  bool resets_view = false;  ///< Whether it counts as the first row at its address, even if it is not.
  uint32_t discriminator = 0;
};

/// Adds a sequence to .debug_line for the code from `start` to `end`, which is laid out. The entries are in address
/// order; each makes one row, and those at `end` are left out unless `keeps_last` is set.
void add_line_sequence(Chunk& chunk, LabelId start, LabelId end, std::span<const LineEntry> entries,
                       bool keeps_last = false);

struct LineFile {
  std::string_view name;
  uint32_t directory = 0;
};

/// Puts the header before the sequences. Directory 0 is that of the compilation, and the first file the main one.
/// A unit refers to the table by `section_start(Section::debug(".debug_line"))`.
void add_line_header(Object& object, unsigned version, std::span<const std::string_view> directories,
                     std::span<const LineFile> files);
/// Likewise, into a chunk that is going to hold all of the section.
void add_line_header(Chunk& chunk, unsigned version, std::span<const std::string_view> directories,
                     std::span<const LineFile> files);

}  // namespace prism::assembler
