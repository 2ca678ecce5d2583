// What the reader of assembly text offers to a family's dialect.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "assembler/chunk.h"
#include "assembler/text/parser.h"

namespace prism::assembler {

/// A row, and operands that fit it.
struct Match {
  RowId row = 0;
  uint8_t count = 0;
  std::array<Operand, max_operands> values;

  Operands operands() const { return {values.data(), count}; }
};

class Reader {
 public:
  virtual ~Reader() = default;

  // State.

  /// For labels (`here`), literal pools, relocations and plain bytes. Instructions and sections go through the reader.
  virtual Chunk& chunk() = 0;
  virtual const Machine& machine() const = 0;
  /// Changes the features or the mode from here on. The machine must live as long as the dialect.
  virtual void set_machine(const Machine& machine) = 0;
  /// Whether the text lies within a compiled function.
  virtual bool is_inline() const = 0;
  /// Whether it comes from an `asm`, in a function or at file scope.
  virtual bool is_from_c() const = 0;
  virtual void warn(std::string message) = 0;

  // Instructions.

  /// The first row whose syntax the text has, whose operands fit, and which the dialect admits.
  virtual std::optional<Match> match(std::string_view mnemonic, Parser operands) = 0;
  /// Abandons the statement with the reason why `match` found nothing.
  [[noreturn]] virtual void reject(std::string_view mnemonic, Parser operands) = 0;
  /// Encodes the row or a fallback, which layout may replace if the syntax `relaxes`. It is an error if none fits.
  virtual void emit(RowId row, Operands operands) = 0;
  void emit(RowId row, std::initializer_list<Operand> operands) { emit(row, Operands(operands)); }
  /// Encodes just this row, as for `b.n`. A label out of its reach is an error.
  virtual void emit_exactly(RowId row, Operands operands) = 0;
  /// Bytes that count as code, such as a prefix or the operand of `.inst`.
  virtual void emit_bytes(const Encoding& encoding) = 0;

  // Sections and data.

  virtual const Section& section() const = 0;
  /// As `.section`, `.pushsection` and `.popsection` do.
  virtual void enter_section(const Section& section) = 0;
  virtual void push_section(const Section& section) = 0;
  virtual void pop_section() = 0;
  /// Aligns, and moves the labels that were defined just before to the new position.
  virtual void align_with_labels(uint64_t alignment) = 0;
  /// Reads a list of expressions as `.long` does. Each gets the modifier, unless that is 0.
  virtual void read_data(Parser& parser, unsigned size, ModifierId modifier) = 0;
  virtual void read_floats(Parser& parser, FloatFormat format) = 0;
  /// Does what the common directive does, whether or not the dialect has one of that name. False if there is none.
  virtual bool common_directive(std::string_view name, Parser& parser) = 0;
  /// Sets a tag of .gnu.attributes.
  virtual void set_attribute(uint32_t tag, uint64_t value) = 0;

  // Symbols.

  /// What an expression of just this name gives, if it is no constant.
  virtual Operand reference(std::string_view name) = 0;
  /// To be read or changed at once. `is_odd` says that it was defined in Thumb state, and counts only for functions.
  virtual SymbolFacts& facts(std::string_view name) = 0;
  /// Whether, by the end of the text, a label operand is defined here and is not global.
  virtual bool is_local(const Operand& operand) = 0;
  /// As `.set name, EXPRESSION` does.
  virtual void assign(std::string_view name, Parser& expression) = 0;
  /// Gives a symbol the size from its label to here.
  virtual void end_symbol(std::string_view name) = 0;
  /// Lets a word stand for the register that is spelled `spelling`, or for none again if that is empty.
  virtual void alias_register(std::string_view name, std::string_view spelling) = 0;
};

}  // namespace prism::assembler
