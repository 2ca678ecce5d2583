// An instruction table as read from its file (docs/instruction-tables.md). tablegen and rulegen both start here.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/instruction_set.h"

namespace prism::tablegen {

/// Thrown for a fault in a table. The message starts with the file and line.
struct TableError {
  std::string message;
};

struct Register {
  std::string name;
  std::vector<std::string> spellings;
  unsigned encoding = 0;
  int dwarf = -1;
  std::vector<unsigned> units;
};

struct RegisterClass {
  std::string name;
  std::vector<unsigned> members;
};

struct RowOperand {
  std::string name;  ///< A member of a group is "group.member".
  unsigned kind = 0;
  assembler::Role role = assembler::Role::Use;
  std::optional<unsigned> register_class;
  std::optional<unsigned> tied_to;  ///< Set on both the def and the use.
  bool optional = false;
  std::optional<unsigned> group;  ///< The kind of the group that starts here.

  bool is_def() const { return role != assembler::Role::Use; }
};

struct Kind {
  std::string name;
  assembler::KindCategory category = assembler::KindCategory::Immediate;
  std::optional<unsigned> register_class;
  unsigned spelling = 0;
  std::string code;                 ///< A C++ expression; empty for a plain register.
  std::vector<RowOperand> members;  ///< Of a group.
};

struct Word {
  uint64_t bits = 0;
  unsigned width = 0;
  std::vector<assembler::FieldInfo> fields;
};

/// A `let` clause.
struct Computed {
  unsigned operand = 0;
  std::string code;  ///< A C++ expression of the other operands' names.
};

struct Row {
  std::string name;
  std::string place;   ///< "file:line"
  std::string syntax;  ///< With each operand as the bytes `operand_marker` (or `group_marker`) and 'A' + index.
  std::vector<Word> words;
  std::string form;  ///< The C++ initializer of a custom row.
  std::vector<RowOperand> operands;
  std::vector<unsigned> implicit_defs, implicit_uses;
  uint32_t properties = 0;
  assembler::FeatureSet features = 0;
  std::string fallback;
  std::vector<Computed> computed;
  unsigned order = 0;  ///< Its position in the files.
  int rank = 0;        ///< Text is matched against the rows of a lower rank first.
};

/// Whether a row or a kind stays out of the generated header.
inline bool is_hidden(std::string_view name) { return name.starts_with('_'); }

/// A further way to write a register in assembly text.
struct RegisterName {
  std::string text;
  unsigned id = 0, spelling = 0;
};

struct Modifier {
  std::string name;
  std::string format;
};

struct Table {
  std::string family;
  unsigned unit_size = 4;
  unsigned register_unit_count = 0;
  std::string form_type;
  std::vector<std::string> includes;
  std::vector<std::string> features;
  std::vector<std::string> traits;
  std::vector<Modifier> modifiers;  ///< The first has the number 1.
  std::vector<Register> registers;
  std::vector<RegisterName> register_names;
  std::vector<RegisterClass> classes;
  std::vector<Kind> kinds;
  std::vector<Row> rows;  ///< The first has the number `assembler::first_row`. The hidden ones come last.
  std::map<std::string, unsigned, std::less<>> row_index;

  const Row* find_row(std::string_view name) const;
  std::optional<unsigned> find_register(std::string_view name) const;
  std::optional<unsigned> find_class(std::string_view name) const;
  std::optional<unsigned> find_kind(std::string_view name) const;
};

/// Reads the files of one family, in order, as one table.
Table read_table(const std::vector<std::string>& paths);
/// Reads a table from memory. `path` is for messages.
Table parse_table(std::string_view path, std::string_view text);

/// How a name of the table is spelled in C++: `and` is `and_`.
std::string cpp_name(std::string_view name);

}  // namespace prism::tablegen
