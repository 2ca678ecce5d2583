// Operands of instructions whose values are known only after later statements, as in `mov r0, #(end - start)`.
//
// The form of an instruction depends on its operands, and their values on the forms of instructions. So an operand is
// taken on trust, and checked once the text is laid out. If any was wrong, the text is read again with the values
// found, until they hold. Most texts are read once.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <optional>
#include <string>

#include "assembler/text/names.h"

namespace prism::assembler {

/// A constant, or a name with an addend.
struct Guess {
  int64_t addend = 0;
  std::string name;

  bool operator==(const Guess&) const = default;
};

/// By the number of the statement, and a hash of the expression's text.
using Guesses = boost::unordered_flat_map<uint64_t, Guess>;

struct Assumption {
  enum class Kind : uint8_t {
    Reference,  ///< It was taken as it stands, unless there was a guess.
    Opaque,     ///< It was taken for 0, unless there was a guess.
    Unused,     ///< Likewise, by a row that did not match.
    Local,      ///< It is a name that was taken to be local.
    NotLocal,
  };
  uint64_t key;
  Value value;
  PlaceId place;
  Kind kind;
  int64_t addend = 0;  ///< Of the reference that it was taken for.
};

}  // namespace prism::assembler
