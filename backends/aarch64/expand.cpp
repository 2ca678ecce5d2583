// After allocation: copies, accesses to slots, and the pseudo-instructions.
#include <array>
#include <utility>

#include "backends/aarch64/target.h"
#include "backends/codegen/machine/utilities.h"

namespace prism::aarch64 {
namespace {

using codegen::is_slot;
using ir::MemoryOrder;
using ir::Opcode;

/// A load or a store at any offset. It goes by way of the scratch if it must.
void access(MachineBuilder& out, RowId row, Operand value, FrameAddress address) {
  const auto emit_if_fits = [&](Operand base, int64_t offset) {
    const std::array operands{value, base, Operand::immediate(offset)};
    const bool fits = out.function().set.fits_row(row, operands);
    if (fits) out.emit(row, operands);
    return fits;
  };
  const Operand base = Operand::reg(address.base);
  if (emit_if_fits(base, address.offset)) return;
  int64_t low = address.offset & 0xfff;
  if (!out.function().set.fits_row(row, std::array{value, scratch, Operand::immediate(low)})) low = 0;
  add_offset(out, scratch, base, address.offset - low);
  PRISM_CHECK(emit_if_fits(scratch, low));
}

/// `adrp`, and then `row` with the rest of the reference.
void from_page(MachineBuilder& out, RowId row, Operand result, Operand page_register, Operand page,
               assembler::ModifierId low) {
  emit(out, Row::adrp, page_register, page);
  emit(out, row, result, page_register, with_modifier(page, low));
}

void load_float_constant(MachineBuilder& out, Operand result, const Operand& bits, unsigned width) {
  if (SmallFloat{width}.encode(bits)) {
    emit(out, width == 32 ? Row::fmov32_imm : Row::fmov64_imm, result, bits);
  } else {
    load_constant(out, scratch, bits.value);
    emit(out, width == 32 ? Row::fmov32_from_gpr : Row::fmov64_from_gpr, result, scratch);
  }
}

/// Leaves the variable's distance from the thread pointer in x0. The linker knows this sequence, and may shorten it.
void call_tls_descriptor(MachineBuilder& out, const Operand& symbol) {
  const Operand descriptor = Operand::reg(Reg::x0);
  from_page(out, Row::ldr_i64, scratch, descriptor, with_modifier(symbol, Modifier::tlsdesc), Modifier::tlsdesc_lo12);
  emit(out, Row::add64_imm, descriptor, descriptor, with_modifier(symbol, Modifier::tlsdesc_lo12));
  emit(out, Row::blr_tls, scratch, symbol);
}

void load_return_address(MachineBuilder& out, Operand result) {
  const Frame& frame = out.function().frame;
  const Frame::Save* save = find_save(frame, Reg::x30);
  access(out, Row::ldr_i64, result,
         frame.has_frame_pointer ? FrameAddress{Reg::x29, save->offset - frame.frame_pointer_offset}
                                 : FrameAddress{Reg::sp, save->offset + frame.size});
}

/// A loop that loads a value exclusively, and tries again if its store is refused.
class ExclusiveLoop {
 public:
  ExclusiveLoop(MachineBuilder& out, Operand old, Operand address, const Operand& size_log, const Operand& order)
      : out_(out),
        address_(address),
        size_log_(size_log.value),
        order_(static_cast<MemoryOrder>(order.value)),
        start_(out.function().chunk.new_label()) {
    constexpr std::array<RowId, 4> plain{Row::ldxr8, Row::ldxr16, Row::ldxr32, Row::ldxr64};
    constexpr std::array<RowId, 4> acquiring{Row::ldaxr8, Row::ldaxr16, Row::ldaxr32, Row::ldaxr64};
    out.bind(start_);
    emit(out, (order_ == MemoryOrder::Relaxed || order_ == MemoryOrder::Release ? plain : acquiring)[size_log_], old,
         address);
  }

  void close(Operand value) {
    constexpr std::array<RowId, 4> plain{Row::stxr8, Row::stxr16, Row::stxr32, Row::stxr64};
    constexpr std::array<RowId, 4> releasing{Row::stlxr8, Row::stlxr16, Row::stlxr32, Row::stlxr64};
    emit(out_, (order_ == MemoryOrder::Relaxed || order_ == MemoryOrder::Acquire ? plain : releasing)[size_log_],
         scratch, value, address_);
    emit(out_, Row::cbnz32, scratch, Operand::label(start_));
  }

