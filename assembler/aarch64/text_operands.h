// The operands of AArch64 that only assembly text has.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "assembler/aarch64/operands.h"

namespace prism::aarch64 {

/// A word that stands for a number, or any number of `bits` bits.
struct NameOrNumber {
  assembler::Named names;
  unsigned bits;

  std::optional<Encoded> encode(const Operand& operand) const { return assembler::Unsigned{bits}.encode(operand); }
  void print(Printer& printer, const Operand& operand) const;
  bool parse(Parser& parser, Operand& operand) const;
};

inline constexpr std::string_view prefetch_names =
    "pldl1keep pldl1strm pldl2keep pldl2strm pldl3keep pldl3strm ? ? plil1keep plil1strm plil2keep plil2strm plil3keep "
    "plil3strm ? ? pstl1keep pstl1strm pstl2keep pstl2strm pstl3keep pstl3strm";

/// A system register or a maintenance operation, as its sixteen bits op0:op1:CRn:CRm:op2.
struct SystemName {
  /// An operation on a whole cache or translation buffer takes no register.
  enum List : uint8_t {
    Register,
    Translation,
    DataCache,
    InstructionCache,
    WholeInstructionCache,
    Invalidation,
    WholeInvalidation
  };
  List list;

  std::optional<Encoded> encode(const Operand& operand) const;
  void print(Printer& printer, const Operand& operand) const;
  bool parse(Parser& parser, Operand& operand) const;
};

/// `{v0.4s, v1.4s}` or `{v0.4s - v1.4s}`, as its first register. The numbers go on from 31 to 0.
struct VectorList {
  unsigned count;
  std::string_view arrangement;

  static std::optional<Encoded> encode(const Operand& operand);
  void print(Printer& printer, const Operand& operand) const;
  bool parse(Parser& parser, Operand& operand) const;
};

/// An even register and the next, as the first.
struct EvenPair {
  unsigned spelling;

  static std::optional<Encoded> encode(const Operand& operand) { return Encoded{operand.id}; }
  void print(Printer& printer, const Operand& operand) const;
  bool parse(Parser& parser, Operand& operand) const;
};

/// Sixteen bits at a multiple of sixteen with zeros around them, or the complement of that.
struct WideConstant {
  unsigned width;
  bool is_inverted;

  std::optional<Encoded> encode(const Operand& operand) const;
};

struct InvertedBitmask {
  unsigned width;

  std::optional<Encoded> encode(const Operand& operand) const;
};

/// A negative constant, which turns an addition into a subtraction and back.
struct NegatedAddend {
  static std::optional<Encoded> encode(const Operand& operand);
  static bool parse(Parser& parser, Operand& operand) { return Addend::parse(parser, operand); }
};

/// `:abs_g1:value` and its like. It is encoded as a bit that tells movz from movn, the slice's number and its bits.
struct AddressSlice {
  unsigned width;

  std::optional<Encoded> encode(const Operand& operand) const;
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

/// Sixty-four bits of which each byte is all zeros or all ones.
struct ByteMask {
  static std::optional<Encoded> encode(const Operand& operand);
  static void print(Printer& printer, const Operand& operand) { printer.hexadecimal(operand.value); }
};

struct FloatZero {
  static std::optional<Encoded> encode(const Operand& operand) { return assembler::Range{0, 0}.encode(operand); }
  static void print(Printer& printer, const Operand& /*operand*/) { printer.text("0.0"); }
  static bool parse(Parser& parser, Operand& operand) { return SmallFloat{64}.parse(parser, operand); }
};

/// An address within a mebibyte, for `adr` or for a load.
struct Nearby {
  bool is_loaded;

  std::optional<Encoded> encode(const Operand& operand) const;
};

}  // namespace prism::aarch64
