// Reads the rows of a table: syntax, encoding and clauses.
#pragma once

#include <vector>

#include "assembler/tablegen/lines.h"
#include "assembler/tablegen/table.h"

namespace prism::tablegen {

Row read_row(Scanner& scanner, const Table& table);

/// Reads `a b:kind c:kind?` up to a comma, "=" or the end. The name of a tied def is left as "d=n".
std::vector<RowOperand> read_operands(Scanner& scanner, const Table& table);

/// Reads registers, ranges of them and classes, up to a comma or the end.
std::vector<unsigned> read_registers(Scanner& scanner, const Table& table);

}  // namespace prism::tablegen
