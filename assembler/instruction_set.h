// A family's registers and instruction forms, as the constant data that tablegen makes from its table
// (docs/instruction-tables.md). The encoder, the printer, the allocator and the verifier all read these rows.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "assembler/operand.h"
#include "assembler/register_set.h"
#include "assembler/word_index.h"

namespace prism::assembler {

class Parser;
class Printer;

using RowId = uint16_t;           ///< `Row::` in a family's generated header.
using RegisterClassId = uint8_t;  ///< `RegClass::`
using KindId = uint16_t;          ///< `Kind::`
using FeatureSet = uint64_t;      ///< A mask of `Feature::`

/// The rows below this one are the code generator's own pseudo-instructions. Here they are empty.
constexpr RowId first_row = 16;
constexpr unsigned max_operands = 12;
constexpr RegisterClassId no_class = UINT8_MAX;
constexpr KindId no_kind = UINT16_MAX;
constexpr uint8_t not_tied = UINT8_MAX;

/// In the syntax of a row, an operand is one of these bytes and then 'A' + its index.
constexpr char operand_marker = 1;
constexpr char group_marker = 2;
/// These enclose what assembly text may leave out.
constexpr char optional_start = 3;
constexpr char optional_end = 4;

/// An ELF relocation type. From `first_private_relocation` on, a family's own numbers for fields that can only
/// refer to a label nearby, such as the displacement of a short branch. Zero is none.
using RelocationType = uint32_t;
constexpr RelocationType first_private_relocation = 1U << 24;

/// What a row does besides reading and writing its operands. A family's own bits (`Trait::`) follow these.
struct Property {
  enum : uint32_t {
    ReadsFlags = 1 << 0,
    SetsFlags = 1 << 1,
    Loads = 1 << 2,
    Stores = 1 << 3,
    SideEffects = 1 << 4,
    Branch = 1 << 5,
    Call = 1 << 6,
    Return = 1 << 7,
    Barrier = 1 << 8,  ///< Never falls through.
    DelaySlot = 1 << 9,
    Commutes = 1 << 10,  ///< Its first two register uses may trade places.
    Pseudo = 1 << 11,    ///< Has no encoding: the back end expands it.
    Custom = 1 << 12,    ///< Encoded by `Machine::encode`.
    Alias = 1 << 13,     ///< Another spelling of some other row.
    Macro = 1 << 14,     ///< A pseudo-instruction of assembly text, which the dialect expands.
    Unparsed = 1 << 15,  ///< Assembly text never matches it.
  };
};
constexpr unsigned first_trait_bit = 16;

enum class Role : uint8_t {
  Use,  ///< Also every operand that is not a register.
  Def,
  EarlyDef,  ///< Written before the uses are read, so it shares a register with none of them.
};

struct OperandInfo {
  KindId kind;
  Role role;
  RegisterClassId register_class;  ///< `no_class` unless it is a register.
  uint8_t tied_to;                 ///< On a def the index of its use, on that use the def's; else `not_tied`.
  bool optional;                   ///< Whether the register may be absent.
  KindId group;                    ///< On the first operand of a group, such as an address; else `no_kind`.

  bool is_register() const { return register_class != no_class; }
  bool is_def() const { return role != Role::Use; }
  bool is_tied() const { return tied_to != not_tied; }
};

/// Bits `from` and up of an operand's encoded value go to bits `to` and up of a word.
struct FieldInfo {
  uint8_t operand, from, width, to;
};

/// One machine instruction of a row's pattern. Most rows have one.
struct WordInfo {
  uint64_t bits;
  uint16_t first_field;
  uint8_t field_count;
  uint8_t size;  ///< In bytes.
};

struct RowInfo {
  FeatureSet features;  ///< All of these are needed.
  uint32_t properties;
  uint32_t name, syntax;  ///< Offsets of strings.
  uint16_t first_operand, first_word;
  uint8_t operand_count, word_count;
  uint8_t implicit_defs, implicit_uses;  ///< Indices of register sets; 0 is the empty one.
  RowId fallback;                        ///< The form to take when operands do not fit or reach; 0 for none.
  uint16_t completion;                   ///< Stands for its `let` clauses; 0 for none.

