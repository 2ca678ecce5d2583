// The operand kinds that are particular to PowerPC.
#pragma once

#include <optional>
#include <string_view>

#include "assembler/operand_kinds.h"
#include "assembler/powerpc/instructions.h"
#include "assembler/powerpc/relocations.h"

namespace prism::powerpc {

/// A 16-bit number that is a multiple of `1 << shift`, or a reference that gives one.
struct Half {
  /// `High` and `Either` are signed and unsigned, but text may write them the other way too.
  enum Sign : uint8_t { Signed, Unsigned, High, Either };
  Sign sign;
  unsigned shift = 0;

  std::optional<assembler::Encoded> encode(const assembler::Operand& operand) const;
  bool parse(assembler::Parser& parser, assembler::Operand& operand) const;
};

/// Fills no field, and tells the linker which thread-local variable an instruction is for.
struct TlsMarker {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand) {
    return encode_reference(
        operand,
        {{Modifier::tls, Reloc::TlsAdd}, {Modifier::tlsgd, Reloc::TlsCall}, {Modifier::tlsld, Reloc::TlsModuleCall}});
  }
};

/// Where a branch goes: a reference, or a number of bytes.
struct Destination {
  unsigned bits;
  assembler::RelocationType relocation;

  std::optional<assembler::Encoded> encode(const assembler::Operand& operand) const;
};

/// A register where the number of r0 stands for zero, and is written so.
struct BaseOrZero {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand) {
    return assembler::Encoded{operand.id - Reg::r0};
  }
  static void print(assembler::Printer& printer, const assembler::Operand& operand) {
    operand.id == Reg::r0 ? printer.number(0) : printer.operand(operand);
  }
};

/// The number of the first vector register among those of VSX.
constexpr unsigned first_wide_vector = 32;

/// A vector register by its number in VSX.
struct VectorAsWide {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand) {
    return assembler::Encoded{operand.id - Reg::v0};
  }
  static void print(assembler::Printer& printer, const assembler::Operand& operand) {
    printer.number(first_wide_vector + operand.id - Reg::v0);
  }
};

/// Likewise for a floating-point register.
struct FloatAsWide {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand) {
    return assembler::Encoded{operand.id - Reg::f0};
  }
  static void print(assembler::Printer& printer, const assembler::Operand& operand) {
    printer.number(operand.id - Reg::f0);
  }
};

/// A register of VSX.
struct WideRegister {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand) {
    return assembler::Unsigned{6}.encode(operand);
  }
  static bool parse(assembler::Parser& parser, assembler::Operand& operand);
};

/// A field or a bit of the condition register, as in `cr7` and `4*cr7+eq`.
struct ConditionPart {
  unsigned bits;

  std::optional<assembler::Encoded> encode(const assembler::Operand& operand) const {
    return assembler::Unsigned{bits}.encode(operand);
  }
  static bool parse(assembler::Parser& parser, assembler::Operand& operand);
};

/// The `+` or `-` of a branch: whether there is one, and then whether it is a `+`.
struct Hint {
  enum : uint8_t { None = 0, Unlikely = 2, Likely = 3 };

  /// The field of a conditional branch that says what it tests, with the hint. One on the count register has bit 4 set.
  static constexpr int64_t applied(int64_t hint, int64_t test) {
    return test | ((test & 16) != 0 ? (hint & 2) << 2 | (hint & 1) : hint);
  }

  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand);
  static void print(assembler::Printer& printer, const assembler::Operand& operand);
  static bool parse(assembler::Parser& parser, assembler::Operand& operand);
};

/// A run of ones in a word, which may wrap round. It is encoded as its first bit and its last.
struct WordMask {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand);
};

/// A mask of the eight fields of the condition register that names just one.
struct OneField {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand);
};

}  // namespace prism::powerpc
