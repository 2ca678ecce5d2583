// The calls that were under way at a fault, and the text that reports both.
#pragma once

#include <string>
#include <vector>

#include "middle/interpreter/fault.h"
#include "middle/interpreter/routine.h"

namespace prism::interpreter {

struct Backtrace {
  /// A function of the program at an instruction, or one of the library.
  struct Entry {
    const Routine* routine = nullptr;
    ir::ValueId instruction;
    std::string_view library_name;
  };

  /// Of a deep stack, only this many of the innermost calls are kept, and the outermost.
  static constexpr size_t inner_count = 16, outer_count = 4;

  std::vector<Entry> entries;  ///< The innermost first.
  size_t left_out = 0;

  /// The innermost place that is the program's own, and not in a system header.
  Site site() const;
};

/// `file:line:column: error: ...`, a line for each call, inlined or not, and the notes.
std::string describe(const Fault& fault, const Backtrace& backtrace);

}  // namespace prism::interpreter
