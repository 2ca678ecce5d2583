// The operands of an instruction as AT&T syntax writes them. Each shows by itself what it is, so they are read once,
// before any row is looked at.
#pragma once

#include <cstdint>
#include <optional>

#include "assembler/text/parser.h"
#include "assembler/x86/encoder.h"
#include "assembler/x86/operands.h"
#include "support/small_vector.h"

namespace prism::x86 {

struct Argument {
  /// The first four are in the order of the spellings of a register in the table.
  enum class Sort : uint8_t { Gpr64, Gpr32, Gpr16, Gpr8, Xmm, Mmx, Stack, Segment, Control, Debug, Immediate, Memory };

  Sort sort = Sort::Immediate;
  bool is_indirect = false;  ///< It has a `*`.
  uint8_t segment = 0;       ///< The prefix for the segment that memory is written with.
  /// A register as its kind wants it, the immediate, or the displacement in full.
  Operand value;
  Address address;

  bool is_gpr() const { return sort <= Sort::Gpr8; }
  bool is_memory() const { return sort == Sort::Memory; }
  /// Whether it is just an expression, which may also be the target of a branch.
  bool is_bare() const {
    return is_memory() && address.base.is_none() && address.index.is_none() && !address.has(AddressMode::Relative);
  }
};

using Arguments = SmallVector<Argument, 4>;

/// By the name that follows the `%`, in any case; `parser` is for the index of `%st(1)`.
std::optional<Argument> find_register(std::string_view name, assembler::Parser& parser);

/// Takes the rest of the statement. An address with no register has `address_bits`.
Arguments read_arguments(assembler::Parser& parser, unsigned mode, unsigned address_bits);

}  // namespace prism::x86
