// What a family adds to assembly text: the constraints and operand modifiers of `asm` statements, and the directives
// that -S writes around the code. Each family derives from Dialect in its dialect.cpp.
//
// Shared code reads `= + & % , ? ! * # ^ $`, digits and `[names]`; the codes `r i n s g X p m o V < > E F`; and the
// family's `TargetFacts::memory_constraints`. In the text it deals with `%% %= %{ %| %}`, `%c %n %l %a` and operand
// names. A family is always asked first, so it may give any of these codes or modifiers another meaning.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "assembler/printer.h"
#include "backends/codegen/machine/function.h"

namespace prism::codegen {

/// The registers that a constraint's code allows.
struct RegisterConstraint {
  RegisterClassId register_class = assembler::no_class;
  /// The only one, if the code names one. For "any of the stacked registers", give one of them and `is_any_stacked`.
  std::optional<RegisterId> fixed;
  /// With `fixed`, where the second word of an operand of two words goes. By default that is the next register.
  std::optional<RegisterId> second;
  /// The type as which such a register holds the operand, if that is not the operand's own: F64 for an integer in a
  /// float register, F80 on the x87's stack. Floats are converted to a float of another width, and all else keeps its
  /// bits. A float in an integer register needs nothing here.
  Type type = Type::Void;
  bool is_any_stacked = false;
};

/// An operand as the text is to show it.
struct ShownOperand {
  enum class Kind : uint8_t { Register, Constant, Memory };

  Kind kind = Kind::Constant;
  /// The register, or the base of an address. It is none only in an address that `reaches_directly`.
  Operand reg;
  /// For an operand of two words, the register of the word that comes second in memory; `reg` has the first.
  Operand second;
  /// An immediate, a symbol or a label: the constant, or the displacement of an address.
  Operand value;
  uint32_t size = 0;       ///< Of the C type; 0 for memory that holds an aggregate.
  Type type = Type::Void;  ///< Of what one register holds.

  bool is_register() const { return kind == Kind::Register; }
  bool is_constant() const { return kind == Kind::Constant; }
  bool is_memory() const { return kind == Kind::Memory; }
  bool is_number() const { return is_constant() && value.is_immediate(); }
  bool is_zero() const { return is_number() && value.value == 0; }
};

class Dialect {
 public:
  virtual ~Dialect() = default;

  // Constraints.

  /// The length of the code that `constraint` starts with, such as 2 for "Yz". Memory codes need not be known here.
  virtual size_t code_length(std::string_view /*constraint*/) const { return 1; }
  /// Nothing if the code names no registers. An operand of two words has the type of the whole.
  virtual std::optional<RegisterConstraint> registers_for(std::string_view code, Type type) const = 0;
  /// Whether a number fits the code, or nothing if the code stands for no numbers. `value` is extended by its sign
  /// from the `size` of its C type, as in gcc. A float's is its bits.
  virtual std::optional<bool> takes_number(std::string_view /*code*/, int64_t /*value*/, uint32_t /*size*/) const {
    return {};
  }
  /// Whether a code other than `i s g X` stands for the address of a symbol.
  virtual bool takes_symbol(std::string_view /*code*/) const { return false; }
  /// For the output "=@ccCONDITION": text that follows the statement's own and sets the register operand number
  /// `operand` to 0 or 1. It is empty if there is no such condition. The operand has the constraint `flag_constraint`.
  virtual std::string read_flag(std::string_view /*condition*/, unsigned /*operand*/) const { return {}; }
  /// A register by a name that its row in the table does not have, such as "fp". The name has no `%` or `$` in front.
  virtual std::optional<RegisterId> other_register_name(std::string_view /*name*/) const { return {}; }
  /// Whether a register variable that is an operand may be in this register, on the chosen processor.
  virtual bool can_hold_variable(RegisterId /*reg*/) const { return true; }
  /// Whether a clobber list may hold this word, which is no register: "cc", "xer", "fpsr". "memory" is known.
  virtual bool is_state_name(std::string_view name) const { return name == "cc"; }

  // Memory operands. Unless these allow more, the address is a register with no offset.

  virtual bool takes_offset(std::string_view /*code*/, int64_t /*offset*/, uint32_t /*size*/) const { return false; }
  /// Whether a symbol needs no register to be a memory operand.
  virtual bool reaches_directly(ir::SymbolFacts /*facts*/) const { return false; }

  // The text of a statement.

  /// Writes `%N`, where `modifier` is 0, or `%xN`. Returns false, with nothing written, for a modifier that it does not
  /// know or that does not suit the operand. `%aN` comes as plain memory, if the family does not take it.
  virtual bool show(assembler::Printer& out, char modifier, const ShownOperand& operand) const = 0;
  /// Writes `%` and a punctuation mark, such as ARM's `%?` or MIPS's `%(`. Returns whether it is known.
  virtual bool show_mark(assembler::Printer& /*out*/, char /*mark*/) const { return false; }

  // -S. Each of these is whole lines.

  /// Says which processor and ABI the file is for.
  virtual std::string file_header() const { return {}; }
  /// The first stands before a function's label, and the second after it. The third follows the function's code.
  virtual std::string function_header(std::string_view /*name*/, const MachineFunction& /*function*/) const {
    return {};
  }
  virtual std::string function_start(std::string_view /*name*/, const MachineFunction& /*function*/) const {
    return {};
  }
  virtual std::string function_end(std::string_view /*name*/, const MachineFunction& /*function*/) const { return {}; }

  std::string_view comment = "#";  ///< Starts a comment that runs to the end of its line.
  /// Lines that stand around the text of each `asm`, under -c too, where compiled code needs another mode than it.
  std::string_view before_statement, after_statement;
  std::string_view flag_constraint = "r";
  std::string_view byte_constraint = "r";  ///< What `r` means for an operand of one byte.
  bool has_alternatives = false;           ///< Whether the text may hold `{this|that}`, of which the first is taken.
  bool addresses_slots = false;  ///< Whether a memory operand reaches all of the frame from the stack pointer.
  /// Whether an operand of two words takes a register with an even number and the next one, and not any two.
  bool pairs_are_aligned = true;
};

}  // namespace prism::codegen
