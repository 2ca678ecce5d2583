// Addressing modes, and the addresses of symbols, constants and thread-local variables.
#include "backends/powerpc/selector.h"

namespace prism::powerpc {

using ir::Opcode;

Selector::Address Selector::address(ValueId value, RowId row) {
  const bool needs_multiple = needs_aligned_offset(row);
  const auto [base, offset] = matcher_.split(value, source);
  if (node(base).is(Opcode::SlotAddress)) return {codegen::slot_operand(node(base).slot(), offset), immediate(0)};

  // The low half of a symbol's address can be the offset, unless that has to be a multiple of 4, which nothing here
  // promises. In a loop it is better to have the whole address moved out.
  if (node(base).is(Opcode::SymbolAddress) && !needs_multiple && !is_in_loop()) {
    SymbolReference symbol = SymbolReference::of(node(base));
    symbol.offset += offset;
    if (is_near(symbol)) return near_address(symbol.operand());
  }
  if (base == value) {
    const codegen::AddressSum sum = matcher_.match(value, source, 1);
    if (sum.base && sum.index && sum.offset == 0) return {use(sum.base), use(sum.index), true};
  }
  if (!has_two_halves(offset) || (needs_multiple && offset % 4 != 0)) return {use(value), immediate(0)};
  if (is_short(offset)) return {use(base), immediate(offset)};
  return {make(Row::addis, base, adjusted_high_half(offset)), immediate(sign_extend(offset, 16))};
}

Operand Selector::load_into(Operand result, RowId row, ValueId from) {
  const Address place = address(from, row);
  return make_into(result, place.is_indexed ? indexed_form(row) : row, place.base, place.second);
}

void Selector::store(RowId row, ValueId to, ValueId value) {
  const Address place = address(to, row);
  make(place.is_indexed ? indexed_form(row) : row, value, place.base, place.second);
}

std::array<Operand, 2> Selector::two_registers(ValueId address) {
  if (!node(address).is(Opcode::Add) || !can_fold(address)) return {reg(Reg::r0), use(address)};
  return {use(node(address).operands[0]), use(node(address).operands[1])};
}

std::array<Operand, 3> Selector::halves_of(Operand reference) {
  if (powerpc_.is_64_bit) {
    return {table_pointer(), with_modifier(reference, Modifier::toc_ha), with_modifier(reference, Modifier::toc_lo)};
  }
  if (powerpc_.is_position_independent()) {
    if (!anchor_label_) {
      anchor_label_ = function_.chunk.new_label();
      anchor_ = temporary(Type::I32);
    }
    reference = reference.minus(anchor_label_);
  }
  return {anchor_, with_modifier(reference, Modifier::ha), with_modifier(reference, Modifier::lo)};
}

void Selector::select_entry() {
  if (anchor_label_) make_into(anchor_, Row::read_pc, Operand::label(anchor_label_));
}

Selector::Address Selector::near_address(Operand reference) {
  const auto [from, high, low] = halves_of(reference);
  return {from.is_none() ? make(Row::lis, high) : make(Row::addis, from, high), low};
}

void Selector::load_pooled(RowId row, ValueId constant) {
  const Address place = near_address(pooled(constant));
  make_into(destination(), row, place.base, place.second);
}

/// Whether the address is a known distance away, rather than in the global offset table.
bool Selector::is_near(const SymbolReference& symbol) const {
  const bool is_absolute = !powerpc_.is_64_bit && !powerpc_.is_position_independent();
  return !symbol.is_thread_local() && fits_signed(symbol.offset, 24) && (symbol.binds_locally() || is_absolute);
}

void Selector::symbol_address(const SymbolReference& symbol) {
  if (is_near(symbol)) {
    make_into(destination(), Row::add_halves, halves_of(symbol.operand()));
    return;
  }
  const SymbolReference whole = symbol.start();
  const Operand start = place_before(symbol.offset);
  if (symbol.is_thread_local()) {
    thread_local_address(start, symbol.symbol, symbol.facts.tls_model);
  } else if (is_near(whole)) {
    make_into(start, Row::add_halves, halves_of(whole.operand()));
  } else if (has_large_table()) {
    make_into(start, Row::load_halves, table_pointer(), whole.operand(Modifier::got_ha),
              whole.operand(Modifier::got_lo));
  } else {
    make_into(start, Row::lwz, table_pointer(), whole.operand(Modifier::got));
  }
  if (symbol.offset != 0) add_offset(start, symbol.offset);
}

void Selector::thread_local_address(Operand result, SymbolId symbol, ir::TlsModel model) {
  const auto named = [&](assembler::ModifierId modifier) { return Operand::symbol(symbol, 0, modifier); };
  const Operand thread = reg(powerpc_.word.thread_pointer), table = table_pointer();
  if (model == ir::TlsModel::LocalExec) {
    make_into(result, Row::add_halves, thread, named(Modifier::tprel_ha), named(Modifier::tprel_lo));
  } else if (model == ir::TlsModel::InitialExec) {
    const Operand offset =
        has_large_table() ? make(Row::load_halves, table, named(Modifier::got_tprel_ha), named(Modifier::got_tprel_lo))
                          : make(Row::lwz, table, named(Modifier::got_tprel));
    make_into(result, Row::add_tls, offset, thread, named(Modifier::tls));
  } else if (model == ir::TlsModel::LocalDynamic) {
    const Operand block = temporary(ir.word_type());
    ask_for_thread_local(block, named(Modifier::got_tlsld), named(Modifier::tlsld));
    make_into(result, Row::add_halves, block, named(Modifier::dtprel_ha), named(Modifier::dtprel_lo));
  } else {
    ask_for_thread_local(result, named(Modifier::got_tlsgd), named(Modifier::tlsgd));
  }
}

void Selector::ask_for_thread_local(Operand result, Operand entries, Operand marker) {
  // The modifiers for the halves follow that for the whole.
  constexpr int to_low = Modifier::got_tlsgd_lo - Modifier::got_tlsgd,
                to_high = Modifier::got_tlsgd_ha - Modifier::got_tlsgd;
  const Operand table = table_pointer(), argument = reg(Reg::r3);
  if (has_large_table()) {
    make_into(argument, Row::add_halves, table, with_modifier(entries, entries.modifier + to_high),
              with_modifier(entries, entries.modifier + to_low));
  } else {
    make_into(argument, Row::addi, table, entries);
  }
  const Operand callee =
      Operand::symbol(powerpc_.tls_get_address, 0, powerpc_.is_64_bit ? 0 : assembler::ModifierId{Modifier::plt});
  make(Row::call_tls, callee, table, marker);
  copy(result, argument);
}

void Selector::add_offset(Operand from, int64_t offset) {
  const int64_t low = sign_extend(offset, 16);
  if (offset == low) {
    make_into(destination(), Row::addi, from, low);
  } else if (!has_two_halves(offset)) {
    make_into(destination(), Row::add, from, make(Row::load_constant, offset));
  } else if (low == 0) {
    make_into(destination(), Row::addis, from, adjusted_high_half(offset));
  } else {
    make_into(destination(), Row::addi, make(Row::addis, from, adjusted_high_half(offset)), low);
  }
}

Operand Selector::return_address_slot() {
  const uint32_t size = target.facts.pointer_size;
  const auto offset = static_cast<int32_t>(powerpc_.word.return_address_offset);
  return codegen::slot_operand(function_.source.slots.add({size, size, ir::Slot::Kind::Incoming, offset}));
}

}  // namespace prism::powerpc
