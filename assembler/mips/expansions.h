// The ways in which macro instructions are expanded. A row of macros.table names one in its first operand.
#pragma once

#include <cstdint>

namespace prism::mips {

/// After each come the row's other operands. The first is a row or a choice that varies the expansion, and an `x` is
/// a register or a constant. A 64-bit row makes the whole expansion work on 64 bits.
struct Expansion {
  enum : int64_t {
    Same,            ///< row, its operands: only another spelling.
    Constant,        ///< addiu or daddiu, d, value
    Single,          ///< -, d, bits
    Double,          ///< -, d, bits
    Immediate,       ///< row for three registers, d, s, value
    Trap,            ///< row for two registers, s, value
    Absolute,        ///< sub or dsub, d, s
    Multiply,        ///< row, d, s, x
    MultiplyOrTrap,  ///< row, d, s, x
    Quotient,        ///< row, d, s, x
    Remainder,       ///< row, d, s, x
    RotateLeft,      ///< rotr or drotr, d, s, x
    RotateRight,     ///< rotr or drotr, d, s, x
    Set,             ///< Comparison, d, s, x
    Branch,          ///< Comparison, s, x, label
    Address,         ///< -, d, offset, base or none
    Access,          ///< row, t, offset, base or none
    Unaligned,       ///< row for the aligned access, t, offset, base or none
    Call,            ///< -, link, s
  };
};

/// Of `s` with `x`. With no bit set, it is whether `s` is less.
struct Comparison {
  enum : int64_t { Unsigned = 1, Swapped = 2, Inverted = 4, Equal = 8, Likely = 16 };
};

}  // namespace prism::mips
