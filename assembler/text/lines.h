// The line table of an assembly file: from its `.file` and `.loc` directives, or under -g from its own lines.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/line_table.h"
#include "assembler/text/names.h"

namespace prism::assembler {

struct Lines {
  /// A name for how many rows before this one have the same address.
  struct View {
    NameId name;
    PieceId piece;
    uint32_t row;
  };
  std::vector<std::string> files;  ///< By their numbers. Number 0 is there only in DWARF 5.
  std::string directory;
  bool is_stated = false;  ///< Whether the text numbers its files itself.
  IdVector<PieceId, std::vector<LineEntry>> rows;
  std::vector<View> views;
  LineEntry next;
  bool is_pending = false;  ///< Whether `next` waits for an instruction.

  // Where the text's own lines are described.
  uint32_t source_file = UINT32_MAX;  ///< The source's number for `next.file`.
  std::map<std::string_view, uint32_t> file_numbers;
};

/// Before each instruction.
void note_instruction(Assembly& assembly);
/// After the chunk is measured.
void number_views(Assembly& assembly);
/// After layout: adds .debug_line, and a unit of .debug_info for it unless the text has its own.
void add_line_table(Assembly& assembly, std::string_view source_name);

}  // namespace prism::assembler
