// What becomes of copies, slots and pseudo-instructions once the frame is known.
#include <algorithm>

#include "assembler/x86/form.h"
#include "backends/codegen/select/selector.h"
#include "backends/x86/target.h"

namespace prism::x86 {
namespace {

using codegen::is_slot;

bool is_xmm(const Operand& operand) {
  return operand.is_register() && operand.id >= Reg::xmm0 && operand.id < Reg::st0;
}
bool is_x87(const Operand& operand) { return operand.is_register() && operand.id >= Reg::st0; }

struct MemoryRows {
  RowId load, store;
};

MemoryRows x87_rows(Type type) {
  if (type == Type::F32) return {Row::fld32, Row::fstp32};
  return type == Type::F64 ? MemoryRows{Row::fld64, Row::fstp64} : MemoryRows{Row::fld80, Row::fstp80};
}

MemoryRows rows_for(const Operand& reg, unsigned size) {
  if (!is_xmm(reg))
    return size == 8 ? MemoryRows{Row::mov64_rm, Row::mov64_mr} : MemoryRows{Row::mov32_rm, Row::mov32_mr};
  if (size == 4) return {Row::movss_rm, Row::movss_mr};
  return size == 8 ? MemoryRows{Row::movsd_rm, Row::movsd_mr} : MemoryRows{Row::movups_rm, Row::movups_mr};
}

RowId move_row(const Operand& to, const Operand& from, unsigned size) {
  if (is_xmm(to) && is_xmm(from)) return Row::movaps_rr;
  if (is_xmm(to)) return size == 8 ? Row::movq_to_xmm : Row::movd_to_xmm;
  if (is_xmm(from)) return size == 8 ? Row::movq_from_xmm : Row::movd_from_xmm;
  return size == 8 ? Row::mov64_rr : Row::mov32_rr;
}

/// Between the x87's stack and anything else. A copy to the stack pushes, and one from it pops.
void copy_through_x87(const Target& target, MachineBuilder& out, Operand to, Operand from, Type type) {
  const Operand stack = Operand::reg(Reg::rsp);
  const MemoryRows rows = x87_rows(type);
  // Only i686 returns an SSE value on the x87's stack, and the way between them is through memory.
  const bool needs_memory = is_xmm(to) || is_xmm(from);
  const MemoryRows sse_rows = rows_for(Operand::reg(Reg::xmm0), type == Type::F32 ? 4 : 8);
  if (needs_memory) {
    emit(out, Row::lea32, stack, target.at(stack, -8));
    note_stack_depth(out, 8);
  }

  if (is_xmm(from)) emit(out, sse_rows.store, target.at(stack), from);
  if (!is_x87(from)) emit(out, rows.load, target.at(is_slot(from) ? from : stack));
  if (!is_x87(to)) emit(out, rows.store, target.at(is_slot(to) ? to : stack));
  if (is_xmm(to)) emit(out, sse_rows.load, to, target.at(stack));

  if (needs_memory) {
    emit(out, Row::lea32, stack, target.at(stack, 8));
    note_stack_depth(out, 0);
  }
}

/// Puts the stack or the frame pointer in the place of a slot.
Address resolve_slot(const MachineFunction& function, Address address) {
  const FrameAddress place = codegen::address_of(function, address.base);
  address.base = Operand::reg(place.base);
  // A sum that wraps lies far outside the frame, where no valid access goes.
  address.displacement.value = sign_extend(place.offset + address.displacement.value, 32);
  return address;
}

void load_return_address(const Target& target, MachineBuilder& out, Operand result) {
  const Frame& frame = out.function().frame;
  const int64_t word = target.facts.pointer_size;
  const Address place = frame.has_frame_pointer ? target.at(Operand::reg(Reg::rbp), -frame.frame_pointer_offset - word)
                                                : target.at(Operand::reg(Reg::rsp), frame.size - word);
  emit(out, target.for_word(Row::mov32_rm, Row::mov64_rm), result, place);
}

void load_got(const Target& target, MachineBuilder& out, Operand result) {
  constexpr int64_t size_of_pop = 1;
  out.emit(Row::push_pc);
  note_stack_depth(out, 4);
  out.emit(Row::pop32, {result});
  note_stack_depth(out, 0);
  out.emit(Row::add32_ri, {result, result, Operand::symbol(target.global_offset_table, size_of_pop, Modifier::gotpc)});
}

}  // namespace

std::optional<Instruction> Target::fold_reload(MachineFunction& function, const Instruction& instruction,
                                               unsigned index, ir::SlotId slot) const {
  // A slot may be too small for a packed operation, or not aligned enough.
  if (instruction.row < assembler::first_row || instruction_set.row(instruction.row).has(Trait::packed))
    return std::nullopt;
  const auto& rows = form_of(instruction.row).in_memory;
  const auto row =
      std::find_if(rows.begin(), rows.end(), [&](RowId other) { return other != 0 && form_of(other).rm == index; });
  if (row == rows.end()) return std::nullopt;

  const size_t own_count = instruction_set.operands(instruction.row).size();
  codegen::OperandList operands;
  for (unsigned position = 0; position < own_count; ++position) {
    if (position != index) {
      operands.add(function.operands(instruction)[position]);
    } else {
      for (const Operand& member : at(codegen::slot_operand(slot)).group()) operands.add(member);
    }
  }
  Instruction folded = function.make(*row, operands, instruction.source);
  // A call's argument registers follow the operands that the rows have.
  const size_t described = own_count + folded.operand_count - instruction_set.operands(*row).size();
  for (size_t position = described; position < instruction.operand_count; ++position) {
    function.add_operand(folded, function.operands(instruction)[position]);
  }
  return folded;
}

void Target::emit_copy(MachineBuilder& out, Operand to, Operand from, Type type) const {
  const unsigned size = ir::size_of(type, facts.pointer_size);
  if (is_x87(to) || is_x87(from) || (is_slot(to) && is_slot(from))) {
    copy_through_x87(*this, out, to, from, type);
  } else if (is_slot(from)) {
    emit(out, rows_for(to, size).load, to, at(from));
  } else if (is_slot(to)) {
    emit(out, rows_for(from, size).store, at(to), from);
  } else {
    out.emit(move_row(to, from, size), {to, from});
  }
}

bool Target::expand(MachineBuilder& out, RowId row, Operands operands) const {
  switch (row) {
    case Row::load_return_address: load_return_address(*this, out, operands[0]); return true;
    case Row::load_got: load_got(*this, out, operands[0]); return true;
    case Row::jcc_float:
    case Row::tls_address32:
    case Row::tls_address64: return false;
    default: break;
  }
  const unsigned first = form_of(row).rm;
  SmallVector<Operand, assembler::max_operands> resolved(operands.begin(), operands.end());
  const Address::Group group = resolve_slot(out.function(), Address::of(operands.subspan(first))).group();
  std::copy(group.begin(), group.end(), resolved.begin() + first);
  out.emit(row, as_span(resolved));
  return true;
}

bool Target::invert_branch(MachineFunction& function, Instruction& branch) const {
  if (!branch.is(Row::jcc) && !branch.is(Row::jcc_float)) return false;
  Operand& condition = function.operands(branch)[0];
  condition.value = static_cast<int64_t>(inverse(static_cast<Condition>(condition.value)));
  return true;
}

}  // namespace prism::x86
