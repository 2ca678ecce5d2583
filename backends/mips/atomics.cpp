// The loops of atomic operations. They are written out only when the code is encoded, because a spill or any other
// access between the linked load and the conditional store could make the store fail forever.
//
//     retry:  ll old, (address);  at = the new value;  sc at, (address);  beq at, zero, retry;  nop
#include "backends/mips/target.h"

namespace prism::mips {
namespace {

constexpr Operand at = reg(Reg::at);
constexpr Operand zero = reg(Reg::zero);

/// `operation` is named by its 32-bit row.
void compute_new_value(assembler::Chunk& chunk, RowId operation, bool is_wide, Operand old, Operand value) {
  switch (operation) {
    case Row::atomic_add: return chunk.emit(is_wide ? Row::daddu : Row::addu, {at, old, value});
    case Row::atomic_sub: return chunk.emit(is_wide ? Row::dsubu : Row::subu, {at, old, value});
    case Row::atomic_and: return chunk.emit(Row::and_, {at, old, value});
    case Row::atomic_or: return chunk.emit(Row::or_, {at, old, value});
    case Row::atomic_xor: return chunk.emit(Row::xor_, {at, old, value});
    case Row::atomic_nand: chunk.emit(Row::and_, {at, old, value}); return chunk.emit(Row::nor, {at, at, zero});
    default: return chunk.emit(Row::move, {at, value});
  }
}

}  // namespace

void Target::encode_pseudo(MachineFunction& function, RowId row, Operands operands) const {
  PRISM_CHECK(row >= Row::atomic_exchange && row <= Row::datomic_cmpxchg);
  const bool is_wide = row >= Row::datomic_exchange;
  const RowId operation = is_wide ? row - Row::datomic_exchange + Row::atomic_exchange : row;
  const bool compares = operation == Row::atomic_cmpxchg;
  const Operand old = operands[0];
  const Operand address = operands[1];

  assembler::Chunk& chunk = function.chunk;
  chunk.named_registers.insert(Reg::at);
  const LabelId retry = chunk.here();
  const LabelId done = chunk.new_label();
  chunk.emit(is_wide ? Row::lld : Row::ll, {old, address, immediate(0)});
  if (compares) chunk.emit(Row::bne, {old, operands[2], Operand::label(done)});  // The move is in its delay slot.
  compute_new_value(chunk, operation, is_wide, old, operands[compares ? 3 : 2]);
  chunk.emit(is_wide ? Row::scd : Row::sc, {at, at, address, immediate(0)});
  chunk.emit(Row::beq, {at, zero, Operand::label(retry)});
  chunk.emit(Row::nop, {});
  chunk.bind(done);
}

}  // namespace prism::mips
