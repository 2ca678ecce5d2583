// The rules for filling a slot are those of GNU as: only the instruction directly before the branch is considered.
#include "assembler/mips/emitter.h"

#include <algorithm>
#include <utility>

namespace prism::mips {
namespace {

using assembler::Operand;
using assembler::Operands;
using assembler::Property;
using assembler::RowId;

constexpr uint32_t instruction_size = 4;

}  // namespace

Emitter::Placed Emitter::place(RowId row, Operands operands) {
  reader.emit(row, operands);
  const Machine::Accesses accesses = static_cast<const Machine&>(reader.machine()).accesses(row, operands);
  reader.chunk().named_registers |= accesses.reads | accesses.writes;
  ++count_;
  return {accesses, instruction_set.row(row).properties};
}

void Emitter::emit_in_place(RowId row, std::initializer_list<Operand> operands) {
  place(row, Operands(operands));
  pin();
  was_in_place_ = true;
  is_in_slot_ = false;
}

void Emitter::emit(RowId row, Operands operands) {
  const Placed placed = place(row, operands);
  const bool has_slot = (placed.properties & Property::DelaySlot) != 0;
  const bool follows_unordered = std::exchange(was_in_place_, !mode.reorders);
  is_in_slot_ = has_slot && !mode.reorders;
  if (!has_slot) {
    const bool stays = !mode.reorders || follows_unordered || !mode.may_move || (placed.properties & Trait::stays) != 0;
    movable_ = stays ? std::nullopt : std::optional(placed);
    return;
  }
  if (mode.reorders && can_follow(placed)) {
    exchange_last_two();
  } else if (mode.reorders) {
    reader.emit(Row::nop, {});
  }
  pin();
}

void Emitter::restart() {
  pin();
  is_in_slot_ = false;
}

bool Emitter::can_follow(const Placed& branch) const {
  if (!fills_slots || !mode.may_move || !movable_ || (branch.properties & Trait::likely) != 0) return false;
  if ((branch.properties & Property::ReadsFlags) != 0 && (movable_->properties & Property::SetsFlags) != 0)
    return false;
  const Machine::Accesses& earlier = movable_->accesses;
  return !branch.accesses.reads.intersects(earlier.writes) &&
         !branch.accesses.writes.intersects(earlier.reads | earlier.writes);
}

void Emitter::exchange_last_two() {
  assembler::Piece& piece = reader.chunk().pieces()[reader.chunk().current_piece()];
  const uint32_t second = piece.bytes.size() - instruction_size, first = second - instruction_size;
  std::swap_ranges(piece.bytes.begin() + first, piece.bytes.begin() + second, piece.bytes.begin() + second);
  for (auto fixup = piece.fixups.rbegin(); fixup != piece.fixups.rend() && fixup->offset >= first; ++fixup) {
    fixup->offset = fixup->offset == first ? second : first;
  }
}

Operand Emitter::scratch() const {
  if (mode.scratch == Reg::zero) fail("this macro needs $at, after '.set noat'");
  return reg(mode.scratch);
}

}  // namespace prism::mips
