// Writes an object as assembly text, for -S.
#pragma once

#include <string>

#include "assembler/object.h"

namespace prism::assembler {

/// The chunks and the symbols, which assemble to the same sections as `Object::write` makes. Code has transcripts.
/// .debug_line is left to `.loc`. `preamble` comes after the file's name, in .text.
std::string write_listing(const Object& object, std::string_view preamble);

/// How the text writes a symbol. One with no name of its own gets that of a temporary label.
std::string symbol_spelling(const Object& object, SymbolId symbol);

}  // namespace prism::assembler