  /// Whether it has any of the properties in `mask`.
  bool has(uint32_t mask) const { return (properties & mask) != 0; }
};

struct RegisterInfo {
  RegisterSet units;   ///< Two registers overlap when they share a unit.
  uint32_t name;       ///< Its identifier in the table.
  uint32_t spellings;  ///< Consecutive strings: how it is written at each width.
  uint8_t spelling_count;
  uint8_t encoding;
  int16_t dwarf;  ///< -1 for none.
};

struct RegisterClassInfo {
  RegisterSet members;
  uint16_t first_ordered;
};

enum class KindCategory : uint8_t { Register, Immediate, Label, Group };

struct KindInfo {
  uint32_t name;
  KindCategory category;
  RegisterClassId register_class;
  uint8_t spelling;  ///< Which of a register's spellings it prints.
  bool has_code;     ///< Whether a C++ object encodes and prints it. Plain registers need none.
};

/// What an operand kind makes of an operand that fits it.
struct Encoded {
  uint64_t bits = 0;              ///< The value that the pattern's fields take their bits from.
  RelocationType relocation = 0;  ///< For a symbol or label: how to fill it in.
  int32_t bias = 0;               ///< Added to the addend, as for a PC that reads ahead of its instruction.
};

struct InstructionSet {
  std::string_view family;
  uint8_t unit_size;  ///< Words are stored in pieces of this many bytes, the most significant piece first.
  uint8_t register_unit_count;
  std::span<const RowInfo> rows;
  std::span<const RegisterInfo> registers;
  std::span<const RegisterClassInfo> classes;
  std::span<const KindInfo> kinds;
  std::span<const uint32_t> modifier_formats;  ///< Offsets of strings such as "%lo({})".
  std::span<const uint32_t> feature_names;
  const OperandInfo* operand_infos;
  const WordInfo* words;
  const FieldInfo* fields;
  const RegisterSet* register_sets;
  const RegisterId* ordered_members;
  const char* strings;
  /// These call the C++ object of a kind. For a group, `operand` points at its first member.
  std::optional<Encoded> (*encode_kind)(KindId kind, const Operand* operand);
  void (*print_kind)(KindId kind, const Operand* operand, Printer& printer);
  bool (*parse_kind)(KindId kind, Operand* operand, Parser& parser);
  /// Computes those operands of a row's `let` clauses that have no bit in `given`.
  void (*complete)(unsigned completion, Operand* operands, uint32_t given);
  /// From the start of a row's syntax, up to a space or an operand, to the rows in the order in which they are tried.
  WordIndex mnemonics;
  /// From a spelling in lower case to its registers, each with the number of the spelling in its high byte.
  WordIndex register_names;

  std::string_view string(uint32_t offset) const { return strings + offset; }
  const RowInfo& row(RowId id) const { return rows[id]; }
  std::string_view row_name(RowId id) const { return string(rows[id].name); }
  std::span<const OperandInfo> operands(RowId id) const {
    return {operand_infos + rows[id].first_operand, rows[id].operand_count};
  }
  RegisterSet implicit_defs(RowId id) const { return register_sets[rows[id].implicit_defs]; }
  RegisterSet implicit_uses(RowId id) const { return register_sets[rows[id].implicit_uses]; }

  std::string_view register_name(RegisterId id) const { return string(registers[id].name); }
  std::string_view register_spelling(RegisterId id, unsigned spelling = 0) const;
  RegisterSet units(RegisterId id) const { return registers[id].units; }
  RegisterSet units(RegisterSet set) const;

  RegisterSet members(RegisterClassId id) const { return classes[id].members; }
  /// The members in the order of the table.
  std::span<const RegisterId> ordered(RegisterClassId id) const {
    return {ordered_members + classes[id].first_ordered, classes[id].members.size()};
  }

  /// Whether an operand can be encoded as this kind. A virtual register fits any register kind, and a block any
  /// label kind. How far a label may lie is settled by layout.
  bool fits(KindId kind, const Operand& operand) const;
  bool fits(KindId kind, int64_t immediate) const { return fits(kind, Operand::immediate(immediate)); }
  bool fits_exactly(RowId id, Operands values) const;
  /// Whether the operands fit this row or one that it falls back to.
  bool fits_row(RowId id, Operands values) const;
};

}  // namespace prism::assembler
