// The syntax of constants that functions and initializers share.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "frontend/llvm/lexer.h"
#include "frontend/llvm/types.h"
#include "support/bits.h"

namespace prism::llvm {

/// The bits of a scalar in words of 64, the least significant first. Those beyond its width are zero.
using Bits = SmallVector<uint64_t, 2>;

/// `value` cut or extended by its sign to the width.
Bits bits_of(Int128 value, uint32_t width);
inline Uint128 low_bits(const Bits& bits) { return bits[0] | Uint128{bits.size() > 1 ? bits[1] : 0} << 64; }

/// `zeroinitializer`, `null`, `undef` or `poison`. The last two may be anything, and so are zero too.
bool accept_zero(Lexer& lexer, const Type* type);

/// A number, `true` or `false`.
std::optional<Bits> accept_number(Lexer& lexer, const Type* type);

/// `c"..."`
std::optional<std::string> accept_string(Lexer& lexer, const Type* type);

/// An aggregate or a vector in brackets. `read_element` gets each one's index, with the lexer after its type.
bool accept_elements(Lexer& lexer, TypeTable& types, const Type* type,
                     const std::function<void(uint64_t)>& read_element);

/// What an operation promises of its operands, as far as the IR has a use for it.
struct Promises {
  bool no_signed_wrap = false;
  bool exact = false;
};

Promises read_promises(Lexer& lexer);

/// After the first type of a `load` or a `getelementptr`, where LLVM before 3.7 had none.
void expect_comma_after_explicit_type(Lexer& lexer, std::string_view operation);

}  // namespace prism::llvm
