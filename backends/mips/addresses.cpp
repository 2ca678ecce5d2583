// Addressing modes, and the addresses of symbols, callees and thread-local variables.

#include "backends/mips/selector.h"
#include "middle/ir/small_data.h"

namespace prism::mips {

using assembler::adjusted_high_half;

bool Selector::has_got_entry(const SymbolReference& symbol) const {
  return settings_.is_position_independent() && !symbol.has(ir::flag::Internal);
}

bool Selector::is_small(const SymbolReference& symbol) const {
  return symbol.has(ir::flag::SmallData) && settings_.addresses_small_data && symbol.offset >= 0 &&
         symbol.offset < int64_t{settings_.small_data_limit};
}

bool Selector::is_within_jump(const SymbolReference& callee) const {
  const bool is_long = is_long_call(callee, settings_.has_long_calls);
  return !settings_.is_position_independent() && !is_long && callee.offset == 0 && !callee.is_thread_local();
}

bool Selector::is_called_by_got(const SymbolReference& callee) const {
  return settings_.is_position_independent() && callee.offset == 0 && !callee.is_thread_local();
}

void Selector::make_anchors(ir::Function& function) {
  for (ir::BlockId block : function.blocks()) {
    for (ValueId user : function.instructions(block)) {
      for (size_t index = 0; index < function.operands(user).size(); ++index) {
        const ValueId value = function.operands(user)[index];
        if (!node(value).is(Opcode::SymbolAddress)) continue;
        const SymbolReference symbol = SymbolReference::of(node(value));
        if (symbol.is_thread_local() || !has_got_entry(symbol)) continue;
        const int64_t high_half = adjusted_high_half(symbol.offset);
        ValueId& anchor = anchors_[{symbol.symbol.index, high_half}];
        if (high_half << 16 == symbol.offset) anchor = value;
        if (anchor) continue;
        anchor = function.symbol_address(symbol.symbol, symbol.facts, high_half << 16);
        function[anchor].type = function.word_type();
      }
    }
  }
}

Address Selector::plain_address(ValueId value, int span) {
  const auto [base, offset] = matcher_.split(value, source);
  if (node(base).is(Opcode::SlotAddress)) return {codegen::slot_operand(node(base).slot(), offset), immediate(0)};
  if (is_short(offset) && is_short(offset + span)) return {use(base), immediate(offset)};
  return {use(value), immediate(0)};
}

Address Selector::address(ValueId value) {
  const auto [base, offset] = matcher_.split(value, source);
  if (!node(base).is(Opcode::SymbolAddress)) return plain_address(value);
  SymbolReference symbol = SymbolReference::of(node(base));
  if (symbol.is_thread_local() || (has_got_entry(symbol) && symbol.offset == 0)) return plain_address(value);
  symbol.offset += offset;
  if (is_small(symbol)) return {reg(Reg::gp), symbol.operand(Modifier::gp_rel)};
  const auto anchor = anchors_.find({symbol.symbol.index, adjusted_high_half(symbol.offset)});
  if (anchor != anchors_.end()) return {use(anchor->second), immediate(sign_extend(symbol.offset, 16))};
  if (is_in_loop()) return plain_address(value);
  if (!settings_.is_position_independent()) {
    if (!settings_.has_short_symbols) return plain_address(value);
    return {make(Row::lui, symbol.operand(Modifier::hi)), symbol.operand(Modifier::lo)};
  }
  if (!has_got_entry(symbol))
    return {make(word_.load_got, symbol.operand(word_.got_page)), symbol.operand(word_.page_offset)};
  if (!is_short(symbol.offset)) return plain_address(value);
  return {make(word_.load_got, symbol.start().operand(word_.got_entry)), immediate(symbol.offset)};
}

void Selector::symbol_address(const SymbolReference& symbol) {
  const Operand start = place_before(symbol.offset);
  if (symbol.is_thread_local()) {
    thread_local_address(start, symbol);
  } else {
    make_into(start, word_.load_got, symbol.start().operand(word_.got_entry));
  }
  if (!is_short(symbol.offset)) {
    make_into(destination(), word_.add, start, make(Row::li, symbol.offset));
  } else if (symbol.offset != 0) {
    make_into(destination(), word_.add_immediate, start, symbol.offset);
  }
}

Operand Selector::thread_pointer() {
  const Operand pointer = temporary(ir.word_type());
  make_into(reg(Reg::v1), Row::read_thread_pointer);
  copy(pointer, reg(Reg::v1));
  return pointer;
}

void Selector::ask_for_thread_local(Operand result, Operand entries) {
  make_into(reg(Reg::t9), word_.load_got, Operand::symbol(mips_.tls_get_address, 0, Modifier::call16));
  make_into(reg(Reg::a0), word_.add_immediate, reg(Reg::gp), entries);
  make(Row::call_tls, reg(Reg::t9), Operand::symbol(mips_.tls_get_address));
  copy(result, reg(Reg::v0));
}

void Selector::thread_local_address(Operand result, const SymbolReference& symbol) {
  const auto named = [&](assembler::ModifierId modifier) { return symbol.start().operand(modifier); };
  const auto add_offset = [&](Operand block, assembler::ModifierId high, assembler::ModifierId low) {
    make_into(result, word_.add_immediate, make(word_.add, make(Row::lui, named(high)), block), named(low));
  };
  const ir::TlsModel model = symbol.facts.tls_model;
  const bool has_gp = settings_.is_position_independent();
  if (model == ir::TlsModel::LocalExec || (mips_.facts.is_bare_metal && !has_gp)) {
    add_offset(thread_pointer(), Modifier::tprel_hi, Modifier::tprel_lo);
  } else if (!has_gp) {
    const Operand pointer = thread_pointer();
    const Operand table = make(Row::la, Operand::symbol(mips_.fixed_gp));
    make_into(result, word_.add, make(word_.load, table, named(Modifier::gottprel)), pointer);
  } else if (model == ir::TlsModel::InitialExec) {
    const Operand pointer = thread_pointer();
    make_into(result, word_.add, make(word_.load_got, named(Modifier::gottprel)), pointer);
  } else if (model == ir::TlsModel::LocalDynamic) {
    const Operand block = temporary(ir.word_type());
    ask_for_thread_local(block, named(Modifier::tlsldm));
    add_offset(block, Modifier::dtprel_hi, Modifier::dtprel_lo);
  } else {
    ask_for_thread_local(result, named(Modifier::tlsgd));
  }
}

Operand Selector::callee(const SymbolReference& symbol, bool is_tail) {
  if (!has_got_entry(symbol)) return make_into(reg(Reg::t9), Row::la, symbol);
  const bool is_lazy = !(is_tail && mips_.is_n64);
  return make_into(reg(Reg::t9), word_.load_got,
                   symbol.operand(is_lazy ? assembler::ModifierId{Modifier::call16} : word_.got_entry));
}

}  // namespace prism::mips
