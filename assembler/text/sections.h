// The sections of assembly text, and the section stack.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "assembler/text/source.h"

namespace prism::assembler {

struct Sections {
  struct Choice {
    PieceId current, previous;
  };
  std::map<std::string, Section> declared;  ///< By key. The first directive that names a section gives its attributes.
  std::map<std::pair<std::string, uint32_t>, PieceId> pieces;  ///< Of the current chunk, by key and subsection.
  PieceId previous;
  std::vector<Choice> stack;
  std::optional<int64_t> absolute_offset;   ///< After `.struct`, labels are numbers and data only counts.
  IdVector<PieceId, LabelId> starts, ends;  ///< Once the sections are closed.
};

void begin_sections(Assembly& assembly);
/// Places the waiting literals, and marks the end of each piece.
void close_sections(Assembly& assembly);

}  // namespace prism::assembler
