// What a family's assembly language has beyond the syntax of its rows. `Machine::make_dialect` makes one for each
// reading of a text, so it holds all the state that directives change. docs/instruction-tables.md tells how to write
// one.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "assembler/text/reader.h"

namespace prism::assembler {

/// `/* */`, a `#` at the start of a statement and the separator `;` are the same everywhere.
struct Syntax {
  std::string_view comment_characters = "#";  ///< Each starts a comment anywhere in a line.
  bool has_slash_comments = false;            ///< Whether `//` does.
  std::string_view mnemonic_characters;       ///< Besides letters, digits, `_` and `.`.
  std::string_view temporary_prefix = ".L";   ///< Besides ".L": such labels stay out of the symbol table.
  uint8_t word_size = 4;                      ///< Of `.word`.
  bool aligns_by_power = true;                ///< Whether `.align 3` means 8 bytes.
  uint8_t instruction_alignment = 1;          ///< A section that holds an instruction is at least this aligned.
  bool relaxes = false;          ///< Whether an instruction whose label is out of reach takes its `else` row.
  FeatureSet mode_features = 0;  ///< Errors do not speak of rows that lack one of these, if there are others.
};

struct RelocationName {
  RelocationType type;
  uint8_t size;  ///< Of its field, for data; 0 for a relocation of an instruction or of nothing.
};

class Dialect {
 public:
  Dialect(Reader& owner, const Syntax& rules) : reader(owner), syntax(rules) {}
  virtual ~Dialect() = default;

  Reader& reader;
  const Syntax syntax;

  // The course of a text. The reader's chunk and machine are set from `begin` on.

  /// Before a file, and before each piece of inline assembly, when the reader's machine is that of the function.
  virtual void begin() {}
  /// Takes a word that -Wa, passes, such as `-mthumb`, after the first `begin`. False if it is unknown.
  virtual bool option(std::string_view /*word*/) { return false; }
  /// Before a label, an assignment, or a directive other than those of macros and conditions; and before `end`.
  virtual void interrupt() {}
  /// After each text.
  virtual void end() {}
  /// The machine whose ELF flags and `add_sections` describe the assembled file. `first` is the one it began with.
  virtual const Machine& file_machine(const Machine& first) { return first; }

  // Statements. Each must take all of its text.

  /// Sees every directive before the reader does, in lower case and with its dot. False leaves it to the reader.
  virtual bool directive(std::string_view /*name*/, Parser& /*parser*/) { return false; }
  /// Just after the label is bound. A numeric one has no name.
  virtual void label(std::string_view /*name*/) {}
  /// Any other statement. The mnemonic is in lower case, and empty if the statement starts with punctuation. Unless
  /// overridden it calls `Reader::match`, and then `emit` or `Reader::reject`. This is the place for prefixes, suffixes
  /// that are implied, older spellings, and statements such as `name .req r0`.
  virtual void instruction(std::string_view mnemonic, Parser& operands);
  /// May refuse a row whose syntax the text has, or change its operands, before they are tested.
  virtual bool admits(RowId /*row*/, std::span<Operand> /*operands*/) { return true; }
  /// Must be overridden to expand rows that are marked `macro`.
  virtual void emit(const Match& match) { reader.emit(match.row, match.operands()); }
  /// The end of the sentence "'fadd' needs ...". Unless overridden, the features by their names in the table.
  virtual std::string describe_features(FeatureSet missing) const;

  // Operands.

  virtual std::optional<RegisterId> read_register(Parser& parser, RegisterClassId register_class, unsigned spelling) {
    return parser.named_register(register_class, spelling);
  }
  /// The DWARF number of a register that a `.cfi_` directive names. The reader itself takes plain numbers.
  virtual std::optional<uint16_t> read_frame_register(Parser& parser);
  /// What a relocation operator makes of a constant, if it can take one.
  virtual std::optional<int64_t> fold(ModifierId /*modifier*/, int64_t /*value*/) const { return {}; }
  /// May change each reference of an instruction or of data, as for `_GLOBAL_OFFSET_TABLE_`.
  virtual void refine_reference(Operand& /*operand*/, std::string_view /*name*/) {}
  /// For `.reloc`. The reader itself knows numbers and `BFD_RELOC_NONE`, `_8` to `_64`.
  virtual std::optional<RelocationName> find_relocation(std::string_view /*name*/) const { return {}; }
};

}  // namespace prism::assembler
