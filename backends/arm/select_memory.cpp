// The part of the selector that deals with addresses, fences and atomic pairs.
#include <bit>

#include "backends/arm/selector.h"

namespace prism::arm {

using ir::Opcode;

/// A guess, since the frame is not known yet. Where it is wrong, `expand` borrows a register.
bool Selector::is_within_reach(ir::SlotId slot, int64_t offset, RowId row) const {
  const ir::Slot& info = ir.slots[slot];
  const uint64_t start = info.kind == ir::Slot::Kind::Local      ? slot_ends_[std::bit_width(info.size)] - info.size
                         : info.kind == ir::Slot::Kind::Incoming ? slot_ends_.back() + info.offset
                                                                 : info.offset;
  const RegisterId base = function_.frame.has_dynamic_allocation ? target.registers.frame_pointer : RegisterId{Reg::sp};
  return takes_offset(function_, row, base, static_cast<int64_t>(align_up(start, 4)) + offset);
}

std::optional<codegen::AddressSum> Selector::indexed(ValueId address, RowId row) const {
  if (!node(address).is(Opcode::Add)) return std::nullopt;
  const auto& [left, right, _] = node(address).operands;
  if (const std::optional<int64_t> offset = ir.as_constant(right)) {
    // Thumb-1 subtracts a byte more easily than it loads a negative number.
    const bool is_cheap =
        is_offset(row, *offset) || node(left).is(Opcode::SlotAddress) || (is_thumb1_ && *offset < 0 && *offset > -256);
    return is_cheap ? std::nullopt : std::optional(codegen::AddressSum{left, right});
  }

  const bool is_word_or_byte = row == Row::ldr || row == Row::str || row == Row::ldrb || row == Row::strb;
  const unsigned shifts = is_thumb1_ ? 1 : is_thumb_ ? 0xf : is_word_or_byte ? 0xff : 1;
  const codegen::AddressSum sum = addresses_.match(address, source, shifts);
  if (!sum.base || !sum.index || sum.offset != 0) return std::nullopt;
  return is_thumb1_ || (!shifted(sum.index) && !shifted(sum.base)) ? std::optional(sum) : std::nullopt;
}

/// An address costs a literal and two instructions, so the accesses to one object share that of its start.
/// This runs first, since no value may be made once selection has begun.
void Selector::find_symbol_starts() {
  for (ValueId value : ir.values()) {
    if (!node(value).is(Opcode::SymbolAddress) || type_of(value) != Type::I32) continue;
    ValueId& start = symbol_starts_[node(value).symbol()];
    if (node(value).symbol_offset() == 0) {
      start = value;
    } else if (!start) {
      ir::Instruction address = node(value);
      address.operands[0] = address.operands[1] = ValueId(0);  // They hold the offset.
      start = function_.source.intern(address);
    }
  }
}

std::array<Operand, 2> Selector::based(ValueId address, RowId row) {
  const auto [base, index, shift, offset] = addresses_.match(address, source, 0);
  if (base && node(base).is(Opcode::SlotAddress) && is_within_reach(node(base).slot(), offset, row)) {
    return {codegen::slot_operand(node(base).slot()), immediate(offset)};
  }
  if (base && node(base).is(Opcode::SymbolAddress) && is_offset(row, node(base).symbol_offset() + offset)) {
    return {use(symbol_starts_.at(node(base).symbol())), immediate(node(base).symbol_offset() + offset)};
  }
  if (base && is_offset(row, offset)) return {use(base), immediate(offset)};
  return {use(address), immediate(0)};
}

void Selector::add_to_address(Operand address, int64_t offset) {
  if (offset == 0) return;
  if (is_thumb1_) {
    make_into(destination(), Row::adds_narrow, address, make(Row::load_constant, offset));
  } else {
    make_into(destination(), Row::add_offset, address, offset);
  }
}

void Selector::symbol_address(const SymbolReference& symbol) {
  if (target.relocation_model == ir::RelocationModel::Static) {
    make_into(destination(), Row::load_constant, symbol);
  } else if (symbol.binds_locally() && !symbol.has(ir::flag::MayBeNull)) {
    make_into(destination(), Row::load_relative, symbol);
  } else {
    const Operand entry = symbol.start().operand(Modifier::got_prel);
    add_to_address(make_into(place_before(symbol.offset), Row::load_indirect, entry), symbol.offset);
  }
}

void Selector::thread_local_address(const SymbolReference& symbol) {
  const auto with = [&](assembler::ModifierId modifier) { return symbol.start().operand(modifier); };
  const Operand address = place_before(symbol.offset);
  const ir::TlsModel model = symbol.facts.tls_model;
  Operand block;
  if (model == ir::TlsModel::GlobalDynamic || model == ir::TlsModel::LocalDynamic) {
    in(Reg::r0,
       make(Row::load_relative, with(model == ir::TlsModel::GlobalDynamic ? Modifier::tlsgd : Modifier::tlsldm)));
    block = model == ir::TlsModel::GlobalDynamic ? address : temporary(Type::I32);
    copy(block, call_for_r0(target_.library().tls_get_addr, true));
  } else if (target_.settings().has_thread_register) {
    block = make(Row::read_thread_pointer);
  } else {
    block = temporary(Type::I32);
    copy(block, call_for_r0(target_.library().read_thread_pointer, false));
  }

  if (model == ir::TlsModel::InitialExec) {
    make_into(address, Row::add, block, make(Row::load_indirect, with(Modifier::gottpoff)));
  } else if (model != ir::TlsModel::GlobalDynamic) {
    const Operand offset = with(model == ir::TlsModel::LocalExec ? Modifier::tpoff : Modifier::tlsldo);
    make_into(address, Row::add, block, make(Row::load_literal, offset));
  }
  add_to_address(address, symbol.offset);
}

Operand Selector::call_for_r0(SymbolId function, bool takes_r0) {
  Instruction& call = emit(Row::bl, {Operand::symbol(function)});
  if (takes_r0) function_.add_implicit(call, Reg::r0, codegen::Role::Use);
  function_.add_implicit(call, Reg::r0, codegen::Role::Def);
  return reg(Reg::r0);
}

/// Before ARMv6 there is one core and no barrier, but a Linux program may run on a later processor.
void Selector::fence() {
  constexpr int64_t inner_shareable = 11;
  if (has(Feature::barrier)) {
    emit(Row::dmb, {immediate(inner_shareable)});
  } else if (has(Feature::v6) && !is_thumb1_) {
    make(Row::coprocessor_barrier, make(Row::load_constant, 0));
  } else if (has(Feature::v6) || !target.facts.is_bare_metal) {
    emit(Row::bl, {Operand::symbol(target_.library().synchronize)});
  }
}

// A32 wants a pair to be an even register and the next one, which the allocator cannot say. So pairs are fixed.

void Selector::load_pair(ValueId address) {
  emit(Row::atomic_load_pair, {reg(Reg::r0), reg(Reg::r1), use(address)});
  take_pair();
}

void Selector::compare_pair(ValueId exchange) {
  const std::span<const ValueId> inputs = ir.operands(exchange);
  emit(Row::atomic_compare_pair, {reg(Reg::r0), reg(Reg::r1), temporary(Type::I32), use(inputs[0]), use(inputs[1]),
                                  use(inputs[2]), in(Reg::r2, inputs[3]), in(Reg::r3, inputs[4])});
  take_pair();
}

void Selector::take_pair() {
  for (ValueId result : ir.results(source)) {
    copy(use(result), reg(Reg::r0 + node(result).detail));
  }
}

}  // namespace prism::arm
