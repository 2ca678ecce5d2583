// Puts the instructions of assembly text into the section, with the delay slots that `.set reorder` asks for.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "assembler/mips/machine.h"
#include "assembler/mips/options.h"
#include "assembler/text/reader.h"

namespace prism::mips {

class Emitter {
 public:
  Emitter(assembler::Reader& owner, const TextMode& current) : reader(owner), mode(current) {}

  assembler::Reader& reader;
  const TextMode& mode;
  bool fills_slots = false;  ///< Whether a delay slot takes the instruction before its branch, rather than a nop.

  void emit(assembler::RowId row, assembler::Operands operands);
  void emit(assembler::RowId row, std::initializer_list<assembler::Operand> operands = {}) {
    emit(row, assembler::Operands(operands));
  }
  /// For a stretch of a macro that fills its own delay slots.
  void emit_in_place(assembler::RowId row, std::initializer_list<assembler::Operand> operands = {});
  /// Keeps the latest instruction where it is.
  void pin() { movable_.reset(); }
  /// Says that the next instruction does not directly follow the latest.
  void restart();

  /// The register that a macro may overwrite. It is an error if there is none.
  assembler::Operand scratch() const;
  [[noreturn]] static void fail(std::string message) { throw assembler::StatementError{nullptr, std::move(message)}; }

  /// How many instructions there were so far, without the slots that were added; and whether the latest awaits a slot.
  uint64_t count() const { return count_; }
  bool is_in_slot() const { return is_in_slot_; }

 private:
  struct Placed {
    Machine::Accesses accesses;
    uint32_t properties;
  };

  Placed place(assembler::RowId row, assembler::Operands operands);
  bool can_follow(const Placed& branch) const;
  void exchange_last_two();

  std::optional<Placed> movable_;  ///< The latest instruction, if it may go into a slot.
  bool was_in_place_ = false;      ///< Whether the latest was not reordered. The next may then be in its slot.
  bool is_in_slot_ = false;
  uint64_t count_ = 0;
};

}  // namespace prism::mips