 private:
  MachineBuilder& out_;
  Operand address_;
  size_t size_log_;
  MemoryOrder order_;
  LabelId start_;
};

void update_atomically(MachineBuilder& out, Operands operands) {
  const Operand old = operands[0];
  const Operand updated = operands[1];
  const Operand value = operands[3];
  const auto opcode = static_cast<Opcode>(operands[4].value);
  ExclusiveLoop loop(out, old, operands[2], operands[5], operands[6]);
  switch (opcode) {
    case Opcode::AtomicExchange: return loop.close(value);
    case Opcode::AtomicAdd: emit(out, Row::add64, updated, old, value); break;
    case Opcode::AtomicSubtract: emit(out, Row::sub64, updated, old, value); break;
    case Opcode::AtomicOr: emit(out, Row::orr64, updated, old, value); break;
    case Opcode::AtomicXor: emit(out, Row::eor64, updated, old, value); break;
    default: emit(out, Row::and64, updated, old, value);
  }
  if (opcode == Opcode::AtomicNand) emit(out, Row::orn64, updated, zero_register, updated);
  loop.close(updated);
}

void compare_and_exchange(MachineBuilder& out, Operands operands) {
  const Operand old = operands[0];
  const Operand expected = operands[2];
  const LabelId done = out.function().chunk.new_label();
  ExclusiveLoop loop(out, old, operands[1], operands[4], operands[5]);
  switch (operands[4].value) {
    case 0: emit(out, Row::cmp32_extend, old, expected, Extend::Unsigned8, 0); break;
    case 1: emit(out, Row::cmp32_extend, old, expected, Extend::Unsigned16, 0); break;
    case 2: emit(out, Row::cmp32, old, expected); break;
    default: emit(out, Row::cmp64, old, expected);
  }
  emit(out, Row::b_cond, Condition::NotEqual, Operand::label(done));
  loop.close(operands[3]);
  out.bind(done);
}

void copy_with_slot(MachineBuilder& out, Operand reg, Operand slot, Type type, bool is_load) {
  std::pair<RowId, RowId> rows{Row::ldr_f128, Row::str_f128};
  const unsigned size = ir::size_of(type, 8);
  if (!is_vector_register(reg.register_id())) {
    rows = size == 4 ? std::pair(Row::ldr_i32, Row::str_i32) : std::pair(Row::ldr_i64, Row::str_i64);
  } else if (size <= 8) {
    rows = size == 4 ? std::pair(Row::ldr_f32, Row::str_f32) : std::pair(Row::ldr_f64, Row::str_f64);
  }
  emit(out, is_load ? rows.first : rows.second, reg, slot, 0);
}

}  // namespace

void Target::emit_copy(MachineBuilder& out, Operand to, Operand from, Type type) const {
  if (is_slot(from)) return copy_with_slot(out, to, from, type, true);
  if (is_slot(to)) return copy_with_slot(out, from, to, type, false);
  const bool to_vector = is_vector_register(to.register_id());
  const bool from_vector = is_vector_register(from.register_id());
  if (to.id == Reg::sp || from.id == Reg::sp) {
    emit(out, Row::add64_imm, to, from, 0);
  } else if (to_vector == from_vector) {
    emit(out, to_vector ? Row::mov_vector : Row::mov64, to, from);
  } else {
    emit(out, to_vector ? Row::fmov64_from_gpr : Row::fmov64_to_gpr, to, from);
  }
}

bool Target::expand(MachineBuilder& out, RowId row, Operands operands) const {
  const Operand result = operands[0];
  switch (row) {
    case Row::constant: load_constant(out, result, operands[1].value); break;
    case Row::float_constant32: load_float_constant(out, result, operands[1], 32); break;
    case Row::float_constant64: load_float_constant(out, result, operands[1], 64); break;
    case Row::load_pooled64: from_page(out, Row::ldr_f64, result, scratch, operands[1], Modifier::lo12); break;
    case Row::load_pooled128: from_page(out, Row::ldr_f128, result, scratch, operands[1], Modifier::lo12); break;
    case Row::address: from_page(out, Row::add64_imm, result, result, operands[1], Modifier::lo12); break;
    case Row::got_entry:
      from_page(out, Row::ldr_i64, result, result, with_modifier(operands[1], Modifier::got), Modifier::got_lo12);
      break;
    case Row::thread_offset:
      from_page(out, Row::ldr_i64, result, result, with_modifier(operands[1], Modifier::gottprel),
                Modifier::gottprel_lo12);
      break;
    case Row::tls_descriptor: call_tls_descriptor(out, operands[0]); break;
    case Row::return_address: load_return_address(out, result); break;
    case Row::atomic_update: update_atomically(out, operands); break;
    case Row::atomic_cmpxchg: compare_and_exchange(out, operands); break;
    case Row::add_offset: {
      const FrameAddress address = resolve_address(out.function(), operands[1], operands[2].value);
      add_offset(out, result, Operand::reg(address.base), address.offset);
      break;
    }
    default: access(out, row, result, resolve_address(out.function(), operands[1], operands[2].value));
  }
  return true;
}

bool Target::invert_branch(MachineFunction& function, Instruction& branch) const {
  if (branch.is(Row::b_cond)) {
    function.operands(branch)[0].value ^= 1;
    return true;
  }
  for (const auto& [one, other] :
       {std::pair(Row::cbz32, Row::cbnz32), std::pair(Row::cbz64, Row::cbnz64), std::pair(Row::tbz, Row::tbnz)}) {
    if (!branch.is(one) && !branch.is(other)) continue;
    branch.row = branch.is(one) ? other : one;
    return true;
  }
  return false;
}

}  // namespace prism::aarch64
