// Matches a statement against the syntax of a family's rows (docs/instruction-tables.md).
#pragma once

#include <optional>
#include <string_view>

#include "assembler/text/reader.h"

namespace prism::assembler {

std::optional<Match> match_rows(Assembly& assembly, std::string_view mnemonic, const Parser& operands);
/// Goes through the rows again, to say which came nearest.
StatementError explain_mismatch(Assembly& assembly, std::string_view mnemonic, const Parser& operands);

/// Fills in the operands that have no bit in `given`: by their ties, their `let` clauses, or their defaults.
void complete_operands(const InstructionSet& set, RowId row, Operand* operands, uint32_t given);

}  // namespace prism::assembler
