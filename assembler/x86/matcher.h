// Finds the row for a mnemonic and its operands.
#pragma once

#include <string>
#include <string_view>

#include "assembler/text/reader.h"
#include "assembler/x86/arguments.h"

namespace prism::x86 {

struct Statement {
  std::string_view mnemonic;
  Arguments arguments;
  Prefixes prefixes;
  /// Whether instructions on the stack have 32 bits in 16-bit mode, as after `.code16gcc`.
  bool has_wide_stack = false;
};

struct Choice {
  assembler::Match match;
  assembler::Encoding encoding;
  bool has_guessed_size = false;  ///< Neither a suffix nor a register tells the size of the operation.
};

/// Abandons the statement if there is no row. `parser` is that of the statement.
Choice choose_row(const Machine& machine, const Statement& statement, const assembler::Parser& parser);

}  // namespace prism::x86
