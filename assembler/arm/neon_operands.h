// The operand kinds of NEON: constants, lists of registers, and the parts of an address.
#pragma once

#include <cstdint>
#include <optional>

#include "assembler/arm/operands.h"

namespace prism::arm {

/// The value of each element. It is encoded as the bit `op`, the four of `cmode`, which say where in an element a byte
/// goes, and that byte. A move may take elements of another size, or move the complement, if that makes the same bits.
struct VectorConstant {
  enum class Use : uint8_t { Move, MoveNot, MoveFloat, Set, Clear };
  unsigned size;  ///< Of an element, in bits.
  Use use;

  std::optional<Encoded> encode(const Operand& operand) const;
  void print(Printer& printer, const Operand& operand) const;
  bool parse(Parser& parser, Operand& operand) const;
};

/// The doubles that `vld2` and its like move, a bit for each. It is encoded as the first one, above the list's type.
struct StructureList {
  unsigned elements;  ///< Of one structure.

  std::optional<Encoded> encode(const Operand& operand) const;
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

/// The table of `vtbl`: one to four neighbouring doubles. It is encoded as the first one, above how many follow.
struct LookupList {
  static std::optional<Encoded> encode(const Operand& operand);
  static void print(Printer& printer, const Operand& operand) { StructureList::print(printer, operand); }
  static bool parse(Parser& parser, Operand& operand) { return StructureList::parse(parser, operand); }
};

/// The alignment in bits that an address promises, or 0. It is encoded as 1 for the smallest, 2 for twice that, etc.
struct Alignment {
  int64_t smallest, largest;

  std::optional<Encoded> encode(const Operand& operand) const;
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

/// The number of a register that is added to the base afterwards, or one of these.
struct Advance {
  static constexpr int64_t by_size = 13, not_at_all = 15;

  static std::optional<Encoded> encode(const Operand& operand) { return assembler::Unsigned{4}.encode(operand); }
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

}  // namespace prism::arm
