// The macros that need the address of a symbol. `la $4, x` is
//
//     lui $4, %hi(x);  addiu $4, $4, %lo(x)              with constant addresses,
//     lw $4, %got(x)($gp)                                in position-independent o32 code, if x is global,
//     lw $4, %got(x)($gp);  addiu $4, $4, %lo(x)         and if it is local, as only its page has an entry;
//     ld $4, %got_disp(x)($gp)                           in position-independent n64 code.
#include <utility>

#include "assembler/mips/macros.h"
#include "assembler/mips/relocations.h"

namespace prism::mips {
namespace {

using assembler::Operand;
using assembler::RowId;

constexpr Operand zero = reg(Reg::zero), t9 = reg(Reg::t9), sp = reg(Reg::sp);

/// Whether an instruction can hold the offset, and also the one `span` bytes further on.
bool is_short(const Operand& offset, int64_t span = 0) {
  if (!offset.is_immediate()) return offset.modifier != 0 ? span == 0 : offset.is_difference();
  return fits_signed(offset.value, 16) && fits_signed(offset.value + span, 16);
}

Operand plus(Operand offset, int64_t more) {
  if (!offset.is_difference()) {
    offset.value += more;
    return offset;
  }
  return Operand::label(offset.label_id(), offset.addend() + more, offset.modifier).minus(offset.base());
}

Operand without_addend(const Operand& symbol) { return plus(symbol, -symbol.addend()); }
Operand or_zero(const Operand& base) { return base.is_none() ? zero : base; }

/// Whether the row replaces all of an integer register, which can therefore hold the address first.
bool overwrites_value(RowId row) {
  const assembler::OperandInfo& value = instruction_set.operands(row)[0];
  return value.is_def() && !value.is_tied() && value.register_class == RegClass::gpr;
}

}  // namespace

void AddressMacros::add_base(Operand sum, Operand base) {
  if (base != zero) out_.emit(add(), {sum, sum, base});
}

void AddressMacros::load_from_got(Operand to, Operand symbol, assembler::ModifierId modifier) {
  out_.emit(mode_.is_n64 ? Row::ld : Row::lw, {to, global_pointer, with_modifier(symbol, modifier)});
}

/// All of a constant address but its `%lo`.
void AddressMacros::load_upper_part(Operand to, Operand symbol) {
  if (mode_.has_short_symbols) return out_.emit(Row::lui, {to, with_modifier(symbol, Modifier::hi)});
  out_.emit(Row::lui, {to, with_modifier(symbol, Modifier::highest)});
  for (assembler::ModifierId part : {Modifier::higher, Modifier::hi}) {
    out_.emit(Row::daddiu, {to, to, with_modifier(symbol, part)});
    out_.emit(Row::dsll, {to, to, immediate(16)});
  }
}

/// With a second register, the two halves of 64 bits are made side by side.
void AddressMacros::load_absolute(Operand to, Operand symbol) {
  if (mode_.has_short_symbols || mode_.scratch == Reg::zero || mode_.scratch == to.id) {
    load_upper_part(to, symbol);
    return out_.emit(add_immediate(), {to, to, with_modifier(symbol, Modifier::lo)});
  }
  const Operand at = out_.scratch();
  out_.emit(Row::lui, {to, with_modifier(symbol, Modifier::highest)});
  out_.emit(Row::lui, {at, with_modifier(symbol, Modifier::hi)});
  out_.emit(Row::daddiu, {to, to, with_modifier(symbol, Modifier::higher)});
  out_.emit(Row::daddiu, {at, at, with_modifier(symbol, Modifier::lo)});
  out_.emit(Row::dsll, {to, to, immediate(32)});
  out_.emit(Row::daddu, {to, to, at});
}

/// The address of a local symbol with any addend, or of a global one with none.
void AddressMacros::load_entry(Operand to, Operand symbol, bool is_callee) {
  const bool is_local = out_.reader.is_local(symbol);
  const assembler::ModifierId entry = mode_.is_n64 ? Modifier::got_disp : Modifier::got;
  load_from_got(to, symbol, is_callee && !is_local ? assembler::ModifierId{Modifier::call16} : entry);
  if (is_local && !mode_.is_n64) out_.emit(Row::addiu, {to, to, with_modifier(symbol, Modifier::lo)});
}

void AddressMacros::load_address(Operand to, Operand offset, Operand base) {
  base = or_zero(base);
  if (offset.is_immediate() && !mode_.is_n64 && fits_unsigned(offset.value, 32))
    offset.value = sign_extend(offset.value, 32);
  if (is_short(offset)) return out_.emit(add_immediate(), {to, base, offset});
  const Operand sum = to == base && base != zero ? out_.scratch() : to;
  int64_t rest = 0;
  if (offset.is_immediate()) {
    load_number(out_, sum, offset.value, mode_.is_n64);
  } else if (!is_pic()) {
    load_absolute(sum, offset);
  } else if (out_.reader.is_local(offset)) {
    load_entry(sum, offset, false);
  } else {
    rest = offset.addend();
    load_entry(sum, without_addend(offset), to == t9 && base == zero && rest == 0);
    if (rest != 0 && fits_signed(rest, 16)) out_.emit(add_immediate(), {sum, sum, immediate(std::exchange(rest, 0))});
  }
  const bool adds_base_first = sum != to;
  if (adds_base_first) out_.emit(add(), {to, sum, base});
  if (rest != 0) {
    if (to == out_.scratch()) Emitter::fail("the offset from a global symbol needs another register than $at");
    load_number(out_, out_.scratch(), rest, mode_.is_n64);
    out_.emit(add(), {to, to, out_.scratch()});
  }
  if (!adds_base_first) add_base(to, base);
  // GNU as settles the length of these only at the end, and so never moves their last instruction.
  if (base == zero && !offset.is_immediate() && (!mode_.is_n64 || (!is_pic() && mode_.has_short_symbols))) out_.pin();
}

void AddressMacros::emit_access(RowId row, Operand value, Operand offset, Operand base) {
  if (instruction_set.operands(row)[0].is_tied()) return out_.emit(row, {value, value, base, offset});
  out_.emit(row, {value, base, offset});
}

/// Loads an address that is near `address`, and gives the distance from there.
Operand AddressMacros::constant_page(Operand to, int64_t address) {
  const int64_t rest = sign_extend(address, 16);
  if (!mode_.is_n64 && !fits_signed(address, 32)) Emitter::fail("the address has more than 32 bits");
  load_number(out_, to, static_cast<int64_t>(static_cast<uint64_t>(address) - rest), mode_.is_n64);
  return immediate(rest);
}

void AddressMacros::access(RowId row, Operand value, Operand offset, Operand base) {
  base = or_zero(base);
  if (offset.is_immediate() && !mode_.is_n64 && fits_unsigned(offset.value, 32))
    offset.value = sign_extend(offset.value, 32);
  if ((row == Row::ld || row == Row::sd) && !mode_.has_wide_registers)
    return access_pair(row == Row::ld ? Row::lw : Row::sw, value, offset, base);
  if (is_short(offset)) return emit_access(row, value, offset, base);

  const Operand page = overwrites_value(row) && value != base && value != zero ? value : out_.scratch();
  Operand rest = with_modifier(offset, Modifier::lo);
  if (offset.is_immediate()) {
    rest = constant_page(page, offset.value);
  } else if (is_pic() && mode_.is_n64) {
    load_from_got(page, offset, Modifier::got_page);
    rest.modifier = Modifier::got_ofst;
  } else if (is_pic()) {
    rest = immediate(offset.addend());
    if (!is_short(rest)) Emitter::fail("in position-independent code, the offset from a symbol has only 16 bits");
    load_entry(page, without_addend(offset), false);
  } else if (mode_.has_short_symbols || mode_.scratch == Reg::zero || mode_.scratch == page.id) {
    load_upper_part(page, offset);
  } else {
    const Operand at = out_.scratch();
    out_.emit(Row::lui, {page, with_modifier(offset, Modifier::highest)});
    out_.emit(Row::lui, {at, with_modifier(offset, Modifier::hi)});
    out_.emit(Row::daddiu, {page, page, with_modifier(offset, Modifier::higher)});
    add_base(at, std::exchange(base, at));
    out_.emit(Row::dsll, {page, page, immediate(32)});
  }
  add_base(page, base);
  emit_access(row, value, rest, page);
  if (!offset.is_immediate() && !is_pic() && mode_.has_short_symbols) out_.pin();
}

/// `ld` and `sd`, where a register has 32 bits.
void AddressMacros::access_pair(RowId row, Operand first, Operand offset, Operand base) {
  const Operand second = reg((first.id + 1) % 32);
  if (!is_short(offset, 4) && offset.modifier == 0) {
    const Operand at = out_.scratch();
    if (offset.is_immediate() && is_short(immediate(sign_extend(offset.value, 16)), 4)) {
      offset = constant_page(at, offset.value);
    } else if (offset.is_immediate()) {
      const Operand added = is_short(offset) ? std::exchange(base, zero) : zero;
      load_address(at, std::exchange(offset, immediate(0)), added);
    } else if (is_pic() && !out_.reader.is_local(offset)) {
      load_entry(at, without_addend(offset), false);
      offset = immediate(offset.addend());
    } else {
      is_pic() ? load_from_got(at, offset, Modifier::got) : load_upper_part(at, offset);
      offset.modifier = Modifier::lo;
    }
    if (base != zero) out_.emit(add(), {at, base, at});
    base = at;
  }
  const bool spoils_base = row == Row::lw && first == base;
  if (!spoils_base) out_.emit(row, {first, base, offset});
  out_.emit(row, {second, base, plus(offset, 4)});
  if (spoils_base) out_.emit(row, {first, base, offset});
}

void AddressMacros::access_unaligned(RowId row, Operand value, Operand offset, Operand base) {
  const bool is_halfword = row == Row::lh || row == Row::lhu || row == Row::sh;
  const bool is_wide = row == Row::ld || row == Row::sd, is_store = row == Row::sw || row == Row::sd;
  const int64_t last = is_halfword ? 1 : is_wide ? 7 : 3;
  base = or_zero(base);
  if (!is_short(offset, last)) {
    load_address(out_.scratch(), std::exchange(offset, immediate(0)), base);
    base = out_.scratch();
  }
  if (is_halfword) return access_halfword(row, value, offset, base);

  const bool is_big_endian = mode_.byte_order == ByteOrder::Big;
  const Operand whole = !is_store && value == base ? out_.scratch() : value;
  const RowId left = is_store ? (is_wide ? Row::sdl : Row::swl) : (is_wide ? Row::ldl : Row::lwl);
  const RowId right = is_store ? (is_wide ? Row::sdr : Row::swr) : (is_wide ? Row::ldr : Row::lwr);
  emit_access(left, whole, plus(offset, is_big_endian ? 0 : last), base);
  emit_access(right, whole, plus(offset, is_big_endian ? last : 0), base);
  if (whole != value) out_.emit(Row::move, {value, whole});
}

/// Where the scratch register holds the address, the value's own register does its work.
void AddressMacros::access_halfword(RowId row, Operand value, Operand offset, Operand base) {
  const Operand at = out_.scratch(), eight = immediate(8);
  const bool is_big_endian = mode_.byte_order == ByteOrder::Big;
  const Operand high_byte = plus(offset, is_big_endian ? 0 : 1), low_byte = plus(offset, is_big_endian ? 1 : 0);
  const Operand high = base == at ? value : at, low = base == at ? at : value;
  if (row == Row::sh) {
    out_.emit(Row::sb, {value, base, low_byte});
    out_.emit(Row::srl, {high, value, eight});
    out_.emit(Row::sb, {high, base, high_byte});
    if (base != at) return;
  } else {
    out_.emit(row == Row::lh ? Row::lb : Row::lbu, {high, base, high_byte});
  }
  out_.emit(Row::lbu, {low, base, low_byte});
  out_.emit(Row::sll, {high, high, eight});
  out_.emit(Row::or_, {value, value, at});
}

void AddressMacros::call(Operand callee) {
  if (!is_pic()) return out_.emit(Row::jal, {callee});
  if (!callee.is_label() || callee.is_difference()) Emitter::fail("position-independent code can call only a symbol");
  load_address(t9, callee, zero);
  if (callee.addend() == 0) out_.reader.chunk().relocate(Reloc::CallHint, callee);
  call_register(reg(Reg::ra), t9);
}

void AddressMacros::call_register(Operand link, Operand callee) {
  if (is_pic() && callee != t9) out_.reader.warn("a position-independent callee expects its address in $25");
  out_.emit(Row::jalr_to, {link, callee});
  if (is_pic() && !mode_.is_n64) reload_global_pointer();
}

void AddressMacros::reload_global_pointer() {
  if (!kept_at_) return out_.reader.warn("$gp is lost in this call, as there is no '.cprestore'");
  if (!mode_.reorders) out_.emit(Row::nop);
  access(Row::lw, global_pointer, immediate(*kept_at_), frame_register);
}

void AddressMacros::compute_global_pointer(Operand function) {
  if (!is_pic() || mode_.is_n64) return;
  if (mode_.reorders) out_.reader.warn("'.cpload' belongs after '.set noreorder'");
  const std::string_view name = mode_.is_shared ? "_gp_disp" : "__gnu_local_gp";
  out_.reader.facts(name).type = assembler::SymbolType::Object;
  load_absolute(global_pointer, out_.reader.reference(name));
  if (mode_.is_shared) add_base(global_pointer, function);
}

void AddressMacros::keep_global_pointer(int64_t offset) {
  if (!is_pic() || mode_.is_n64) return;
  kept_at_ = offset;
  access(Row::sw, global_pointer, immediate(offset), sp);
}

void AddressMacros::set_up_global_pointer(Operand function, Operand keeper, Operand start) {
  if (!is_pic() || !mode_.is_n64) return;
  keeper_ = keeper;
  keeper.is_register() ? out_.emit(Row::move, {keeper, global_pointer}) : access(Row::sd, global_pointer, keeper, sp);
  out_.emit(Row::lui, {global_pointer, with_modifier(start, Modifier::gp_hi)});
  out_.emit(Row::addiu, {global_pointer, global_pointer, with_modifier(start, Modifier::gp_lo)});
  out_.emit(Row::daddu, {global_pointer, global_pointer, function});
}

void AddressMacros::give_back_global_pointer() {
  if (!is_pic() || !mode_.is_n64) return;
  if (keeper_.is_none()) Emitter::fail("'.cpreturn' needs an earlier '.cpsetup'");
  keeper_.is_register() ? out_.emit(Row::move, {global_pointer, keeper_})
                        : access(Row::ld, global_pointer, keeper_, sp);
}

void AddressMacros::add_global_pointer(Operand value) {
  if (is_pic()) add_base(value, global_pointer);
}

}  // namespace prism::mips
