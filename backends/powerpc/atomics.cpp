// The loops of atomic operations. They are written out only when the code is encoded, because a spill between the load
// that reserves and the conditional store could make the store fail forever.
//
//     retry:  lwarx old, 0, address;  r0 = the new value;  stwcx. r0, 0, address;  bne retry
#include <bit>

#include "backends/powerpc/target.h"

namespace prism::powerpc {
namespace {

/// By the logarithm of the size.
constexpr RowId reserving_loads[] = {Row::lbarx, Row::lharx, Row::lwarx, Row::ldarx};
constexpr RowId conditional_stores[] = {Row::stbcx, Row::sthcx, Row::stwcx, Row::stdcx};

/// 0 where the operand is stored as it is.
RowId operation_of(RowId atomic) {
  switch (atomic) {
    case Row::atomic_add: return Row::add;
    case Row::atomic_sub: return Row::subf;
    case Row::atomic_and: return Row::and_;
    case Row::atomic_or: return Row::or_;
    case Row::atomic_xor: return Row::xor_;
    case Row::atomic_nand: return Row::nand;
    default: return 0;
  }
}

}  // namespace

void Target::encode_pseudo(MachineFunction& function, RowId row, Operands operands) const {
  PRISM_CHECK(row >= Row::atomic_exchange && row <= Row::atomic_cmpxchg);
  const Operand old = operands[0], address = operands[1], value = operands[2];
  const auto size = static_cast<uint64_t>(operands[3].value);
  const Operand differs = immediate(static_cast<int64_t>(Condition::NotEqual));

  assembler::Chunk& chunk = function.chunk;
  const LabelId retry = chunk.here(), done = chunk.new_label();
  chunk.emit(reserving_loads[std::countr_zero(size)], {old, address});
  if (row == Row::atomic_cmpxchg) {
    chunk.emit(size == 8 ? Row::cmpd : Row::cmpw, {old, operands[4]});
    chunk.emit(Row::bc, {differs, Operand::label(done)});
  }
  const RowId operation = operation_of(row);
  if (operation != 0) chunk.emit(operation, {reg(Reg::r0), value, old});
  chunk.emit(conditional_stores[std::countr_zero(size)], {operation != 0 ? reg(Reg::r0) : value, address});
  chunk.emit(Row::bc, {differs, Operand::label(retry)});
  chunk.bind(done);
}

}  // namespace prism::powerpc
