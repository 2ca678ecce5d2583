// The pseudo-instructions that last until encoding, because they need a label or must not be changed.

#include "backends/x86/target.h"

namespace prism::x86 {
namespace {

void encode_float_branch(assembler::Chunk& chunk, Condition condition, Operand label) {
  const auto branch = [&](Condition on, Operand to) {
    chunk.emit(Row::jcc, {Operand::immediate(static_cast<int>(on)), to});
  };
  if (condition == Condition::FloatNotEqual) {
    branch(Condition::NotEqual, label);
    branch(Condition::Parity, label);
    return;
  }
  const LabelId unequal = chunk.new_label();
  branch(Condition::NotEqual, Operand::label(unequal));
  branch(Condition::NoParity, label);
  chunk.bind(unequal);
}

/// These are the sequences of "ELF Handling For Thread-Local Storage", padded so that the linker can replace them.
void encode_tls_call(const Target& target, assembler::Chunk& chunk, Operand argument) {
  const bool is_global = argument.modifier == Modifier::tlsgd;
  const Operand got = Operand::reg(Reg::rbx);
  Address address{.mode = AddressMode::Relative, .displacement = argument};
  if (!target.is_64_bit()) {
    address = {is_global ? Operand::none() : got, is_global ? got : Operand::none(), AddressMode::Narrow, argument};
  }
  const bool is_padded = target.is_64_bit() && is_global;
  const Address::Group group = address.group();

  if (is_padded) chunk.emit(Row::data16, {});
  chunk.emit(target.for_word(Row::lea32, Row::lea64),
             {Operand::reg(target.is_64_bit() ? Reg::rdi : Reg::rax), group[0], group[1], group[2], group[3]});
  if (is_padded) {
    for (RowId prefix : {Row::data16, Row::data16, Row::rex64}) chunk.emit(prefix, {});
  }
  chunk.emit(Row::call, {Operand::symbol(target.tls_get_address, 0, Modifier::plt)});
}

}  // namespace

void Target::encode_pseudo(MachineFunction& function, RowId row, Operands operands) const {
  if (row == Row::jcc_float) {
    encode_float_branch(function.chunk, static_cast<Condition>(operands[0].value), operands[1]);
  } else {
    encode_tls_call(*this, function.chunk, operands[0]);
  }
}

}  // namespace prism::x86
