// The alignments that a file's `target datalayout` gives to its types. They differ between versions of LLVM for one
// target, and the file's offsets were computed with them, so they take the place of the target's own.
#pragma once

#include <cstdint>
#include <map>

#include "frontend/llvm/lexer.h"
#include "support/target_facts.h"

namespace prism::llvm {

class DataLayout {
 public:
  /// For a file that states none: as C has it.
  explicit DataLayout(const TargetFacts& target);
  /// `layout` is the string. It is an error if its pointers or its byte order are not the target's.
  DataLayout(const TargetFacts& target, const Token& layout);

  uint32_t integer_alignment(uint32_t bits) const;
  uint32_t float_alignment(uint32_t bits) const { return exact_or_natural(floats_, bits); }
  uint32_t vector_alignment(uint64_t bits) const { return exact_or_natural(vectors_, bits); }

 private:
  using Alignments = std::map<uint64_t, uint32_t>;  ///< In bytes, by the width in bits.

  static uint32_t exact_or_natural(const Alignments& alignments, uint64_t bits);

  Alignments integers_ = {{8, 1}, {16, 2}, {32, 4}, {64, 4}};
  Alignments floats_, vectors_;
};

}  // namespace prism::llvm
