// The operand kinds that every family needs. A family adds its own in the same shape: an object with
//
//   std::optional<Encoded> encode(const Operand&) const;   // nothing if the operand does not fit
//   void print(Printer&, const Operand&) const;
//   bool parse(Parser&, Operand&) const;                   // only if it is not written as a register or an expression
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "assembler/instruction_set.h"
#include "assembler/printer.h"
#include "assembler/text/parser.h"

namespace prism::assembler {

/// A constant that is a multiple of `1 << shift`, and is encoded divided by that in `bits` bits.
struct Signed {
  unsigned bits;
  unsigned shift = 0;

  constexpr std::optional<Encoded> encode(const Operand& operand) const {
    if (!operand.is_immediate() || zero_extend(operand.value, shift) != 0) return std::nullopt;
    if (!fits_signed(operand.value >> shift, bits)) return std::nullopt;
    return Encoded{zero_extend(operand.value >> shift, bits)};
  }
  static void print(Printer& printer, const Operand& operand) { printer.operand(operand); }
};

struct Unsigned {
  unsigned bits;
  unsigned shift = 0;

  constexpr std::optional<Encoded> encode(const Operand& operand) const {
    if (!operand.is_immediate() || zero_extend(operand.value, shift) != 0) return std::nullopt;
    const uint64_t scaled = static_cast<uint64_t>(operand.value) >> shift;
    if (!fits_unsigned(scaled, bits)) return std::nullopt;
    return Encoded{scaled};
  }
  static void print(Printer& printer, const Operand& operand) { printer.operand(operand); }
};

/// A constant from `lowest` to `highest`, encoded as itself plus `offset`.
struct Range {
  int64_t lowest;
  int64_t highest;
  int64_t offset = 0;

  constexpr std::optional<Encoded> encode(const Operand& operand) const {
    if (!operand.is_immediate() || operand.value < lowest || operand.value > highest) return std::nullopt;
    return Encoded{static_cast<uint64_t>(operand.value + offset)};
  }
  static void print(Printer& printer, const Operand& operand) { printer.operand(operand); }
};

/// A constant that is written as a word, such as a condition: `Named{"eq ne cs cc"}`. It is encoded as its
/// position in the list, with the bits of `flip` inverted. A "-" is written as nothing, and a "?" is no value.
/// Further spellings follow slashes: "cs/hs".
struct Named {
  std::string_view words;
  unsigned flip = 0;

  std::optional<Encoded> encode(const Operand& operand) const;
  /// Writes the word of the encoded value, so that a flipped condition reads as what the machine does.
  void print(Printer& printer, const Operand& operand) const;
  /// Takes the longest word that the text starts with.
  bool parse(Parser& parser, Operand& operand) const;
};

/// A number below `count` that is written after a prefix, such as a register that compiled code never uses.
struct Numbered {
  std::string_view prefix;
  unsigned count;

  constexpr std::optional<Encoded> encode(const Operand& operand) const {
    return Range{0, static_cast<int64_t>(count) - 1}.encode(operand);
  }
  void print(Printer& printer, const Operand& operand) const;
  bool parse(Parser& parser, Operand& operand) const;
};

/// A symbol or label with no modifier, such as the target of a branch. With a private relocation, only a label.
struct Reference {
  RelocationType relocation;
  int32_t bias = 0;

  constexpr std::optional<Encoded> encode(const Operand& operand) const {
    const bool allowed = relocation >= first_private_relocation ? operand.is_label() : operand.is_reference();
    if (!allowed || operand.modifier != 0) return std::nullopt;
    return Encoded{0, relocation, bias};
  }
  static void print(Printer& printer, const Operand& operand) { printer.operand(operand); }
};

/// Takes any operand. For pseudo-instructions, and for rows whose own encoder does the checking.
struct Anything {
  static constexpr std::optional<Encoded> encode(const Operand& operand) {
    return Encoded{static_cast<uint64_t>(operand.value)};
  }
  static void print(Printer& printer, const Operand& operand) { printer.operand(operand); }
};

struct ModifierRelocation {
  ModifierId modifier;
  RelocationType relocation;
};

/// For a kind that takes references: encodes one whose modifier is among `choices`.
constexpr std::optional<Encoded> encode_reference(const Operand& operand,
                                                  std::initializer_list<ModifierRelocation> choices) {
  if (!operand.is_reference()) return std::nullopt;
  for (const ModifierRelocation& choice : choices) {
    if (choice.modifier == operand.modifier) return Encoded{0, choice.relocation};
  }
  return std::nullopt;
}

}  // namespace prism::assembler
