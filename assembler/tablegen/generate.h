// Writes a table as C++: a header of names, and the constant data behind `assembler::InstructionSet`.
#pragma once

#include <string>

#include "assembler/tablegen/table.h"

namespace prism::tablegen {

std::string generate_header(const Table& table);
std::string generate_source(const Table& table);

}  // namespace prism::tablegen
