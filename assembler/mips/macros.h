// Expands macro instructions into exactly the instructions that GNU as gives, since people count on their length and
// on the registers that they spoil.
#pragma once

#include <optional>

#include "assembler/mips/emitter.h"

namespace prism::mips {

/// Loads a constant, of 64 bits if `is_wide`. Otherwise it has 32, with or without a sign.
void load_number(Emitter& out, assembler::Operand to, int64_t value, bool is_wide);

/// For the expansions from `Constant` to `Branch`. `operands` start after `how` and `what`.
void expand_arithmetic(Emitter& out, int64_t how, int64_t what, assembler::Operands operands);

/// The macros that depend on how addresses are found, and the directives that look after `gp`.
class AddressMacros {
 public:
  using Operand = assembler::Operand;

  explicit AddressMacros(Emitter& out) : out_(out), mode_(out.mode) {}

  Operand global_pointer = reg(Reg::gp);
  Operand frame_register = reg(Reg::sp);

  void load_address(Operand to, Operand offset, Operand base);
  void access(assembler::RowId row, Operand value, Operand offset, Operand base);
  void access_unaligned(assembler::RowId row, Operand value, Operand offset, Operand base);
  void call(Operand callee);
  void call_register(Operand link, Operand callee);

  // .cpload, .cprestore, .cpsetup, .cpreturn and .cpadd. Each does nothing where the ABI has no use for it.
  void compute_global_pointer(Operand function);
  void keep_global_pointer(int64_t offset);
  void set_up_global_pointer(Operand function, Operand keeper, Operand start);
  void give_back_global_pointer();
  void add_global_pointer(Operand value);

 private:
  bool is_pic() const { return mode_.is_position_independent(); }
  assembler::RowId add() const { return mode_.is_n64 ? Row::daddu : Row::addu; }
  assembler::RowId add_immediate() const { return mode_.is_n64 ? Row::daddiu : Row::addiu; }

  void add_base(Operand sum, Operand base);
  void load_from_got(Operand to, Operand symbol, assembler::ModifierId modifier);
  void load_absolute(Operand to, Operand symbol);
  void load_entry(Operand to, Operand symbol, bool is_callee);
  void load_upper_part(Operand to, Operand symbol);
  void emit_access(assembler::RowId row, Operand value, Operand offset, Operand base);
  void access_pair(assembler::RowId row, Operand first, Operand offset, Operand base);
  void access_halfword(assembler::RowId row, Operand value, Operand offset, Operand base);
  Operand constant_page(Operand to, int64_t address);
  void reload_global_pointer();

  Emitter& out_;
  const TextMode& mode_;
  std::optional<int64_t> kept_at_;  ///< By .cprestore.
  Operand keeper_;                  ///< By .cpsetup: a register, or an offset from the stack pointer.
};

}  // namespace prism::mips
