// The tables of the "Exception Handling ABI for the Arm Architecture", which stand in for .eh_frame.
//
// .ARM.exidx has two words for each function: its address, and a little program that undoes its prologue. A program of
// more than three bytes lies in .ARM.extab instead. For `push {r4, lr}; sub sp, #16` it is 03 a8: add 16, pop r4 and
// lr.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "assembler/chunk.h"

namespace prism::arm {

/// Its steps run in the order in which they are added. A list has a bit for each register.
class UnwindProgram {
 public:
  void add_to_stack_pointer(int64_t amount);
  void set_stack_pointer(assembler::RegisterId from);
  void pop_integers(uint32_t list);
  /// What `vpush` saved, or with `has_format_word` what `fstmdbx` did. The list has no gaps.
  void pop_doubles(uint32_t list, bool has_format_word = false);
  void append(std::span<const uint8_t> more) { bytes_.insert(bytes_.end(), more.begin(), more.end()); }

  std::span<const uint8_t> bytes() const { return bytes_; }
  /// Whether personality routine 0 takes it, so that it can lie in the index itself.
  bool is_short() const { return bytes_.size() <= 3; }

  /// Writes it for one of the ABI's three personality routines.
  void write_compact(assembler::Chunk& chunk, unsigned routine) const;
  /// Writes it for any other, after that routine's address.
  void write_generic(assembler::Chunk& chunk, const assembler::Operand& routine) const;

 private:
  void write_words(assembler::Chunk& chunk, std::vector<uint8_t> header) const;

  std::vector<uint8_t> bytes_;
};

/// The sections that describe a section of code.
assembler::Section unwind_index_section(const assembler::Section& code);
assembler::Section unwind_table_section(const assembler::Section& code);

/// Adds a word that holds the distance to `target` in 31 bits.
void add_unwind_reference(assembler::Chunk& chunk, const assembler::Operand& target);

}  // namespace prism::arm
